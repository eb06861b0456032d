"""Writes each kernel's SPIR-V modules and its plan into a folder, which can then be timed on another machine."""

import json
import lzma
import struct
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from kernels import Fill, Kernel, Members, Numbers

ROOT = Path(__file__).resolve().parents[2]
FLAGS = {
    "wgslc": [],
    "bare": ["--no-bounds-checks", "--no-loop-bounding", "--no-zero-workgroup"],
    "robust": ["--robust-buffers"],
    "images": ["--robust-buffers", "--robust-images"],
}


@cache
def suite(path: Path) -> dict[str, str]:
    with lzma.open(path) as lines:
        return {case["id"]: case["code"] for case in map(json.loads, lines)}


def text_of(kernel: Kernel, shared: Path) -> str:
    if " " in kernel.source:
        name, case = kernel.source.split(" ")
        return suite(shared / "corpus" / f"{name}.jsonl.xz")[case]
    return ((ROOT if kernel.source.startswith("examples/") else shared) / kernel.source).read_text()


def words_of(numbers: Numbers) -> list[int]:
    return [n % 2**32 if isinstance(n, int) else struct.unpack("I", struct.pack("f", n))[0] for n in numbers]


def contents(given: Fill | Numbers | Members, binding: dict[str, Any], reflection: dict[str, Any]) -> object:
    if isinstance(given, Fill):
        return asdict(given)
    if not isinstance(given, Mapping):
        return words_of(given)
    (layout,) = (each for each in reflection["structs"] if each["name"] == binding["type"])
    starts = {member["name"]: member["offset"] // 4 for member in layout["members"]}
    words = [0] * (layout["size"] // 4)
    for name, value in given.items():
        part = words_of(value if isinstance(value, list) else [value])
        words[starts[name] : starts[name] + len(part)] = part
    return words


def prepare_kernel(kernel: Kernel, text: str, folder: Path, wgslc: Path) -> None:
    def run(*words: str) -> bytes:
        command = [str(wgslc), *words, "-", "--entry", kernel.entry, *(["--native"] if kernel.native else [])]
        return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout

    for variant, flags in FLAGS.items():
        (folder / f"{kernel.name}.{variant}.spv").write_bytes(run("--strip", *flags))
    reflection = json.loads(run("reflect"))
    bindings = {binding["name"]: binding for binding in reflection["entry_points"][0]["bindings"]}
    plan = {
        "source": text,
        "entry": kernel.entry,
        "workgroups": kernel.workgroups,
        "buffers": {name: contents(given, bindings[name], reflection) for name, given in kernel.buffers.items()},
        "textures": {name: asdict(image) for name, image in kernel.textures.items()},
        "samplers": [name for name, binding in bindings.items() if binding["kind"] == "sampler"],
    }
    (folder / f"{kernel.name}.json").write_text(json.dumps(plan))


def prepare(kernels: list[Kernel], shared: Path, folder: Path, build: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    cases = []
    for kernel in kernels:
        text = text_of(kernel, shared)
        prepare_kernel(kernel, text, folder, build / "wgslc")
        dawn = shared / Path(kernel.source).with_suffix(".dawn.spv")
        if dawn.exists():
            (folder / f"{kernel.name}.dawn.spv").write_bytes(dawn.read_bytes())
        if kernel.native:
            continue
        # naga has subgroups, but not their directive.
        cases.append({"id": kernel.name, "code": text.replace("enable subgroups;", ""), "entry": kernel.entry})
    if not cases:
        return
    for_naga = folder / "naga.jsonl"
    for_naga.write_text("".join(json.dumps(case) + "\n" for case in cases))
    bench = [sys.executable, str(ROOT / "tools/bench/bench.py"), "--build", str(build)]
    subprocess.run([*bench, "--mode=dump", f"--out={folder}", str(for_naga)], check=True)
    for_naga.unlink()
