"""The checker's shortcuts give the verdict of the full uniformity analysis."""

import json
import os
from pathlib import Path

from full_analysis import is_uniform
from programs import Generator, program_text

FIRST_SEED = int(os.environ.get("WGSLC_FIRST_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("WGSLC_SEEDS", "2000")))


def test_random_control_flow(wgslc):
    expected = {}
    for seed in SEEDS:
        bodies = Generator(seed).program()
        Path(f"{seed}.wgsl").write_text(program_text(bodies))
        expected[f"{seed}.wgsl"] = is_uniform(bodies)
    assert 0.25 < sum(expected.values()) / len(SEEDS) < 0.75, "both verdicts should be common"

    reports = [json.loads(line) for line in wgslc("check", "--format=json", ".", status=1).out.splitlines()]
    assert len(reports) == len(SEEDS)
    for report in sorted(reports, key=lambda report: Path(report["file"]).stat().st_size):
        path = Path(report["file"])
        assert all("uniform" in item["message"] for item in report["diagnostics"]), report
        assert report["ok"] == expected[path.name], f"{path}:\n{path.read_text()}"
