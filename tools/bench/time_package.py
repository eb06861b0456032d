"""Times the installed Python package as `measure` times the library. The requests are JSON on standard input."""

import json
import sys
import time
from statistics import median

import wgslc


def seconds(source: str, options: wgslc.Options) -> float:
    start = time.perf_counter()
    if not wgslc.compile(source, **options):
        sys.exit("a shader was refused")
    return time.perf_counter() - start


requests = json.load(sys.stdin)
rounds = [[seconds(*request) for request in requests] for _ in range(int(sys.argv[1]))]
print(json.dumps([median(times) for times in zip(*rounds, strict=True)]))
