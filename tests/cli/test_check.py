"""`wgslc check`: which files it takes, what it checks, and each format."""

import json
import os
import re
from urllib.parse import unquote_to_bytes

import pytest
from samples import BAD, GOOD, RENDER, WARNS, write

TOO_BIG = "var<workgroup> w: array<u32, 4097>; @compute @workgroup_size(1) fn main() { w[0] = 1; }"
AWKWARD_PATH = b'a b,c:d%e"\\\n::error::\x1b[2J\xc3\xa9\xff.wgsl'


@pytest.fixture
def reports(wgslc):
    def check(*words, **options):
        return [json.loads(line) for line in wgslc("check", "--format", "json", *words, **options).out.splitlines()]

    return check


@pytest.mark.posix
def test_folders_are_searched_in_order(reports):
    expected = ["last.txt", "d/a.wgsl", "d/b/c.wgsl", "d/dir.wgsl/e.wgsl", "d/link.wgsl", "d/z.wgsl"]
    for path in {*expected, "d/notes.txt"} - {"d/link.wgsl"}:
        write(path, GOOD)
    os.symlink("a.wgsl", "d/link.wgsl")
    os.symlink("..", "d/b/cycle")
    os.mkfifo("d/pipe.wgsl")
    assert [report["file"] for report in reports("last.txt", "d")] == expected
    assert os.listdir("d/dir.wgsl") == ["e.wgsl"]


def test_a_search_passes_over_what_other_tools_leave(reports):
    for path in ("d/node_modules/p/a.wgsl", "d/.git/a.wgsl", "d/e/.cache/a.wgsl", "d/._a.wgsl"):
        write(path, b"\0\5\x16\7")
    os.symlink("user@host.1234", "d/.#a.wgsl")
    expected = [write("d/B.WGSL", GOOD), write("d/a.wgsl", GOOD)]
    assert [report["file"] for report in reports("d")] == expected
    assert len(reports("d/node_modules", "d/.git", "d/._a.wgsl", status=1)) == 3


@pytest.mark.parametrize(
    ("globs", "kept"),
    [
        (["gen"], "a c"),
        (["gen/"], "a c"),
        (["./d/gen"], "a c d"),
        (["d/*.wgsl"], "b c d"),
        (["lib/**/*.wgsl"], "a b"),
        pytest.param(["[ab].wgsl", "?.txt", "c.*"], "d", marks=pytest.mark.posix),
        (["en", "lib/d.wgsl"], "a b c d"),
    ],
)
def test_exclude(reports, globs, kept):
    paths = [write(f"d/{name}.wgsl", GOOD) for name in ("a", "gen/b", "lib/c", "lib/gen/d")]
    found = reports("./d", *(f"--exclude={glob}" for glob in globs))
    assert [os.path.basename(report["file"])[0] for report in found] == kept.split()
    assert len(reports(*paths, "--exclude", "a.*")) == 3


def test_a_path_is_taken_as_it_is_spelled(reports):
    paths = [write(path, GOOD) for path in ("[id]", "[a,b]", "[]", "a,b", "'q'", "++", "check", "[[x]]")]
    assert [report["file"] for report in reports(*paths)] == paths
    dashed = [write(path, GOOD) for path in ("--format", "-x", "--y=")]
    assert [report["file"] for report in reports("--", *dashed)] == dashed


@pytest.mark.parametrize("words", ["--unknown", "-x", "--exclude= a.wgsl", "--exclude -Werror", "--format 1"])
def test_bad_usage(wgslc, words):
    assert wgslc("check", write("a.wgsl", GOOD), *words.split(), status=2).err.startswith("wgslc: error: ")


def test_many_files_keep_their_order(reports):
    paths = [write(f"{999 - n}.wgsl", BAD if n % 3 == 0 else GOOD + "//" * (n % 7 * 9999)) for n in range(400)]
    found = [(report["file"], report["ok"]) for report in reports(*paths, status=1)]
    assert found == [(path, n % 3 != 0) for n, path in enumerate(paths)]


def test_it_goes_on_after_a_bad_file_and_ends_with_a_count(wgslc):
    done = wgslc("check", write("a.wgsl", BAD), write("b.wgsl", WARNS), write("c.wgsl", GOOD), status=1)
    assert re.findall(r"^(\S+) (error|warning):", done.err, re.M) == [
        ("a.wgsl:2:11:", "error"),
        ("b.wgsl:3:18:", "warning"),
    ]
    assert done.err.endswith("\n3 files checked, 1 failed: 1 error, 1 warning\n")
    assert done.out == ""


@pytest.mark.posix
def test_an_unreadable_file_is_reported_and_gives_status_2(reports):
    os.mkdir("d")
    os.symlink("gone", "d/broken.wgsl")
    found = reports("missing.wgsl", "d", write("a.wgsl", BAD), write("b.wgsl", GOOD), status=2)
    assert [report["ok"] for report in found] == [False, False, False, True]
    assert "No such file" in found[0]["diagnostics"][0]["message"]


def test_finding_no_shader_is_an_error(wgslc):
    assert "found no *.wgsl" in wgslc("check", ".", status=2).err


@pytest.mark.parametrize(
    ("source", "options", "ok"),
    [
        ("", [], True),
        (TOO_BIG, [], False),
        (TOO_BIG, ["--module-only"], True),
        (TOO_BIG, ["--max-workgroup-storage", "16400"], True),
        (GOOD, ["--override", "size=4097"], False),
        (GOOD, ["--override", "size=257"], True),
        (GOOD, ["--override", "size=257", "--webgpu-limits"], False),
        (GOOD, ["--override", "other=1"], False),
        (GOOD, ["--override", "other=1", "--module-only"], True),
        (WARNS, [], True),
        (WARNS, ["-Werror"], False),
        ("enable f16;", ["--disable-feature", "subgroups"], True),
        ("enable f16;", ["--disable-feature", "f16", "--disable-feature", "subgroups"], False),
    ],
)
def test_verdict(reports, source, options, ok):
    (report,) = reports(*options, "-", input=source.encode(), status=0 if ok else 1)
    assert report["ok"] == ok == all(found["severity"] != "error" for found in report["diagnostics"])


def test_an_unchecked_workgroup_size_names_the_flag_to_give(wgslc):
    assert re.search(
        r"size.*\n(.*\n)*.*--override ", wgslc("check", write("a.wgsl", GOOD.replace(" = 64u", ": u32"))).err
    )


def test_an_override_is_unknown_only_if_no_file_declares_it(wgslc):
    paths = write("a.wgsl", RENDER), write("b.wgsl", GOOD)
    wgslc("check", *paths, "--override", "size=8")
    wgslc("check", *paths, "--override", "7=8")
    assert "b.wgsl:" in wgslc("check", *paths, "--override", "size=5000", status=1).err
    assert wgslc("check", *paths, "--override", "other=8", status=1).err.count("'other'") == 1
    assert "'size'" not in wgslc("check", "a.wgsl", write("c.wgsl", GOOD + BAD), "--override", "size=8", status=1).err


def test_json(reports):
    (report,) = reports(write("a.wgsl", WARNS))
    (found,) = report["diagnostics"]
    assert (found["severity"], found["line"], found["column"], found["end_line"]) == ("warning", 3, 18, 3)
    assert (found["code"], found["file"], found["notes"][0]["file"]) == ("derivative_uniformity", "a.wgsl", "a.wgsl")
    assert found["end_column"] > 18
    assert "dpdx" in found["message"]
    assert 3 in [note["line"] for note in found["notes"]]


@pytest.mark.byte_names
def test_json_keeps_a_path_as_text(wgslc):
    done = wgslc("check", "--format", "json", write(AWKWARD_PATH, RENDER))
    assert done.stdout.isascii()
    assert json.loads(done.out) == {"file": AWKWARD_PATH.decode(errors="replace"), "ok": True, "diagnostics": []}


def test_github(wgslc):
    write("a.wgsl", BAD)
    write("b.wgsl", WARNS)
    write("c.wgsl", WARNS.replace("warning", "info"))
    error, warning, notice = wgslc("check", "--format", "github", ".", status=1).out.splitlines()
    assert error.startswith("::error file=a.wgsl,line=2,endLine=2,col=11,endColumn=18,title=undeclared_name::")
    assert re.match(r"::warning file=b\.wgsl,line=3,.*::.*%0A\d+:\d+: note: ", warning)
    assert notice.startswith("::notice file=c.wgsl,")


@pytest.mark.byte_names
def test_github_keeps_paths_and_messages_as_text(wgslc):
    (line,) = wgslc(
        "check", "--format", "github", write(AWKWARD_PATH, "const a = 1 % true;"), status=1
    ).out.splitlines()
    assert line.startswith('::error file=a b%2Cc%3Ad%25e"\\%0A%3A%3Aerror%3A%3A<U+001B>[2Jé<FF>.wgsl,line=1,')
    assert "%25" in line.split("::", 2)[2]


@pytest.mark.byte_names
def test_sarif(wgslc):
    paths = write(AWKWARD_PATH, BAD), os.path.abspath(write("b.wgsl", WARNS)), write("c.wgsl", GOOD), "missing.wgsl"
    log = json.loads(wgslc("check", "--format", "sarif", *paths, status=2).out)
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    assert (run["tool"]["driver"]["name"], run["columnKind"]) == ("wgslc", "unicodeCodePoints")
    assert [result["level"] for result in run["results"]] == ["error", "warning", "error"]
    assert [result["ruleId"] for result in run["results"]] == [
        "undeclared_name",
        "derivative_uniformity",
        "missing_file",
    ]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    for result in run["results"]:
        assert all(rules[result["ruleId"]][part]["text"] for part in ("shortDescription", "fullDescription", "help"))
    first, second, third = (result["locations"][0]["physicalLocation"] for result in run["results"])
    assert re.fullmatch(r"[\w%.]+", first["artifactLocation"]["uri"], re.A)
    assert unquote_to_bytes(first["artifactLocation"]["uri"]) == AWKWARD_PATH
    assert first["region"] == {"startLine": 2, "startColumn": 11, "endLine": 2, "endColumn": 18}
    assert second["artifactLocation"]["uri"].startswith("file:///")
    assert run["results"][1]["relatedLocations"][0]["message"]["text"]
    assert "region" not in third


def test_sarif_escapes_placeholders_and_links(wgslc):
    (result,) = json.loads(wgslc("check", "--format", "sarif", "{0}[a](b)", status=2).out)["runs"][0]["results"]
    assert "{{0}}\\[a\\](b)" in result["message"]["text"]


def test_sarif_of_a_clean_run_has_an_empty_list(wgslc):
    assert json.loads(wgslc("check", "--format", "sarif", write("a.wgsl", GOOD)).out)["runs"][0]["results"] == []
