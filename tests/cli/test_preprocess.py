"""Messages and debug lines of preprocessed shaders are in the files that were written."""

import re

from samples import write

MAIN = "@compute @workgroup_size(1) fn main() {\n"


def places(wgslc, *words):
    """The place and the text of each message and note that `a.wgsl` gets."""
    shown = wgslc("check", "--preprocess", "a.wgsl", *words, status=1).err
    return re.findall(r"^(\S+?:\d+:\d+): \w+: (.*)", shown, re.M)


def test_an_error_in_a_macro_shows_both_places(wgslc):
    write("lib/b.wgsl", "\ufeff// Saved on Windows.\r\n#define TWICE(x) (x * two)\r\n")
    write("a.wgsl", "#import b\n" + MAIN + "  _ = TWICE(1);\n}\n")
    (use, _), definition = places(wgslc, "-I", "lib")
    assert use == "a.wgsl:3:7"
    assert definition == ("lib/b.wgsl:2:23", "in the macro 'TWICE'")


def test_a_message_shows_the_line_as_it_was_written(wgslc):
    write("a.wgsl", "const x: TYPE = 1;\n")
    shown = wgslc("check", "--preprocess", "-D", "TYPE=f65", "a.wgsl", status=1).err
    assert "const x: TYPE = 1;" in shown
    assert "'TYPE=f65'" in shown


def test_a_syntax_error_at_the_end_is_in_the_root(wgslc):
    write("b.wgsl", "const b = 1;\n")
    write("a.wgsl", '#include "b.wgsl"\nconst a =')
    assert places(wgslc)[0][0] == "a.wgsl:2:10"


def test_a_clash_with_its_own_copy_is_explained(wgslc):
    write("b.wgsl", "const b = 1;\n")
    write("a.wgsl", "#include b\n#include b\n")
    assert "'#import' takes a file only once" in wgslc("check", "--preprocess", "a.wgsl", status=1).err


def test_line_markers_hold(wgslc):
    write("a.wgsl", '# 40 "shader.jinja"\n\nconst a = b;\n')
    assert places(wgslc)[0][0] == "shader.jinja:41:11"


def test_a_pipeline_error_is_in_the_included_file(wgslc):
    write("b.wgsl", "\noverride size: u32;\n")
    write("a.wgsl", "#include b\n@compute @workgroup_size(size) fn main() {}\n")
    assert "b.wgsl:2:10" in wgslc("--preprocess", "a.wgsl", "-o", "a.spv", status=1).err


def test_debug_lines_are_in_the_written_files(wgslc):
    write("b.wgsl", "var<private> v: u32;\nfn f() {\n  v = VALUE;\n}\n#define SET v = 5\n")
    write("a.wgsl", "#include b\n" + MAIN + '  f();\n  SET;\n#line 70 "t.in"\n  v = 6;\n}\n')
    text = wgslc("--preprocess", "-D", "VALUE=12345", "a.wgsl", "-g", "-S", "--validate", "-o", "-").out
    names = dict(re.findall(r'(%\w+) = OpString "(.*)"', text))
    lines = {(names[name], int(line)) for name, line in re.findall(r"OpLine (%\w+) (\d+)", text)}
    assert {("b.wgsl", 3), ("a.wgsl", 3), ("a.wgsl", 4), ("t.in", 70)} <= lines
    assert sorted(names.values()) == ["a.wgsl", "b.wgsl", "t.in"]
    assert [names[name] for name in re.findall(r"OpSource \w+ 0 (%\w+)", text)] == ["a.wgsl", "b.wgsl"]
    assert "v = 12345" not in text
    assert "VALUE=" not in text
