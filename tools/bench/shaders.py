"""The shaders that the benchmark is given: files, folders, and suites of corpus cases."""

import json
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Shader:
    name: str
    source: str
    overrides: dict[str, float] = field(default_factory=dict)
    entry: str = ""  # Empty for every entry point.
    folder: Path = Path()
    linked: str = ""  # Of a project: its text as one file.
    arguments: list[str] = field(default_factory=list)  # Of a project: the command's, when it runs in `folder`.

    def declared(self, overrides: dict[str, float]) -> dict[str, float]:
        """Those that this shader declares, keyed as naga needs them: by `@id` where there is one."""
        keys = {}
        for number, name in re.findall(r"(?:@id\(\s*(\d+)\w?\s*\)\s*)?\boverride\s+(\w+)", self.source):
            keys[name] = keys[number or name] = number or name
        return {keys[name]: value for name, value in overrides.items() if name in keys}


def read_suite(path: Path, one_entry: bool) -> Iterator[Shader]:
    """Each distinct accepted source, with the first value that its cases record for each override."""
    shaders: dict[str, Shader] = {}
    with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as lines:
        for case in map(json.loads, lines):
            if case.get("expect") != "reject":
                shader = shaders.setdefault(case["code"], Shader(case["id"], case["code"]))
                shader.overrides = case.get("overrides", {}) | shader.overrides
                if one_entry and not shader.entry:
                    shader.entry = case.get("entry", "")
    yield from shaders.values()


def read_path(path: Path, one_entry: bool) -> Iterator[Shader]:
    if ".jsonl" in path.suffixes:
        yield from read_suite(path, one_entry)
        return
    for file in sorted(path.rglob("*.wgsl")) if path.is_dir() else [path]:
        yield Shader(file.stem, file.read_text("utf-8-sig"), folder=file.parent)


def read_shaders(paths: list[Path], overrides: dict[str, float], one_entry: bool) -> list[Shader]:
    shaders = [shader for path in paths for shader in read_path(path, one_entry)]
    for shader in shaders:
        shader.overrides = shader.declared(shader.overrides) | shader.declared(overrides)
    return shaders
