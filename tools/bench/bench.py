"""Measures wgslc, beside naga where naga does the same job. Run it as `tools/dev bench`."""

import argparse
import contextlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median

from projects import read_projects
from shaders import Shader, read_shaders
from shapes import SHAPES, generate


def frame(shader: Shader) -> bytes:
    """As `measure` reads it."""
    text = shader.source.encode()
    values = [f"{name} {float(value)!r}" for name, value in shader.overrides.items()]
    return " ".join([str(len(text)), shader.entry or "*", *values]).encode() + b"\n" + text


@dataclass
class Bench:
    shaders: list[Shader]
    build: Path
    seconds: float
    runs: int
    size: int
    only: str
    out: Path

    @property
    def wgslc(self) -> str:
        return str(self.build / "wgslc")

    def measure(
        self, action: str, jobs: str, *shaders: Shader, under: Sequence[str] = ()
    ) -> subprocess.CompletedProcess[bytes]:
        command = [*under, str(self.build / "measure"), action, jobs]
        framed = b"".join(map(frame, shaders))
        return subprocess.run(command, input=framed, capture_output=True, check=action != "output")

    def microseconds(self, shaders: Sequence[Shader], *jobs: str) -> list[list[float]]:
        """For each shader, each job's median over the rounds of one process."""
        lines = self.measure(str(self.seconds), ",".join(jobs), *shaders).stdout.splitlines()
        return [[float(word) * 1e6 for word in line.split()] for line in lines]

    def kibibytes(self, shader: Shader, job: str) -> float:
        return max(int(self.measure("memory", job, shader).stdout) / 1024, 4)  # It is counted in pages.

    def instructions(self, shader: Shader, job: str) -> int:
        """In one run of the job, and in reading the shader. Unlike time, it does not depend on caches or on load."""
        counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={os.devnull}"]
        log = self.measure("output", job, shader, under=counter).stderr.decode(errors="replace")
        return int(re.findall(r"refs: +([\d,]+)", log)[0].replace(",", ""))

    def refusal(self, shader: Shader, job: str) -> str:
        done = self.measure("output", job, shader)
        if done.returncode == 0:
            return ""
        reason = " ".join((done.stdout + done.stderr).decode(errors="replace").split())[:120]
        return reason if done.returncode == 1 else f"crashed {reason}"

    def accepted(self, *jobs: str) -> list[Shader]:
        """The shaders that all the jobs accept. Names the others."""
        shaders = []
        for shader in self.shaders:
            reasons = {job: reason for job in jobs if (reason := self.refusal(shader, job))}
            for job, reason in reasons.items():
                print(f"{'naga' if job.startswith('naga') else 'wgslc'} refuses {shader.name}: {reason}")
            if not reasons:
                shaders.append(shader)
        if not shaders:
            sys.exit("no shader could be measured")
        return shaders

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


def spread(ratios: Sequence[float]) -> str:
    middle = f"{median(ratios):.1f}x"
    return middle if len(ratios) == 1 else f"{middle} ({min(ratios):.1f} to {max(ratios):.1f} over {len(ratios)} runs)"


def compare(headings: tuple[str, str], shaders: list[Shader], *runs: list[list[float]]) -> None:
    """Each run has our figure and the peer's for each shader. A ratio above 1 is in our favour."""
    row("shader", "bytes", *headings, "ratio")
    large = []
    for shader, *pairs in zip(shaders, *runs, strict=True):
        ours, theirs = (median(column) for column in zip(*pairs, strict=True))
        ratios = [peer / own for own, peer in pairs]
        size = len((shader.linked or shader.source).encode())
        row(shader.name, size, ours, theirs, f"{median(ratios):.2f}x")
        if size > 1000:
            large.append((median(ratios), shader.name, ratios))
    means = [geometric_mean(peer / own for own, peer in run) for run in runs]
    print(f"geometric mean of {len(shaders)}: {spread(means)}")
    if large:
        _, name, ratios = min(large)
        print(f"worst above 1 KB: {spread(ratios)}, {name}")


def race(bench: Bench, job: str, change: Callable[[Shader], Shader] = lambda shader: shader) -> None:
    jobs = (job, f"naga-{job}")
    shaders = [change(shader) for shader in bench.accepted(*jobs)]
    compare(("wgslc µs", "naga µs"), shaders, *(bench.microseconds(shaders, *jobs) for _ in range(bench.runs)))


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


def wesl(bench: Bench) -> None:
    """the WESL cases of a suite of projects, from files in memory to SPIR-V, against the wesl crate and then naga"""
    race(bench, "wesl")


def wesl_bare(bench: Bench) -> None:
    """the same, with the linker's own validation and its source map turned off"""
    race(bench, "wesl-bare")


def wesl_kept(bench: Bench) -> None:
    """as wesl, but with a `Project` that has parsed the files before, as for each variant after an engine's first"""
    race(bench, "wesl-kept")


def rejected(bench: Bench) -> None:
    """checking each shader with a type error added at its end, against naga"""
    race(bench, "check", lambda shader: replace(shader, source=shader.source + "\nfn added() -> i32 { return true; }"))


def memory(bench: Bench) -> None:
    """peak heap and stack of one compilation, against naga"""
    jobs = ("compile", "naga-compile")
    shaders = bench.accepted(*jobs)
    compare(("wgslc KiB", "naga KiB"), shaders, [[bench.kibibytes(shader, job) for job in jobs] for shader in shaders])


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

    shaders = bench.accepted("compile")
    compare(("wgslc", "Tint"), shaders, [figures(shader) for shader in shaders])


def interfaces(bench: Bench) -> None:
    """microseconds from text to SPIR-V and to reflection, through the C++ and C APIs"""
    jobs = ("compile", "c-compile", "reflect", "c-reflect")
    shaders = bench.accepted("compile")
    row("shader", *jobs)
    for shader, times in zip(shaders, bench.microseconds(shaders, *jobs), strict=True):
        row(shader.name, *times)


def packages(bench: Bench) -> None:
    """text to SPIR-V through the Python and npm packages, as multiples of the C++ API's time"""
    shaders = bench.accepted("compile")
    requests = [
        (each.source, {"entry_point": each.entry, "overrides": each.overrides, "debug_info": "none"})
        for each in shaders
    ]
    installed, timer, rounds = bench.build / "packages", Path(__file__).with_name("time_package"), "21"
    commands = {
        "Python": [f"{installed}/bin/python", f"{timer}.py", rounds],
        "Node": ["node", f"{timer}.mjs", rounds, f"{installed}/node_modules/wgslc/index.js"],
    }
    means: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(bench.runs):
        native = [microseconds / 1e6 for (microseconds,) in bench.microseconds(shaders, "compile")]
        for name, command in commands.items():
            times = json.loads(subprocess.check_output(command, input=json.dumps(requests).encode()))
            means[name].append(geometric_mean(time / own for time, own in zip(times, native, strict=True)))
    for name, ratios in means.items():
        print(f"{name}, geometric mean of {len(shaders)}: {spread(ratios)}")


def races(bench: Bench) -> None:
    """`check_pipeline`, with its search for races, on each shader's entry points, or on a suite's first for it"""
    bench.shaders = [shader for shader in bench.shaders if re.search(r"var\s*<\s*workgroup", shader.source)]
    entries = []
    for shader in bench.accepted("races"):
        if shader.entry:
            entries.append(shader)
        else:
            command = [bench.wgslc, "check", "--format=json", "-", *override_flags(shader)]
            report = subprocess.run(command, input=shader.source.encode(), capture_output=True, check=False).stdout
            checks = json.loads(report).get("race_checks", [])
            entries += [replace(shader, entry=check["entry_point"]) for check in checks]
    times = [microseconds / 1000 for (microseconds,) in bench.microseconds(entries, "races")]
    row("the slowest", "ms")
    for time, name in sorted(zip(times, (shader.name for shader in entries), strict=True))[-10:]:
        row(name, time)
    print(f"{len(times)} entry points: median {median(times):.2f} ms, worst {max(times):.0f} ms")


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


def features(bench: Bench) -> None:
    """whole runs of each form of the command on WESL and preprocessed projects: median and worst milliseconds"""
    variants = [f"--vary=UNUSED_{number}" for number in range(4)]
    forms = {"compile": ["-o", os.devnull], "reflect": ["reflect"], "link": ["link"], "check": ["check"]}
    row("sources", "cases", *forms, "--vary x4")
    for option in "--package", "--preprocess":
        times = []
        for shader in (shader for shader in bench.shaders if option in shader.arguments):
            commands = [[bench.wgslc, *words, *shader.arguments] for words in [*forms.values(), ["check", *variants]]]
            with contextlib.chdir(shader.folder):
                times.append(bench.hyperfine(1, *commands))
        cells = (f"{median(column) / 1000:.1f}, {max(column) / 1000:.1f}" for column in zip(*times, strict=True))
        row(option, len(times), *cells)


def cores(bench: Bench) -> None:
    """`wgslc check` on 10,000 files, copies of the given shaders, on one core and on two"""
    shaders = bench.accepted("compile")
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
        return [*command, *bench.microseconds([shader], "compile")[0], *counts]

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
    """write naga's output for each shader as NAME.naga.spv in --out"""
    bench.out.mkdir(parents=True, exist_ok=True)
    for shader in bench.accepted("naga-compile"):
        path = bench.out / re.sub(r"[^\w.-]", "_", f"{shader.name}.naga.spv")
        path.write_bytes(bench.measure("output", "naga-compile", shader).stdout)


MODES = {
    mode.__name__.rstrip("_"): mode
    for mode in (
        compile_,
        check,
        pipeline,
        wesl,
        wesl_bare,
        wesl_kept,
        rejected,
        memory,
        size,
        interfaces,
        packages,
        races,
        startup,
        features,
        cores,
        scaling,
        dump,
    )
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
    add("--seconds", type=float, default=1, help="to spend on each run, which has at least five rounds (1)")
    add("--runs", type=int, default=5, help="of each race against naga, each in a process of its own (5)")
    add("--bytes", type=int, default=500_000, help="for scaling: the size of the larger shader (500000)")
    add("--only", default="", metavar="REGEX", help="only the shaders or shapes whose name matches")
    add("--out", type=Path, default=Path(), metavar="DIR", help="for dump: where to write")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_intermixed_args()
    try:
        if options.mode in ("wesl", "wesl_bare", "wesl_kept", "features"):
            cases = [case for suite in options.paths for case in read_projects(suite, options.build / "projects")]
            shaders = [case for case in cases if case.source or options.mode == "features"]
        else:
            one_entry = options.mode in ("pipeline", "races", "dump")
            shaders = read_shaders(options.paths, dict(options.override), one_entry)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    shaders = [shader for shader in shaders if re.search(options.only, shader.name)]
    if not shaders and options.mode != "scaling":
        parser.error("found no shader")
    bench = Bench(shaders, options.build, options.seconds, options.runs, options.bytes, options.only, options.out)
    MODES[options.mode](bench)


if __name__ == "__main__":
    main()
