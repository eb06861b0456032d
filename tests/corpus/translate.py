"""translate.py WGSLC: each accepted case goes through SPIRV-Cross to MSL and to HLSL, and is valid for Vulkan 1.0 and
with `--debug-source`.

The cases come on standard input as JSON Lines, with `id`, `code`, `entry`, and perhaps `expect` and `overrides`.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

VALIDATE = ["spirv-val", "-", "--target-env"]
ROUTES = {
    "MSL": (["--no-point-size"], ["spirv-cross", "-", "--msl", "--msl-version", "30000"]),
    "HLSL": (["--no-point-size"], ["spirv-cross", "-", "--hlsl", "--shader-model", "66", "--hlsl-enable-16bit-types"]),
    "Vulkan 1.0": (["--target-env=vulkan1.0"], [*VALIDATE, "vulkan1.0"]),
    "source debugging": (["--debug-source"], [*VALIDATE, "vulkan1.1"]),
}


def outcomes(case):
    words = [sys.argv[1], "-", "--max-workgroup-storage=1000000", "--entry", case["entry"]]
    words += [f"--override={name}={json.dumps(value)}" for name, value in case.get("overrides", {}).items()]
    for route, (options, consumer) in ROUTES.items():
        done = subprocess.run([*words, *options], input=case["code"].encode(), capture_output=True, check=False)
        if b"which Vulkan 1.0 does not have" in done.stderr:
            continue
        if done.returncode == 0:
            done = subprocess.run(consumer, input=done.stdout, capture_output=True, check=False)
        if done.returncode != 0:
            print(f"{case['id']}, for {route}: {done.stderr.decode()[:300]}")
        yield f"{'passed' if done.returncode == 0 else 'FAILED'} for {route}"


def main():
    cases = [case for case in map(json.loads, sys.stdin) if case.get("expect") != "reject" and "entry" in case]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = Counter(outcome for found in pool.map(lambda case: list(outcomes(case)), cases) for outcome in found)
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())))
    return cases and not any("FAILED" in outcome for outcome in counts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
