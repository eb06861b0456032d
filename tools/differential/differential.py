#!/usr/bin/env python3
"""Compares the verdicts of `wgslc check --module-only` with Tint's, and lists each kind of difference.

It needs Node.js and npm. The exit status is 1 if there is any difference.
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from random import Random

import constants
import control_flow
from compilers import Answer, ask_naga, ask_tint, ask_wgslc
from mutants import Tokens, mutate, tokenize
from native import mutate_native

ROOT = Path(__file__).resolve().parents[2]
BATCH = 4000


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="WGSL files, or suites in JSON Lines with `id` and `code`")
    parser.add_argument("--mutants", type=int, default=0, help="compare this many random changes of the valid shaders")
    parser.add_argument("--control-flow", type=int, default=0, help="compare this many random nests of statements")
    parser.add_argument("--constants", type=int, default=0, help="compare this many random const-expressions")
    parser.add_argument("--native", action="store_true", help="compare the native extensions, with naga or Tint")
    parser.add_argument("--measure", type=Path, default=ROOT / "build-bench/measure", help="the program that has naga")
    parser.add_argument("--max-bytes", type=int, default=sys.maxsize, help="leave longer shaders out")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--wgslc", type=Path, default=ROOT / "build/wgslc")
    parser.add_argument("--packages", type=Path, default=ROOT / "build-differential", help="where npm puts Tint")
    parser.add_argument("--save", type=Path, help="write the shortest shaders of each kind of difference here")
    arguments = parser.parse_args()
    if not arguments.paths and (arguments.mutants or arguments.control_flow + arguments.constants == 0):
        parser.error("give the shaders to compare or to change")
    return arguments


def read_areas(paths: list[Path], valid_only: bool, max_bytes: int) -> list[list[str]]:
    """The distinct shaders, grouped by the part of their id before the colon."""
    areas: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        text = path.read_text(encoding="utf-8")
        is_suite = path.suffix == ".jsonl"
        for case in map(json.loads, text.strip().split("\n")) if is_suite else [{"id": str(path), "code": text}]:
            if len(case["code"].encode()) <= max_bytes and not (valid_only and case.get("expect") == "reject"):
                areas[case["id"].partition(":")[0]].add(case["code"])
    return [sorted(sources) for sources in areas.values()]


def distinct_mutants(
    areas: list[list[str]], count: int, random: Random, change: Callable[[Tokens, Random], str]
) -> Iterator[str]:
    """Gives fewer than `count` if the shaders are too few to yield them."""
    tokens_of = cache(tokenize)
    seen: set[int] = set()
    for _ in range(10 * count if areas else 0):
        # Choosing the area first keeps the large ones from crowding out the rest.
        tokens = tokens_of(random.choice(random.choice(areas)))
        if tokens and hash(mutant := change(tokens, random)) not in seen:
            seen.add(hash(mutant))
            yield mutant
        if len(seen) == count:
            return


def shaders(arguments: argparse.Namespace) -> Iterator[str]:
    random = Random(arguments.seed)
    areas = read_areas(arguments.paths, arguments.mutants > 0, arguments.max_bytes)
    change = mutate_native if arguments.native else mutate
    yield from distinct_mutants(areas, arguments.mutants, random, change) if arguments.mutants else chain(*areas)
    for _ in range(arguments.control_flow):
        yield control_flow.Writer(random).module()
    for _ in range(arguments.constants):
        yield constants.random_module(random)


def ask_both(arguments: argparse.Namespace, sources: list[str]) -> tuple[list[Answer], list[Answer]]:
    if not arguments.native:
        return ask_wgslc(arguments.wgslc, sources), ask_tint(arguments.packages, sources)
    # Only Tint has subgroup matrices, and only naga has the rest. naga gives no warnings, so none counts.
    for_tint = [source for source in sources if "subgroup_matrix" in source]
    tints = dict(zip(for_tint, ask_tint(arguments.packages, for_tint), strict=True))
    theirs = [tints.get(source) or ask_naga(arguments.measure, source) for source in sources]
    ours = ask_wgslc(arguments.wgslc, sources, ["--native"])
    return without_warnings(ours), without_warnings(theirs)


def without_warnings(answers: list[Answer]) -> list[Answer]:
    return [Answer("accept") if answer.verdict == "warn" else answer for answer in answers]


def kind_of(ours: Answer, theirs: Answer) -> str:
    """Leaves out the names and numbers that vary between shaders with one cause."""
    reasons = (re.sub(r"'[^']*'|\(.*\)|-?\d[\d.e+]*", "_", answer.reason) for answer in (ours, theirs))
    return "wgslc: {2} {0} | other: {3} {1}".format(*reasons, ours.verdict, theirs.verdict)


def main() -> int:
    arguments = parse_arguments()
    agreed: Counter[str] = Counter()
    differences: dict[str, list[str]] = defaultdict(list)
    stream = shaders(arguments)
    while batch := list(islice(stream, BATCH)):
        for source, ours, theirs in zip(batch, *ask_both(arguments, batch), strict=True):
            if ours.verdict == theirs.verdict:
                agreed[ours.verdict] += 1
            else:
                differences[kind_of(ours, theirs)].append(f"{source}\n// wgslc: {ours}\n// other: {theirs}\n")

    for number, (kind, sources) in enumerate(sorted(differences.items(), key=lambda item: -len(item[1])), 1):
        print(f"kind {number}, {len(sources)} shaders: {kind}")
        if arguments.save:
            arguments.save.mkdir(parents=True, exist_ok=True)
            for rank, source in enumerate(sorted(sources, key=len)[:20], 1):
                (arguments.save / f"{number}-{rank}.wgsl").write_text(source, encoding="utf-8")
    different = sum(map(len, differences.values()))
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in sorted(agreed.items()))
    print(f"{agreed.total() + different} shaders: {agreed.total()} agree ({verdicts}), {different} differ")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
