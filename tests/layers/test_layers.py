"""The library's layers include each other in one direction only."""

import re
import sys
from collections import Counter

import pytest

BUILDS_ON = {
    "base": [],
    "lang": ["base"],
    "syntax": ["lang"],
    "ir": ["lang"],
    "eval": ["ir"],
    "uniformity": ["ir"],
    "resolve": ["syntax", "ir"],
    "link": ["resolve"],
    "check": ["resolve", "eval", "uniformity"],
    "pipeline": ["eval"],
    "spirv": ["pipeline"],
    "races": ["pipeline", "uniformity"],
    "preprocess": ["base"],
    "front": ["link", "preprocess", "check"],
    "api": ["front", "spirv", "races"],
}
OUTSIDE_FOLDERS = {"base": ["sys", "fast_float"], "spirv": ["spirv"]}  # Others use only the standard library.
PLAIN_DATA = {"wgslc/diagnostic.hpp", "wgslc/options.hpp", "wgslc/reflection.hpp"}


def reachable(layer):
    return {layer}.union(*map(reachable, BUILDS_ON[layer]))


def may_include(layer, bracket, header):
    folder = header.split("/")[0]
    if folder == "wgslc":
        return layer == "api" or header in PLAIN_DATA
    if bracket == "<":
        return "/" not in header or folder in OUTSIDE_FOLDERS.get(layer, [])
    if folder == "syntax":
        return layer in ("syntax", "resolve", "link", "check", "front")
    return folder in reachable(layer) and ".." not in header


def includes(path):
    return re.findall(r'^\s*#\s*include\s*([<"])(.+?)[>"]', path.read_text(), re.M)


def test_every_folder_is_a_layer(root):
    assert {path.name for path in (root / "src").iterdir() if path.is_dir()} == set(BUILDS_ON)


def test_includes_run_one_way(root):
    found = [(path, *include) for path in (root / "src").glob("*/*") for include in includes(path)]
    assert found
    wrong = [
        f"{path}: {header}" for path, bracket, header in found if not may_include(path.parent.name, bracket, header)
    ]
    assert wrong == []


def defined_types(path):
    """With their namespaces. The formatter leaves only these at the start of a line."""
    namespaces = []
    for line in path.read_text().splitlines():
        if opened := re.fullmatch(r"namespace ?(\S*) {", line):
            namespaces.append(opened[1] or str(path))
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif defined := re.match(r"(?:struct|class|enum class) (?:alignas\S+ |WGSLC_API )?(\w+)( final)? [:{]", line):
            yield "::".join([*namespaces, defined[1]])


def test_no_two_types_share_a_name(root):
    """The linker would mix up their inline functions, and no compiler says so without link-time optimization."""
    counts = Counter(
        name for path in [*root.glob("src/*/*pp"), *root.glob("include/*/*pp")] for name in defined_types(path)
    )
    assert "wgslc::Program" in counts
    assert [name for name, count in counts.items() if count > 1] == []


def test_public_headers_expose_no_dependency(root):
    headers = {header for path in (root / "include/wgslc").iterdir() for _, header in includes(path)}
    assert {header.split("/")[0] for header in headers if "/" in header} == {"wgslc"}


def test_the_command_and_the_packages_use_only_the_public_api(root):
    paths = [
        path for tool in ("wgslc", "common", "python", "javascript") for path in (root / "tools" / tool).glob("*pp")
    ]
    headers = {header for path in paths for _, header in includes(path)}
    folders = {header.split("/")[0] for header in headers if not header.startswith(("spirv/unified1/", "../common/"))}
    assert not folders & {"..", *BUILDS_ON}


@pytest.mark.parametrize(
    ("language", "path"), [("python", "python/wgslc/reflection.py"), ("typescript", "javascript/reflection.d.ts")]
)
def test_the_packages_have_the_current_types_of_reflection(run, root, language, path):
    made = run(sys.executable, root / "tools/reflection_types.py", language).out
    assert (root / "tools" / path).read_text() == made
