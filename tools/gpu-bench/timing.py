"""Times the modules in a prepared folder, and checks that they all compute the same."""

import json
import os
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from kernels import Kernel

ROBUST_FEATURES = ["robustBufferAccess2", "robustImageAccess"]
DAWN_FEATURES = ["vulkanMemoryModel", "vulkanMemoryModelDeviceScope", "shaderZeroInitializeWorkgroupMemory"]
NO_SHADER_CACHE = {"__GL_SHADER_DISK_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true"}
# The share of written words that may differ, as where a float is rounded to a texel, or decides a branch.
STRAY_WORDS = 0.001


@dataclass
class Timings:
    """Seconds, by variant and then by run."""

    runs: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    creations: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    device: str = ""
    faults: list[str] = field(default_factory=list)

    def ratio(self, variant: str, base: str) -> float:
        return median(one / other for one, other in zip(self.runs[variant], self.runs[base], strict=True))

    def spread(self) -> float:
        """The most that the same module's two times were apart in any run."""
        return max(abs(one / other - 1) for one, other in zip(self.runs["again"], self.runs["wgslc"], strict=True))


def variants(kernel: Kernel, folder: Path) -> dict[str, Path]:
    """Each NAME.VARIANT.spv, with wgslc's own first. So a module that is added to the folder gets a column."""
    found = {path.suffixes[-2][1:]: path for path in sorted(folder.glob(f"{kernel.name}.*.spv"))}
    return {"wgslc": found["wgslc"]} | found


def time_kernel(kernel: Kernel, folder: Path, timer: Path, robust: bool, runs: int, rounds: int) -> Timings:
    """`robust` says whether the device has robust access enabled. Each run is a process of its own."""
    modules = variants(kernel, folder)
    if not robust:
        del modules["robust"], modules["images"]
    # The first pipeline pays for waking the driver's compiler, so the copy goes first.
    modules = {"again": modules["wgslc"]} | modules
    plan = json.loads((folder / f"{kernel.name}.json").read_text())
    plan |= {"modules": [str(path) for path in modules.values()], "rounds": rounds}
    plan["features"] = (DAWN_FEATURES if "dawn" in modules else []) + (ROBUST_FEATURES if robust else [])
    timings = Timings()
    for run in range(runs):
        request = json.dumps(plan | {"seed": run, "compare": run == 0})
        done = subprocess.run([timer], input=request, text=True, capture_output=True, env=os.environ | NO_SHADER_CACHE)
        if done.returncode != 0:
            return Timings(faults=[done.stderr.strip() or f"the timer ended with status {done.returncode}"])
        result = json.loads(done.stdout)
        timings.device = result["device"]
        if result.get("written_words") == 0:
            timings.faults.append("it writes nothing")
        for variant, module in zip(modules, result["modules"], strict=True):
            timings.runs[variant].append(module["run"])
            timings.creations[variant].append(module["creation"])
            differs = module.get("differing_words", 0) > STRAY_WORDS * result.get("written_words", 0)
            if differs and not (variant == "bare" and kernel.needs_zeroing):
                timings.faults.append(f"{variant} differs from wgslc in {module['differing_words']} words")
    return timings
