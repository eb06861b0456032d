"""Writes first inputs for the fuzzers from JSON Lines files of cases: seed.py FOLDER SUITE.jsonl..."""

import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

LARGEST = 2500
FUNCTION = re.compile(r"\bfn (\w+)\(\)\s*(->)?")


def shader_of(case, letters):
    """The case with a header, and with an entry point so that it reaches the emitter."""
    code = re.sub(r"\s+", " ", re.sub(r"//.*", "", case["code"])).strip()
    if not re.search("@(compute|fragment|vertex)", code):
        calls = "".join(f"{'_ = ' if arrow else ''}{name}(); " for name, arrow in FUNCTION.findall(code))
        code += f" @compute @workgroup_size(1) fn entry() {{ {calls}}}"
    values = "".join(f" {name}={float(value):.17g}" for name, value in case.get("overrides", {}).items())
    return f"//{letters}{values}\n{code}\n"


def main(folder, suites):
    rng = random.Random(1)
    areas = defaultdict(list)
    for suite in suites:
        for line in suite.read_bytes().splitlines():
            case = json.loads(line)
            letters = "v" + "".join(letter for letter in "23sgnyblzea" if rng.random() < 0.2)
            if len(case["code"]) < 2 * LARGEST and len(shader := shader_of(case, letters)) <= LARGEST:
                area = re.split(r"[=#]|/[^/]*$", case["id"])[0]
                areas[suite, area, case.get("expect") == "reject"].append(shader)
    for target in ("source", "overrides", "c_api"):
        (folder / target).mkdir(parents=True, exist_ok=True)
    chosen = [
        shader
        for (_, _, rejected), shaders in areas.items()
        for shader in rng.sample(shaders, min(len(shaders), 1 if rejected else 4))
    ]
    for number, shader in enumerate(chosen):
        for target, wanted in (("source", True), ("overrides", "override " in shader), ("c_api", number % 8 == 0)):
            if wanted:
                (folder / target / f"seed-{number}").write_text(shader, errors="replace")
    print(f"{len(chosen)} seeds in {folder}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(path) for path in sys.argv[2:]])
