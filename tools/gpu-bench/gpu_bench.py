"""Measures the code that wgslc emits, beside naga's, Dawn's and its own with no guards: `tools/dev gpu-bench`."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from statistics import geometric_mean, median

from kernels import SETS, Kernel
from prepare import ROOT, prepare
from timing import time_kernel, variants

Row = Mapping[str, float]  # By variant. wgslc's is a figure of its own, and the others are shares of it.


def table(title: str, rows: Mapping[str, Row]) -> None:
    """In Markdown. A column's mean is over the kernels that have it."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    means = {c: geometric_mean(row[c] for row in rows.values() if c in row) for c in columns if c != "spread"}

    def cell(row: Row, column: str) -> str:
        return format(row[column], {"wgslc": ",.1f", "spread": ".1%"}.get(column, ".3f")) if column in row else ""

    print(f"\n| {title:32} |" + "".join(f" {column:>8} |" for column in columns))
    print("|---|" + "--:|" * len(columns))
    for name, row in {**rows, "Geometric mean": means}.items():
        print(f"| {name:32} |" + "".join(f" {cell(row, column):>8} |" for column in columns), flush=True)


def shares(figures: Row) -> Row:
    return {variant: figure / (1 if variant == "wgslc" else figures["wgslc"]) for variant, figure in figures.items()}


def report_times(title: str, kernels: list[Kernel], options: argparse.Namespace) -> list[str]:
    """Returns the faults."""
    times: dict[str, Row] = {}
    creations: dict[str, Row] = {}
    faults = []
    device = ""
    for kernel in kernels:
        timer = options.build / "gpu-timer"
        timings = time_kernel(kernel, options.folder, timer, options.robust, options.runs, options.rounds)
        faults += [f"{kernel.name}: {fault}" for fault in timings.faults]
        if timings.runs:
            device = timings.device
            shown = [variant for variant in timings.runs if variant != "again"]
            times[kernel.name] = {variant: timings.ratio(variant, "wgslc") for variant in shown} | {
                "wgslc": median(timings.runs["wgslc"]) * 1e6,
                "spread": timings.spread(),
            }
            creations[kernel.name] = shares({variant: median(timings.creations[variant]) * 1e3 for variant in shown})
    print(f"\n{device}, with robust access {'on' if options.robust else 'off'}")
    table(f"{title}: µs to run", times)
    table(f"{title}: ms to create", creations)
    return faults


def report_instructions(title: str, kernels: list[Kernel], options: argparse.Namespace) -> None:
    rows = {}
    for kernel in kernels:
        modules = variants(kernel, options.folder)
        lines = subprocess.check_output([options.build / "amd-stats", *modules.values()]).splitlines()
        counts = [json.loads(line)["statistics"]["Instructions"] for line in lines]
        rows[kernel.name] = shares(dict(zip(modules, counts, strict=True)))
    table(f"{title}: AMD instructions", rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev gpu-bench", description=__doc__)
    add = parser.add_argument
    add("step", choices=["prepare", "time", "amd"], help="write the modules, time them, or count their instructions")
    add("folder", type=Path, help="where the modules are")
    add("--set", choices=SETS, action="append", help="the kernels to take (all sets)")
    add("--only", default="", metavar="REGEX", help="only the kernels whose name matches")
    add("--shared", type=Path, default=ROOT.parent / "shared", help="where the corpus and the kernels are (../shared)")
    add("--robust", action="store_true", help="enable robust access, and time the options that rely on it too")
    add("--runs", type=int, default=3, help="processes for each kernel (3)")
    add("--rounds", type=int, default=31, help="interleaved dispatches of each module in a process (31)")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    faults = []
    for title in options.set or SETS:
        kernels = [kernel for kernel in SETS[title] if re.search(options.only, kernel.name)]
        if options.step == "amd":  # The GPU that it compiles for has no subgroup matrices.
            kernels = [kernel for kernel in kernels if not kernel.native]
        if kernels and options.step == "prepare":
            prepare(kernels, options.shared, options.folder, options.build)
        elif kernels and options.step == "amd":
            report_instructions(title, kernels, options)
        elif kernels:
            faults += report_times(title, kernels, options)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
