"""The cases of a corpus suite of projects. Each becomes a `Shader`. For WESL, its source describes its files."""

import json
import lzma
import tarfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from shaders import Shader


def values_of(option: str, words: list[str]) -> dict[str, str]:
    """Each NAME=VALUE that follows the option."""
    parts = (word.partition("=") for before, word in pairwise(words) if before == option)
    return {name: value for name, _, value in parts}


def modules_of(packages: dict[str, Path]) -> dict[str, Path]:
    """By module path. A module's own file wins over its package's folder, and `.wesl` over `.wgsl`."""
    modules = {}
    for name, folder in packages.items():
        for file in [*folder.rglob("*.wgsl"), *folder.rglob("*.wesl")]:
            parts = file.relative_to(folder).with_suffix("").parts
            modules[name if parts == ("package",) else "::".join([name, *parts])] = file
    return modules | {name: path for name, path in packages.items() if path.is_file()}


def describe(folder: Path, root: str, words: list[str]) -> str:
    """As wesl_shader.cpp reads it: a kind, a name and a value on each line."""
    packages = {name: folder / path for name, path in values_of("--package", words).items()}
    modules = modules_of(packages)
    root_module = [name for name, file in modules.items() if file == folder / root][-1]
    lines = [f"root {root_module} {folder / root}"]
    for kind, items in ("module", modules), ("package", packages), ("define", values_of("-D", words)):
        lines += [f"{kind} {name} {value}" for name, value in items.items()]
    return "\n".join(lines) + "\n"


def read_projects(suite: Path, scratch: Path) -> Iterator[Shader]:
    """Unpacks the archive beside the suite into `scratch`."""
    with tarfile.open(suite.with_name(suite.name.replace(".jsonl", ".tar"))) as archive:
        archive.extractall(scratch)
    with lzma.open(suite) as lines:
        for case in map(json.loads, lines):
            folder = scratch / case["folder"]
            yield Shader(
                name=case["id"],
                source=describe(folder, case["root"], case["sources"]) if "--package" in case["sources"] else "",
                overrides={name: float(value) for name, value in values_of("--override", case["flags"]).items()},
                folder=folder,
                linked=case["code"],
                arguments=[case["root"], *case["sources"], *case["flags"]],
            )
