"""Measures wgslc, beside naga where naga does the same job. Run it as `tools/dev bench`."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median

from shaders import Shader, read_shaders
from shapes import SHAPES, generate


@dataclass
class Bench:
    shaders: list[Shader]
    build: Path
    seconds: float
    size: int
    only: str
    out: Path

    @property
    def wgslc(self) -> str:
        return str(self.build / "wgslc")

    def measure(
        self, action: str, jobs: str, shader: Shader, under: Sequence[str] = ()
    ) -> "subprocess.CompletedProcess[bytes]":
        values = [word for name, value in shader.overrides.items() for word in (name, repr(float(value)))]
        command = [*under, str(self.build / "measure"), action, jobs, shader.entry, *values]
        return subprocess.run(command, input=shader.source.encode(), capture_output=True, check=action != "output")

    def microseconds(self, shader: Shader, *jobs: str) -> list[float]:
        return [float(word) * 1e6 for word in self.measure(str(self.seconds), ",".join(jobs), shader).stdout.split()]

    def kibibytes(self, shader: Shader, job: str) -> float:
        return max(int(self.measure("memory", job, shader).stdout) / 1024, 4)  # It is counted in pages.

    def instructions(self, shader: Shader, job: str) -> int:
        """In one run of the job, and in reading the shader. Unlike time, it does not depend on caches or on load."""
        counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={os.devnull}"]
        log = self.measure("output", job, shader, counter).stderr.decode(errors="replace")
        return int(re.findall(r"refs: +([\d,]+)", log)[0].replace(",", ""))

    def refusal(self, shader: Shader, job: str) -> str:
        done = self.measure("output", job, shader)
        if done.returncode == 0:
            return ""
        reason = " ".join((done.stdout + done.stderr).decode(errors="replace").split())[:120]
        return reason if done.returncode == 1 else f"crashed {reason}"

    def accepted(self, *jobs: str) -> Iterator[Shader]:
        """The shaders that all the jobs accept. Names the others after the last one."""
        refusals = []
        for shader in self.shaders:
            reasons = {job: reason for job in jobs if (reason := self.refusal(shader, job))}
            for job, reason in reasons.items():
                refusals.append(f"{'naga' if job.startswith('naga') else 'wgslc'} refuses {shader.name}: {reason}\n")
            if not reasons:
                yield shader
        print("".join(refusals), end="")

    def hyperfine(self, runs: int, *commands: list[str], may_fail: bool = False) -> list[float]:
        """Each command's median microseconds. They take turns, so that a busy spell falls on all of them."""
        times: list[list[float]] = [[] for _ in commands]
        with tempfile.NamedTemporaryFile() as report:
            for _ in range(5):
                options = ["-N", "--warmup=1", f"--runs={runs}", f"--export-json={report.name}"]
                options += ["--ignore-failure"] if may_fail else []
                subprocess.run(["hyperfine", *options, *map(shlex.join, commands)], capture_output=True, check=True)
                for kept, result in zip(times, json.loads(Path(report.name).read_text())["results"], strict=True):
                    kept += result["times"]
        return [median(kept) * 1e6 for kept in times]


def row(name: str, *cells: float | str) -> None:
    texts = (cell if isinstance(cell, str) else f"{cell:,.{0 if isinstance(cell, int) else 1}f}" for cell in cells)
    print(f"{name[-52:]:52}" + "".join(f" {text:>11}" for text in texts), flush=True)


def compare(headings: tuple[str, str], figures: Iterator[tuple[Shader, list[float]]]) -> None:
    """Takes our figure and the peer's for each shader. A ratio above 1 is in our favour."""
    row("shader", "bytes", *headings, "ratio")
    ratios = []
    for shader, (ours, theirs) in figures:
        ratios.append((theirs / ours, len(shader.source.encode()), shader.name))
        row(shader.name, ratios[-1][1], ours, theirs, f"{theirs / ours:.2f}x")
    if not ratios:
        sys.exit("no shader could be compared")
    if large := [(ratio, name) for ratio, size, name in ratios if size > 1000]:
        print(f"{len(ratios)} compared; worst above 1 KB: {min(large)[0]:.1f}x, {min(large)[1]}")
    print(f"geomean {geometric_mean(ratio for ratio, _, _ in ratios):.1f}x, worst {min(ratios)[0]:.1f}x")


def race(bench: Bench, job: str, change: Callable[[Shader], Shader] = lambda shader: shader) -> None:
    jobs = (job, f"naga-{job}")
    compare(("wgslc µs", "naga µs"), ((s, bench.microseconds(change(s), *jobs)) for s in bench.accepted(*jobs)))


def compile_(bench: Bench) -> None:
    """WGSL text to SPIR-V words, against naga (the default)"""
    race(bench, "compile")


def check(bench: Bench) -> None:
    """checking only, against naga's parse and validate"""
    race(bench, "check")


def pipeline(bench: Bench) -> None:
    """a pipeline from a checked module that has overrides, against naga's override pass and writer"""
    bench.shaders = [shader for shader in bench.shaders if re.search(r"^[^/\n]*\boverride\s", shader.source, re.M)]
    race(bench, "pipeline")


def rejected(bench: Bench) -> None:
    """checking each shader with a type error added at its end, against naga"""
    race(bench, "check", lambda shader: replace(shader, source=shader.source + "\nfn added() -> i32 { return true; }"))


def memory(bench: Bench) -> None:
    """peak heap and stack of one compilation, against naga"""
    jobs = ("compile", "naga-compile")
    compare(("wgslc KiB", "naga KiB"), ((s, [bench.kibibytes(s, job) for job in jobs]) for s in bench.accepted(*jobs)))


def override_flags(shader: Shader) -> list[str]:
    return [f"--override={name}={float(value)!r}" for name, value in shader.overrides.items()]


def size(bench: Bench) -> None:
    """SPIR-V bytes with names, summed over entry points, against the last column of a README.md beside the shader"""

    def figures(shader: Shader) -> list[float]:
        def run(*words: str) -> bytes:
            command = [bench.wgslc, *words, "-", *override_flags(shader)]
            return subprocess.run(command, input=shader.source.encode(), capture_output=True, check=True).stdout

        table = (shader.folder / "README.md").read_text()
        (recorded,) = re.findall(rf"^\| `{re.escape(shader.name)}` .*\| ([\d,]+) \|$", table, re.M)
        ours = sum(len(run("--entry", entry["name"])) for entry in json.loads(run("reflect"))["entry_points"])
        return [ours, int(recorded.replace(",", ""))]

    compare(("wgslc", "Tint"), ((shader, figures(shader)) for shader in bench.accepted("compile")))


def interfaces(bench: Bench) -> None:
    """microseconds from text to SPIR-V and to reflection, through the C++ and C APIs"""
    jobs = ("compile", "c-compile", "reflect", "c-reflect")
    row("shader", *jobs)
    for shader in bench.accepted("compile"):
        row(shader.name, *bench.microseconds(shader, *jobs))


def startup(bench: Bench) -> None:
    """a whole run of the command, against `true`"""
    row("shader", "true µs", "to a file", "to nowhere", "check")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shader.wgsl")
        for shader in bench.accepted("compile"):
            path.write_text(shader.source)
            words = [str(path), *override_flags(shader)]
            runs = ([bench.wgslc, *words], [bench.wgslc, *words, "-o", os.devnull], [bench.wgslc, "check", *words])
            true, *times = bench.hyperfine(200, ["true"], *runs)
            row(shader.name, true, *(f"{time / true:.2f}x" for time in times))


def cores(bench: Bench) -> None:
    """`wgslc check` on 10,000 files, copies of the given shaders, on one core and on two"""
    shaders = list(bench.accepted("compile"))
    first, second, *_ = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        for index in range(10000):
            Path(folder, f"{index}.wgsl").write_text(shaders[index % len(shaders)].source)
        command = [bench.wgslc, "check", folder]
        one, two = bench.hyperfine(
            1, *(["taskset", "-c", cpus, *command] for cpus in (f"{first}", f"{first},{second}"))
        )
    print(f"one core {one / 1e6:.2f} s, two cores {two / 1e6:.2f} s, {one / two:.2f}x")


def scaling(bench: Bench) -> None:
    """the growth in time, memory and instructions for generated shaders, from a tenth of --bytes to all of it"""

    def costs(shader: Shader) -> list[float]:
        with tempfile.NamedTemporaryFile("w", suffix=".wgsl") as file:
            file.write(shader.source)
            file.flush()
            command = bench.hyperfine(1, [bench.wgslc, file.name, "-o", os.devnull], may_fail=True)
        counts = [bench.kibibytes(shader, "compile"), bench.instructions(shader, "compile") - start_up]
        return [*command, *bench.microseconds(shader, "compile"), *counts]

    row("shape", "ms", "MiB", "command", "in process", "memory", "instr.")
    start_up = bench.instructions(Shader("empty", ""), "check")
    growths = []
    for shape in filter(lambda name: re.search(bench.only, name), SHAPES):
        shaders = [Shader(shape, generate(shape, size)) for size in (bench.size // 10, bench.size)]
        reason = bench.refusal(shaders[1], "compile")
        if reason.startswith("crashed"):
            sys.exit(f"{shape}: {reason}")
        small, large = map(costs, shaders)
        growths.append([after / before for before, after in zip(small, large, strict=True)])
        cells = [f"{growth:.1f}x" for growth in growths[-1]] + ([f" refused: {reason}"] if reason else [])
        row(shape, large[1] / 1000, large[2] / 1024, *cells)
    for name, pick in ("median", median), ("worst", max):
        row(name, "", "", *(f"{pick(column):.1f}x" for column in zip(*growths, strict=True)))


def dump(bench: Bench) -> None:
    """write NAME.wgslc.spv and NAME.naga.spv into --out, to time them on a GPU"""
    bench.out.mkdir(parents=True, exist_ok=True)
    for shader in bench.accepted("compile", "naga-compile"):
        for compiler, job in (("wgslc", "compile"), ("naga", "naga-compile")):
            path = bench.out / re.sub(r"[^\w.-]", "_", f"{shader.name}.{compiler}.spv")
            path.write_bytes(bench.measure("output", job, shader).stdout)
            print(path)


MODES = {
    mode.__name__.rstrip("_"): mode
    for mode in (compile_, check, pipeline, rejected, memory, size, interfaces, startup, cores, scaling, dump)
}


def override(text: str) -> tuple[str, float]:
    name, value = text.split("=")
    return name, float(json.loads(value))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="tools/dev bench",
        description=__doc__,
        epilog="modes:\n" + "\n".join(f"  {name:11} {mode.__doc__}" for name, mode in MODES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="a shader, a folder, or a corpus suite (.jsonl.xz)")
    add("--mode", choices=MODES, default="compile", metavar="MODE", help="what to measure")
    add("--override", type=override, action="append", default=[], metavar="NAME=VALUE", help="where it is declared")
    add("--seconds", type=float, default=0.1, help="to spend on each shader, over at least five rounds (0.1)")
    add("--bytes", type=int, default=500_000, help="for scaling: the size of the larger shader (500000)")
    add("--only", default="", metavar="REGEX", help="only the shaders or shapes whose name matches")
    add("--out", type=Path, default=Path(), metavar="DIR", help="for dump: where to write")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_intermixed_args()
    try:
        shaders = read_shaders(options.paths, dict(options.override), one_entry=options.mode == "pipeline")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    shaders = [shader for shader in shaders if re.search(options.only, shader.name)]
    if not shaders and options.mode != "scaling":
        parser.error("found no shader")
    MODES[options.mode](Bench(shaders, options.build, options.seconds, options.bytes, options.only, options.out))


if __name__ == "__main__":
    main()
