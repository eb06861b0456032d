"""On generated kernels, each witness is real and each suggested barrier legal. With no inputs, nothing is missed."""

import json
import os
import re
from collections import Counter
from pathlib import Path

from kernels import MODES, Generator, Printer
from plain_interpreter import Run, Touch

FIRST_SEED = int(os.environ.get("WGSLC_FIRST_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("WGSLC_SEEDS", "600")))

KINDS = {"read": "read", "writ": "write", "stor": "store", "upda": "update"}
RACE = re.compile(r"invocation (\d+) (\w{4}).* '(.+)' while invocation (\d+) may still be (\w{4})")
OVERRUN = re.compile(r"invocation (\d+) (\w{4}).* '(.+)', but")


def race_of(warning):
    invocation, verb, element, other, other_verb = RACE.match(warning["message"]).groups()
    earlier = Touch(element, KINDS[other_verb], int(other), warning["notes"][0]["line"])
    return earlier, Touch(element, KINDS[verb], int(invocation), warning["line"])


def is_real_overrun(warning, run):
    invocation, verb, element = OVERRUN.match(warning["message"]).groups()
    kinds = [KINDS[verb], "atomic load"]
    return any(Touch(element, kind, int(invocation), warning["line"]) in run.overruns for kind in kinds)


def check_all(wgslc):
    lines = wgslc("check", "--format=json", ".").out.splitlines()
    return {int(Path(report["file"]).stem): report for report in map(json.loads, lines)}


def test_generated_kernels(wgslc):
    generators = {seed: Generator(seed) for seed in SEEDS}
    kernels = {seed: generator.kernel() for seed, generator in generators.items()}
    printers = {seed: Printer(kernel) for seed, kernel in kernels.items()}
    for seed, printer in printers.items():
        Path(f"{seed}.wgsl").write_text("\n".join(printer.lines))

    seen = Counter()
    for seed, report in check_all(wgslc).items():
        kernel, printer, has_inputs = kernels[seed], printers[seed], generators[seed].has_inputs
        context = f"seed {seed}: {report}\n" + "\n".join(f"{n} {line}" for n, line in enumerate(printer.lines, 1))
        runs = [Run(kernel, printer.line_of, mode) for mode in (MODES if has_inputs else [0])]
        races = [item for item in report["diagnostics"] if item["code"] == "workgroup_race"]
        overruns = [item for item in report["diagnostics"] if item["code"] == "workgroup_index"]
        remedies = {
            race_of(race): note["line"] for race in races for note in race["notes"] if note["message"].startswith("put")
        }

        for warning in races:
            assert any(race_of(warning) in run.races for run in runs), context
        for warning in overruns:
            assert any(is_real_overrun(warning, run) for run in runs), context
        if not has_inputs:
            assert (bool(races), bool(overruns)) == (bool(runs[0].races), bool(runs[0].overruns)), context
            assert report["race_checks"][0]["followed_every_access"], context
            repaired = Run(kernel, printer.line_of, 0, remedies.values())
            if len(remedies) == len(races):
                assert not repaired.races, context

        for line in set(remedies.values()):
            printer.lines[line - 1] = "workgroupBarrier(); " + printer.lines[line - 1]
        Path(f"{seed}.wgsl").write_text("\n".join(printer.lines))
        seen.update(races=bool(races), overruns=bool(overruns), remedies=bool(remedies), clean=not races)

    assert all(report["ok"] for report in check_all(wgslc).values())
    assert min(seen.values()) > len(SEEDS) / 20, f"each outcome should be common: {seen}"
