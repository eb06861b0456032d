"""The Python package. These run in the environment that it is installed in."""

import json
import os
import sys
import threading
from pathlib import Path

import pytest
import wgslc as package

RACY = """override size = 2u;
var<workgroup> x: u32;
@compute @workgroup_size(size) fn main(@builtin(local_invocation_index) i: u32) { x = i; _ = x; }"""
# Each option, with a value that is not its default.
OPTIONS = json.loads(Path(__file__).with_name("options.json").read_text())


def test_the_module_and_its_command_give_what_the_usual_build_gives(run, wgslc, installed):
    words = ["-", "--override", "size=8", "--target-env", "vulkan1.3"]
    options = {"overrides": {"size": 8}, "target": "vulkan1.3"}
    expected = wgslc(*words, input=RACY.encode()).stdout
    assert run(installed / "bin/wgslc", *words, input=RACY.encode()).stdout == expected
    assert package.compile(RACY, **options).spirv == expected
    assert package.reflect(RACY, **options).reflection == json.loads(wgslc("reflect", *words, input=RACY.encode()).out)
    assert package.__version__ in wgslc("--version").out


def test_diagnostics_are_objects():
    result = package.check("import package::lib::f;\nconst 名 = f;", name="a.wesl", files={"lib.wesl": "fn f( {}"})
    assert not result
    first = result.diagnostics[0]
    assert (first.severity, first.code, first.file, first.line, first.column) == ("error", "syntax", "lib.wesl", 1, 7)
    assert result.text.startswith("lib.wesl:1:7: error: " + first.message)
    assert package.compile("fn").spirv == b""


def test_check_finds_races(root):
    source = (root / "examples/reduce.wgsl").read_text()
    assert package.check(source).diagnostics == ()
    broken = source.replace("workgroupBarrier();", "")
    race = package.check(broken).diagnostics[0]
    assert (race.severity, race.code, bool(race.notes)) == ("warning", "workgroup_race", True)
    assert package.check(broken, find_races=False).diagnostics == ()


def test_link():
    linked = package.link(
        '#include "b"\n#if WIDE\nconst a = B;\n#endif',
        files={"b.wgsl": "#define B N"},
        preprocess=True,
        defines={"WIDE": 1, "N": 2.5},
    )
    assert linked.wgsl.split() == ["const", "a", "=", "2.5;"]


def test_the_declared_options_are_those_that_it_takes():
    assert set(package.Options.__annotations__) == set(OPTIONS)
    assert package.compile(RACY, **OPTIONS).ok


@pytest.mark.parametrize(
    "options",
    [
        {"nothing": 1},
        {"native": 1},
        {"target": "metal"},
        {"overrides": [1]},
        {"include_folders": "a"},
        {"max_workgroup_storage": -1},
    ],
)
def test_a_faulty_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        package.check("", **options)


def test_other_threads_run_during_a_call():
    source = "".join(f"fn f{index}() {{}}" for index in range(200_000))
    events = []
    worker = threading.Thread(target=lambda: events.append(package.check(source).ok))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # This thread gets the lock back only when the worker gives it up.
    try:
        worker.start()
        events.append("waiting")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["waiting", True]


def test_it_is_typed(run):
    Path("use.py").write_text(
        'import wgslc\nsize: str = wgslc.reflect("").reflection["structs"][0]["size"]\nwgslc.check("", native=1)\n'
    )
    errors = run(sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "use.py", status=1).out.splitlines()
    assert [(line[:8], line.split()[-1]) for line in errors] == [
        ("use.py:2", "[assignment]"),
        ("use.py:3", "[arg-type]"),
    ]


def test_the_pre_commit_hook(run, root):
    commit = run("git", "-C", root, "rev-parse", "HEAD").out.strip()
    config = {"repos": [{"repo": root.as_uri(), "rev": commit, "hooks": [{"id": "wgslc", "args": ["-Werror"]}]}]}
    Path(".pre-commit-config.yaml").write_text(json.dumps(config))
    Path("good.wgsl").write_text("fn f() {}")
    Path("bad.wesl").write_text("fn f() { nowhere(); }")
    run("git", "init")
    environment = os.environ | {"PRE_COMMIT_HOME": os.path.abspath(".git/hooks"), "SKBUILD_CMAKE_BUILD_TYPE": "None"}
    for name, status, shown in ("good.wgsl", 0, "Passed"), ("bad.wesl", 1, "bad.wesl:1:10: error"):
        run("git", "add", name, ".pre-commit-config.yaml")
        assert shown in run(sys.executable, "-m", "pre_commit", "run", env=environment, status=status).out
