"""Files as people save them, and outputs that are replaced whole or not at all."""

import os
import resource
import stat
import subprocess
import time
from pathlib import Path

import pytest
from samples import BAD, GOOD, write

SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "tabs": lambda text: text.replace(" ", "\t"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "non-ASCII": lambda text: text.replace("\n", " // naïve 日本語 🙂\n"),
}


@pytest.fixture
def clean(wgslc):
    return wgslc("-", input=GOOD.encode()).stdout


@pytest.mark.parametrize("how", SAVED)
def test_a_saved_file_gives_the_same_words_and_positions(wgslc, clean, how):
    wgslc(write("mes données/é a.wgsl", SAVED[how](GOOD)))
    assert Path("mes données/é a.spv").read_bytes() == clean
    assert wgslc(write("é a.wgsl", SAVED[how](BAD)), status=1).err.startswith("é a.wgsl:2:11: error: ")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
def test_other_encodings_are_told_to_use_utf8(wgslc, encoding):
    done = wgslc(write("a.wgsl", ("// é\n" + GOOD).encode(encoding)), status=1)
    assert "UTF-8" in done.stderr.decode()
    assert b"\0" not in done.stderr


def test_a_long_input_arrives_whole_through_a_pipe(wgslc, clean):
    assert wgslc("-", input=(" " * 300_000 + GOOD).encode()).stdout == clean


@pytest.mark.parametrize(
    ("stream", "words"), [("stdout", ["-", "-g"]), ("stderr", ["check", "-", *["bad.wgsl"] * 2000])]
)
def test_non_blocking_pipes_are_waited_for(wgslc, command, stream, words):
    source = (GOOD + "//" * 200_000).encode()
    write("bad.wgsl", BAD)
    expected = getattr(wgslc(*words, input=source, status=None), stream)
    (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
    os.set_blocking(their_input, False)
    os.set_blocking(their_output, False)
    with subprocess.Popen([command, *words], stdin=their_input, **{stream: their_output}):
        os.close(their_input)
        os.close(their_output)
        time.sleep(0.2)  # It finds its input empty.
        with open(our_output, "wb") as pipe:
            pipe.write(source)
        time.sleep(0.2)  # It finds its output full.
        with open(our_input, "rb") as pipe:
            assert pipe.read() == expected
    assert len(expected) > 1 << 16


def test_an_endless_or_huge_input_is_refused(wgslc):
    os.truncate(write("huge.wgsl", GOOD), 1 << 40)
    for path in ("huge.wgsl", "/dev/zero"):
        assert "limit of 16777215 bytes" in wgslc(path, "-o", "a.spv", status=1).err


@pytest.mark.parametrize(("path", "reason"), [("missing.wgsl", "No such file"), ("folder", "Is a directory")])
def test_an_unreadable_input(wgslc, path, reason):
    os.mkdir("folder")
    assert f"cannot read '{path}': {reason}" in wgslc(path, status=2).err


@pytest.mark.parametrize("output", ["missing/a.spv", "folder", "loop", "/dev/full"])
def test_an_unwritable_output(wgslc, output):
    os.mkdir("folder")
    os.symlink("loop", "loop")
    assert f"cannot write '{output}'" in wgslc(write("a.wgsl", GOOD), "-o", output, status=2).err
    assert sorted(os.listdir()) == ["a.wgsl", "folder", "loop"]


@pytest.mark.parametrize("words", ["a.wgsl -o -", "reflect a.wgsl", "check --format json a.wgsl", "--version"])
def test_a_failed_write_to_standard_output(wgslc, words):
    write("a.wgsl", GOOD)
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "wb") as full, open(writer, "wb") as broken_pipe:
        for stream in (full, broken_pipe):
            assert "cannot write to standard output" in wgslc(*words.split(), stdout=stream, status=2).err


@pytest.mark.posix
def test_a_write_that_stops_halfway_leaves_the_old_file_and_no_other(wgslc):
    write("a.spv", "old")
    wgslc(write("a.wgsl", GOOD), status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert Path("a.spv").read_text() == "old"
    assert sorted(os.listdir()) == ["a.spv", "a.wgsl"]


@pytest.mark.posix
def test_the_old_file_is_never_written_to(wgslc, clean):
    os.chmod(write("a.spv", "old"), 0o640)
    with open("a.spv") as old:
        wgslc(write("a.wgsl", GOOD))
        assert old.read() == "old"
    assert Path("a.spv").read_bytes() == clean
    assert stat.S_IMODE(os.stat("a.spv").st_mode) == 0o640


@pytest.mark.posix
def test_a_new_file_follows_the_umask(wgslc):
    wgslc(write("a.wgsl", GOOD), umask=0o027)
    assert stat.S_IMODE(os.stat("a.spv").st_mode) == 0o640


@pytest.mark.posix
def test_a_link_is_written_through(wgslc, clean):
    os.mkdir("out")
    os.symlink("real.spv", "out/link.spv")
    wgslc(write("a.wgsl", GOOD), "-o", "out/link.spv")
    assert os.path.islink("out/link.spv")
    assert Path("out/real.spv").read_bytes() == clean


@pytest.mark.posix
def test_devices_are_written_in_place(wgslc, clean):
    wgslc(write("a.wgsl", GOOD), "-o", os.devnull)
    assert stat.S_ISCHR(os.stat(os.devnull).st_mode)
    with open(write("log", "old"), "ab") as log:
        wgslc("a.wgsl", "-o", "/dev/stdout", stdout=log)
    assert Path("log").read_bytes() == b"old" + clean


@pytest.mark.parametrize(
    "words",
    [
        "a.spv",
        "a.spv -o ./a.spv",
        "a.spv -o soft",
        "a.spv -o hard",
        pytest.param("- -o a.spv", marks=pytest.mark.posix),
        "reflect a.spv -o a.spv",
    ],
)
def test_the_input_is_not_overwritten(wgslc, words):
    os.link(write("a.spv", GOOD), "hard")
    os.symlink("a.spv", "soft")
    with open("a.spv") as source:
        assert "overwrite the input" in wgslc(*words.split(), stdin=source, status=2).err
    assert Path("a.spv").read_text() == GOOD
