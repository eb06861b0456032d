"""compare.py REFERENCE: the command that WGSLC names gives the exit status, messages and SPIR-V of another build.

The cases come on standard input as JSON Lines, with `id`, `code`, and perhaps `entry`, `overrides` and `flags`.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor


def outcome(command, case):
    words = [command, "-", *case.get("flags", [])]
    if "entry" in case:
        words += ["--entry", case["entry"]]
    for name, value in case.get("overrides", {}).items():
        words += ["--override", f"{name}={value}"]
    source = case["code"].encode(errors="surrogatepass")
    done = subprocess.run(words, input=source, capture_output=True, timeout=120, check=False)
    return done.returncode, done.stderr, done.stdout


def main():
    reference, other = sys.argv[1], os.environ["WGSLC"]
    cases = [json.loads(line) for line in sys.stdin]
    compiled = differing = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(lambda case: (case["id"], outcome(reference, case), outcome(other, case)), cases)
        for name, expected, found in outcomes:
            compiled += expected[0] == 0
            if found != expected:
                differing += 1
                print(f"{name}: {expected[:2]} and {found[:2]}, with {len(expected[2])} and {len(found[2])} bytes")
    print(f"{len(cases)} cases, of which {compiled} compile and {differing} differ")
    return compiled > 0 and differing == 0


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
