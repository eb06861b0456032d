"""Answers the requests of tests/platforms/compare.py with the installed Python package."""

import json
import sys

import wgslc

results = (wgslc.compile(request["source"], **request["options"]) for request in json.load(sys.stdin))
json.dump([(result.ok, result.text, list(memoryview(result.spirv).cast("I"))) for result in results], sys.stdout)
