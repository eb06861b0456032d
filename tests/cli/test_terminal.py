"""Text diagnostics: the source line, the caret, colour, and text that could take over a terminal."""

import os
import pty
import re

import pytest
from samples import BAD, GOOD, WARNS, write


@pytest.fixture
def excerpt(wgslc):
    """The source line and the caret line of the first diagnostic, without their gutter."""

    def excerpt(source):
        return [line.split("| ", 1)[1] for line in wgslc(write("a.wgsl", source), status=1).err.split("\n")[1:3]]

    return excerpt


@pytest.fixture
def on_terminal(wgslc):
    def show(*words, status, **variables):
        reader, writer = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        wgslc(*words, status=status, stdout=writer, stderr=writer, env=environment)
        os.write(writer, b"\0")
        text = b""
        while not text.endswith(b"\0"):
            text += os.read(reader, 1 << 16)
        os.close(reader)
        os.close(writer)
        return text.decode()

    return show


def test_layout(wgslc):
    heading, *rest = wgslc("-", input=BAD.encode(), status=1).err.splitlines()
    assert heading.startswith("<stdin>:2:11: error: ")
    assert rest[:2] == ["    2 |   let x = nowhere;", "      |           ^~~~~~~"]


def test_notes_follow_with_their_own_lines(wgslc):
    assert re.search(
        r"a\.wgsl:3:\d+: note: .*\n    3 \|   if x > 0 .*\n      \| +\^", wgslc(write("a.wgsl", WARNS)).err
    )


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"])
def test_every_line_break_ends_the_line(excerpt, line_break):
    assert excerpt(BAD.replace("\n", line_break)) == excerpt(BAD)


@pytest.mark.parametrize(
    ("text", "shown", "columns"),
    [
        ("\t", "    ", 4),
        ("é", "é", 1),
        ("e\u0301", "e\u0301", 1),
        ("日本", "日本", 4),
        ("\x1b[2J", "<U+001B>[2J", 11),
        ("\x9b\x7f", "<U+009B><U+007F>", 16),
        ("\u202e", "<U+202E>", 8),
    ],
)
def test_the_caret_lines_up(excerpt, text, shown, columns):
    line, caret = excerpt(f"/*{text}*/const a = nowhere;")
    assert line == f"/*{shown}*/const a = nowhere;"
    assert caret == " " * (columns + 14) + "^~~~~~~"


@pytest.mark.parametrize("stray", [b"\xff", b"\x80", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2\x82"])
def test_stray_bytes_are_spelled_out(excerpt, stray):
    assert excerpt(b"// " + stray)[0] == "// " + "".join(f"<{byte:02X}>" for byte in stray)


@pytest.mark.parametrize("filler", ["x", "é", "€", "𝔸"])
def test_a_huge_line_shows_only_the_part_that_matters(excerpt, filler):
    line, caret = excerpt(f"/*{filler * 99999}*/ const a = nowhere; /*{filler * 99999}*/")
    assert re.fullmatch(rf"\.\.\.{filler}+\*/ const a = nowhere; /\*{filler}+\.\.\.", line)
    assert len(line) < 240
    assert caret.index("^") == line.index("nowhere")


def test_an_error_at_the_end_of_the_file_has_a_caret(excerpt):
    line, caret = excerpt("const a =")
    assert line == "const a ="
    assert caret.strip() == "^"


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.byte_names
def test_a_path_stays_text(wgslc, exists):
    path = b"a\x1b]0;title\x07\n\xff.wgsl"
    done = wgslc(write(path, BAD) if exists else path, status=1 if exists else 2)
    assert "a<U+001B>]0;title<U+0007><U+000A><FF>.wgsl" in done.err
    assert "\x1b" not in done.err


@pytest.mark.posix
def test_colour_is_for_terminals_that_want_it(on_terminal):
    write("a.wgsl", BAD)
    assert "\x1b[1;31merror:\x1b[0m" in on_terminal("a.wgsl", status=1)
    assert "\x1b" not in on_terminal("a.wgsl", status=1, NO_COLOR="1") + on_terminal("a.wgsl", status=1, TERM="dumb")


@pytest.mark.posix
def test_a_terminal_gets_no_raw_output(on_terminal):
    assert "binary" in on_terminal(write("a.wgsl", GOOD), "-o", "-", status=2)
    write("b.wgsl", "@fragment fn f() {} // \x1b[2J")
    assert "// <U+001B>[2J" in on_terminal("link", "b.wgsl", status=0)
