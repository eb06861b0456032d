"""Shaders of several files: the options that find them, `wesl.toml`, `link`, and checking a folder."""

import json
import os
import re
from pathlib import Path

import pytest
from samples import write

MAIN = "@compute @workgroup_size(SIZE) fn main() {}\n"
SIZE = "const SIZE = 8;\n"

# The files, of which the first is the root, and the options.
PROJECTS = {
    "with": ({"a.wgsl": MAIN, "b.wgsl": SIZE}, "--with b.wgsl"),
    "include": ({"a.wgsl": '#include "b.wgsl"\n' + MAIN, "inc/b.wgsl": SIZE}, "--preprocess -I inc"),
    "import past a folder": ({"a.wgsl": "#import b\n" + MAIN, "b.wgsl": SIZE, "b/x.txt": ""}, "--preprocess"),
    "macro": ({"a.wgsl": MAIN}, "--preprocess -DSIZE=2 -D SIZE=8"),
    "wesl": ({"s/a.wesl": "import package::b::SIZE;" + MAIN, "s/b.wesl": SIZE}, ""),
    "upper case": ({"A.WESL": "import package::b::SIZE;" + MAIN, "b.wgsl": SIZE}, ""),
    "wesl by option": ({"a.wgsl": "import super::b::SIZE;" + MAIN, "b.wgsl": SIZE}, "--wesl"),
    "package": ({"s/a.wesl": "import lib::b::SIZE;" + MAIN, "l/b.wesl": SIZE}, "--package lib=x --package lib=./l/"),
    "module": ({"a.wesl": "import package::b::SIZE;" + MAIN, "c.txt": SIZE}, "--package package::b=c.txt"),
    "constant": ({"a.wesl": "@if(ON) import constants::SIZE;" + MAIN}, "-D ON -D SIZE=8"),
    "saved on Windows": ({"a.wgsl": "\ufeff" + MAIN, "b.wgsl": "\ufeffconst SIZE =\r\n8;\r\n"}, "--with b.wgsl"),
}


def write_all(files):
    return [write(path, text) for path, text in files.items()]


def workgroup_size(wgslc, *words, **options):
    return json.loads(wgslc("reflect", *words, **options).out)["entry_points"][0]["workgroup_size"][0]


@pytest.fixture
def checked(wgslc):
    """The files that `check` reports on."""

    def checked(*words, **options):
        lines = wgslc("check", "--format", "json", *words, **options).out.splitlines()
        return [os.path.normpath(json.loads(line)["file"]) for line in lines]

    return checked


@pytest.mark.parametrize("kind", PROJECTS)
def test_every_form_takes_the_options(wgslc, checked, kind):
    files, options = PROJECTS[kind]
    root = write_all(files)[0]
    words = [root, *options.split()]
    assert workgroup_size(wgslc, *words) == 8
    assert "LocalSize 8 1 1" in wgslc(*words, "-S", "--validate", "-o", "-").out
    assert checked(".", *options.split()) == [root]
    assert workgroup_size(wgslc, "-", input=wgslc("link", *words).stdout) == 8


@pytest.mark.parametrize("kind", ["with", "include", "wesl", "package"])
def test_every_format_names_the_file_that_has_the_mistake(wgslc, kind):
    files, options = PROJECTS[kind]
    root, other = write_all(files)
    write(other, "\nconst SIZE = nowhere;")

    def check(form):
        return wgslc("check", root, *options.split(), "--format", form, status=1)

    assert re.match(rf"{other}:2:14: error: .*\n    2 \| const SIZE = nowhere;\n", check("text").err)
    report = json.loads(check("json").out)
    assert (report["file"], report["diagnostics"][0]["file"], report["diagnostics"][0]["line"]) == (root, other, 2)
    assert check("github").out.startswith(f"::error file={other},line=2,")
    (location,) = json.loads(check("sarif").out)["runs"][0]["results"][0]["locations"]
    assert location["physicalLocation"]["artifactLocation"]["uri"] == other


@pytest.mark.parametrize(
    ("source", "option"),
    [("import package::a::b;", "--wesl"), ("@if(A) const a = 1;", "--wesl"), ("#define A\n#define B", "--preprocess")],
)
def test_the_missing_option_is_named_once(wgslc, source, option):
    assert wgslc("check", write("a.wgsl", source), status=1).err.count(f"'{option}'") == 1
    wgslc("check", "a.wgsl", option)


def test_standard_input_can_be_the_root(wgslc):
    write("b.wesl", SIZE)
    assert workgroup_size(wgslc, "-", "--wesl", input=b"import package::b::SIZE;" + MAIN.encode()) == 8


def test_a_missing_file_is_bad_usage_only_if_the_command_line_names_it(wgslc):
    assert "gone.wgsl" in wgslc(write("a.wgsl", MAIN), "--with", "gone.wgsl", status=2).err
    assert "gone.wgsl" in wgslc(write("a.wgsl", '#include "gone.wgsl"'), "--preprocess", status=1).err


@pytest.mark.parametrize("words", ["-o b.wgsl", "--depfile b.wgsl", "--depfile a.wgsl", "-o x --depfile ./x"])
def test_no_file_that_was_read_is_overwritten(wgslc, words):
    files = {"a.wgsl": '#include "b.wgsl"\n' + MAIN, "b.wgsl": SIZE}
    write_all(files)
    assert "would overwrite" in wgslc("link", "a.wgsl", "--preprocess", *words.split(), status=2).err
    assert {path: Path(path).read_text() for path in os.listdir()} == files


def test_link_checks_the_pipeline_and_leaves_overrides_open(wgslc):
    write("a.wesl", "override n = 1; var<workgroup> w: array<u32, n>; @compute @workgroup_size(n) fn f() { w[0] = 1; }")
    wgslc("link", "a.wesl", "--override", "n=5000", "-o", "out.wgsl", status=1)
    assert not os.path.exists("out.wgsl")
    wgslc("link", "a.wesl", "--override", "n=2", "-o", "out.wgsl")
    assert [workgroup_size(wgslc, "out.wgsl", *words) for words in ([], ["--override", "n=3"])] == [1, 3]


MANIFESTS = {
    "app/wesl.toml": 'edition = "2026_pre"\n[dependencies]\nlib = { path = "../lib" }\nfrom_npm = {}\n',
    "app/shaders/post/a.wesl": "import super::super::sizes::SIZE;" + MAIN,
    "app/shaders/sizes.wesl": "const SIZE = lib::half::HALF * 2;",
    "lib/wesl.toml": '\ufeffroot = "./src/"\r\n[dependencies]\r\nbase.path = "../base"\r\n',
    "lib/src/half.wesl": "const HALF = base::FOUR;",
    "base/wesl.toml": 'root = "."\ndependencies = { lib = { path = "../lib" } }',
    "base/package.wesl": "const FOUR = 4;",
}


@pytest.mark.parametrize("folder", [".", "app", "app/shaders/post", "lib/src"])
@pytest.mark.parametrize("spell", [os.path.relpath, os.path.abspath, lambda path: "./" + os.path.relpath(path)])
def test_a_manifest_holds_from_any_folder(wgslc, folder, spell):
    write_all(MANIFESTS)
    root = os.path.abspath("app/shaders/post/a.wesl")
    os.chdir(folder)
    assert workgroup_size(wgslc, spell(root)) == 8


def test_an_option_wins_over_the_manifest(wgslc):
    write_all(MANIFESTS | {"other/half.wesl": "const HALF = 3;"})
    assert workgroup_size(wgslc, "app/shaders/post/a.wesl", "--package", "lib=other") == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nroot = ", "wesl.toml:2:"),
        ("root = 1", "wesl.toml:1:8: expected a string"),
        ('exclude = "a"', "wesl.toml:1:11: expected an array"),
        ('dependencies.a = "../a"', "expected a table"),
        ('dependencies.a.path = "gone"', "there is no 'gone/wesl.toml'"),
        ('dependencies.lib.path = "app"\ndependencies.z.path = "base"', "base/wesl.toml:2:18: the package 'lib'"),
    ],
)
def test_a_faulty_manifest(wgslc, text, message):
    write_all(MANIFESTS | {"wesl.toml": text, "app/wesl.toml": "", "a.wesl": SIZE + MAIN, "a.wgsl": SIZE + MAIN})
    for verb in ("link", "check"):
        assert message in wgslc(verb, "a.wesl", status=2).err
    wgslc("a.wgsl")


def test_a_manifest_says_which_files_a_search_takes(checked):
    write("wesl.toml", 'root = "s"\ninclude = ["./s/**/*.wesl"]\nexclude = ["**/test"]')
    write_all(dict.fromkeys(["s/a.wesl", "s/b/c.wesl", "s/b/test/d.wesl", "old/e.wesl"], SIZE))
    assert checked(".") == ["s/a.wesl", "s/b/c.wesl"]
    assert checked("old/e.wesl") == ["old/e.wesl"]


def test_a_mistake_in_a_shared_file_is_shown_once(wgslc):
    write_all({"a.wgsl": MAIN, "b.wgsl": MAIN, "common.wgsl": "const SIZE = nowhere;"})
    errors = wgslc("check", ".", "--with", "common.wgsl", status=1).err
    assert errors.count("error: ") == 1
    assert errors.endswith("3 files checked, 2 failed: 1 error, 0 warnings\n")


def test_files_that_import_only_one_another_are_still_checked(checked):
    write_all({"a.wesl": "const A = super::b::B; const C = 1;", "b.wesl": "const B = super::a::C;"})
    assert checked(".") == ["a.wesl"]


def test_an_imported_module_with_entry_points_is_checked_alone_too(checked):
    write_all({"a.wesl": "import super::b::SIZE;" + MAIN, "b.wesl": SIZE + "@fragment fn f() { nowhere(); }"})
    assert checked(".", status=1) == ["a.wesl", "b.wesl"]


@pytest.mark.parametrize(("spell_root", "spell_folder"), [(os.path.abspath, str), (str, os.path.abspath)])
def test_a_file_is_one_file_by_an_absolute_and_a_relative_path(wgslc, spell_root, spell_folder):
    write_all({"a.wgsl": "#import inc/b\n#import b\n" + MAIN, "inc/b.wgsl": SIZE})
    assert workgroup_size(wgslc, spell_root("a.wgsl"), "--preprocess", "-I", spell_folder("inc")) == 8


def test_a_root_deep_in_its_package_is_told_how_to_say_so(wgslc):
    write_all({"s/post/a.wesl": "const A = package::b::SIZE + package::c::SIZE;", "s/b.wesl": SIZE, "s/c.wesl": SIZE})
    assert wgslc("check", "s/post/a.wesl", status=1).err.count("'--package package=FOLDER'") == 1
    wgslc("check", "s/post/a.wesl", "--package", "package=s")
