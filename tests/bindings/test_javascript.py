"""The npm package, in Node and in Chromium."""

import gzip
import json
import re
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SHADER = "override size = 2u; @compute @workgroup_size(size) fn main() {}"


@pytest.fixture
def package(installed):
    return installed / "node_modules/wgslc"


@pytest.fixture(autouse=True)
def in_a_project(in_scratch_folder, installed):
    Path("node_modules").symlink_to(installed / "node_modules")
    Path("package.json").write_text('{"type": "module"}')


@pytest.fixture
def evaluate(run):
    def evaluate(expression):
        Path("a.js").write_text(f'import * as wgslc from "wgslc";\nconsole.log(JSON.stringify({expression}));')
        return json.loads(run("node", "a.js").out)

    return evaluate


def test_it_is_small_and_has_no_dependencies(package):
    loaded = ("index.js", "library.js", "library.wasm")
    assert sum(len(gzip.compress((package / name).read_bytes())) for name in loaded) <= 350_000
    assert "dependencies" not in (package / "package.json").read_text().lower()


def test_the_four_calls_give_what_the_command_gives(wgslc, evaluate):
    def command(*words):
        return wgslc(*words, "-", "--override", "size=8", input=SHADER.encode()).stdout

    def call(name):
        return f"wgslc.{name}({SHADER!r}, {{ overrides: new Map([['size', 8]]) }})"

    assert evaluate(call("check")) == {"ok": True, "diagnostics": [], "text": ""}
    assert evaluate(f"[...{call('compile')}.spirv]") == list(memoryview(command()).cast("I"))
    assert evaluate(call("reflect"))["reflection"] == json.loads(command("reflect"))
    assert evaluate(call("link"))["wgsl"] == command("link").decode()


def test_diagnostics_and_faulty_options(evaluate):
    (error,) = evaluate('wgslc.check("const 名 = /* 🙂 */ x;", { name: "é.wgsl" })')["diagnostics"]
    assert (error["code"], error["file"], error["column"]) == ("undeclared_name", "é.wgsl", 19)
    thrown = "(() => { try { wgslc.check('', { native: 1 }) } catch (error) { return String(error) } })()"
    assert evaluate(thrown) == "TypeError: the option 'native' needs true or false"


def test_the_deepest_shader_fits_the_stack(evaluate):
    source = "fn f() {" + "if true {" * 62 + "_ = " + "abs(" * 250 + "1" + ")" * 250 + ";" + "}" * 63
    assert evaluate(f"wgslc.check({source!r}).text") == ""


def test_the_declared_options_are_those_that_it_takes(package, evaluate):
    options = (HERE / "options.json").read_text()
    assert set(re.findall(r"\n  (\w+)\?:", (package / "index.d.ts").read_text())) == set(json.loads(options))
    assert evaluate(f"wgslc.compile({SHADER!r}, {options}).ok")


def test_it_is_typed(run):
    Path("use.ts").write_text(
        'import { check, reflect } from "wgslc";\n'
        'const size: string = reflect("").reflection.structs[0].size;\ncheck(size, { native: 1 });\n'
    )
    errors = run("npx", "--no", "--", "tsc", "--strict", "--noEmit", "--module", "nodenext", "use.ts", status=None).out
    assert re.findall(r"^(\S+)\((\d+),\d+\): error", errors, re.M) == [("use.ts", "2"), ("use.ts", "3")], errors


def test_npx(run):
    Path("a.wgsl").write_text("fn f() { nowhere(); }")
    assert run("npx", "--no", "wgslc", "check", "a.wgsl", status=1).err.startswith("a.wgsl:1:10: error: ")


def test_it_compiles_in_a_browser(run, wgslc, package):
    requests = json.dumps([{"source": SHADER, "options": {}}]).encode()
    answers = json.loads(run(sys.executable, HERE / "in_chromium.py", package, input=requests).out)
    assert answers == [[True, "", list(memoryview(wgslc("-", input=SHADER.encode()).stdout).cast("I"))]]
