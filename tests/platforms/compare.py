"""Another build gives the verdicts, messages and SPIR-V bytes of the reference.

The cases come on standard input as JSON Lines. Each has an `id`, and perhaps `entry`, `overrides` and `flags`. It has
`code`, or else it is a `root` with the options `sources`, in a `folder` of the archive of projects.
"""

import argparse
import json
import os
import re
import struct
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path


def words_of(case):
    words = [case.get("root", "-"), *case.get("sources", []), *case.get("flags", [])]
    if "entry" in case:
        words += ["--entry", case["entry"]]
    for name, value in case.get("overrides", {}).items():
        words += ["--override", f"{name}={json.dumps(value)}"]
    return words


def run(command, case, *more):
    source = case["code"].encode(errors="surrogatepass")
    words = [command, *words_of(case), *more]
    return subprocess.run(words, input=source, cwd=case.get("folder"), capture_output=True, timeout=120, check=False)


def through_command(command, case):
    done = run(command, case, "-o", "-")
    if done.returncode == 127:  # Wine's own loader fails now and then, as it exits. wgslc has no such status.
        done = run(command, case, "-o", "-")
    return done.returncode, done.stderr.decode(), done.stdout


def request_for(reference, case):
    """The call of a package's `compile` that does what the command does."""
    words = words_of(case)

    def listed(option):
        return [word for before, word in pairwise(words) if before == option]

    def named(option, read):
        parts = (word.partition("=") for word in listed(option))
        return {name: read(value) if has_value else True for name, has_value, value in parts}

    options = {
        "name": case.get("root", "<stdin>"),
        "entry_point": case.get("entry"),
        "overrides": named("--override", json.loads),
        "defines": named("-D", str),
        "packages": named("--package", str),
        "include_folders": listed("-I"),
        "with_files": listed("--with"),
        "max_workgroup_storage": next(map(int, listed("--max-workgroup-storage")), None),
        "wesl": "--wesl" in words,
        "preprocess": "--preprocess" in words,
    }
    if "root" not in case:
        return {"source": case["code"], "options": options}
    rule = run(reference, case, "-o", os.devnull, "--depfile", "-").stdout.decode().split("\n\n")[0]
    files = {name: Path(case["folder"], name).read_bytes().decode() for name in rule.strip().split(" \\\n  ")[1:]}
    return {"source": files.pop(case["root"]), "options": options | {"files": files}}


def through_package(runner, requests):
    results = json.loads(subprocess.check_output(runner, input=json.dumps(requests).encode(), timeout=900))
    return [(0 if ok else 1, text, struct.pack(f"<{len(words)}I", *words)) for ok, text, words in results]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=os.path.abspath)
    parser.add_argument("projects", type=os.path.abspath)
    parser.add_argument(
        "runner",
        nargs=argparse.REMAINDER,
        help="answers requests with a package, in place of the command that WGSLC names",
    )
    options = parser.parse_args()
    cases = [json.loads(line) for line in sys.stdin]

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        with tarfile.open(options.projects) as archive:
            archive.extractall(scratch)
        cases = [case | {"folder": Path(scratch, case["folder"])} if "root" in case else case for case in cases]
        expected = list(pool.map(lambda case: through_command(options.reference, case), cases))
        if options.runner:
            # The command adds notes that name its own options.
            expected = [(status, re.sub(r".*: note: '--.*\n", "", text), spirv) for status, text, spirv in expected]
            found = through_package(
                options.runner, list(pool.map(lambda case: request_for(options.reference, case), cases))
            )
        else:
            found = list(pool.map(lambda case: through_command(os.environ["WGSLC"], case), cases))

    differing = [
        (case["id"], ours, theirs) for case, ours, theirs in zip(cases, expected, found, strict=True) if ours != theirs
    ]
    for name, ours, theirs in differing[:20]:
        print(f"{name}: {ours[:2]} and {theirs[:2]}, with {len(ours[2])} and {len(theirs[2])} bytes")
    compiled = sum(status == 0 for status, *_ in expected)
    print(f"{len(cases)} cases, of which {compiled} compile and {len(differing)} differ")
    return compiled > 0 and not differing


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
