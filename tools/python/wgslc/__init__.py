"""A WGSL to SPIR-V compiler.

A faulty shader gives a result that is not `ok`, and a faulty option raises ValueError. Other threads run during a call.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack

from . import _core
from .reflection import Reflection

__all__ = [
    "Compiled",
    "Diagnostic",
    "Linked",
    "Note",
    "Options",
    "Reflected",
    "Reflection",
    "Result",
    "check",
    "compile",
    "link",
    "reflect",
]
__version__ = _core.version


class Options(TypedDict, total=False):
    """Those without a comment are as in the C++ API."""

    name: str  # The source's file name, for messages and imports. The default is `shader.wgsl`.
    files: Mapping[str, str]  # The texts that it may import or include, by name.
    with_files: Sequence[str]  # Those of the files that are joined to it.
    wesl: bool
    packages: Mapping[str, str]
    preprocess: bool
    include_folders: Sequence[str]
    defines: Mapping[str, bool | float | str]  # True gives a name no value.
    disabled_features: Sequence[str]
    native: bool
    auto_bind: bool
    module_only: bool  # In `check` and `link`, leave out everything about pipelines.
    entry_point: str
    overrides: Mapping[str, bool | float]
    max_workgroup_storage: int
    webgpu_limits: bool
    find_races: bool
    pair_stages: bool
    target: Literal["vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4"]
    spec_constants: bool
    binding_remaps: Sequence[tuple[int, int, int, int]]  # Each is a group, a binding, a new set and a new binding.
    debug_info: Literal["none", "names", "full", "source"]
    flip_y: bool
    point_size: bool
    mobile: bool
    robust_buffers: bool
    robust_images: bool
    bounds_checks: bool
    bound_loops: bool
    zero_workgroup_memory: bool


@dataclass(frozen=True)
class Note:
    """Lines and columns start at 1, and columns count code points. Line 0 is no particular place."""

    message: str
    file: str
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Diagnostic(Note):
    severity: Literal["error", "warning", "info"]
    code: str  # Messages may change between versions, and codes do not.
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Result:
    """It is true if it has no errors."""

    ok: bool
    diagnostics: tuple[Diagnostic, ...]
    text: str  # The diagnostics as the command shows them.

    def __bool__(self) -> bool:
        return self.ok


@dataclass(frozen=True)
class Compiled(Result):
    spirv: bytes  # Empty unless `ok`, as are the fields of the next two.


@dataclass(frozen=True)
class Reflected(Result):
    reflection: Reflection


@dataclass(frozen=True)
class Linked(Result):
    wgsl: str


def _with_objects(result: dict[str, Any]) -> dict[str, Any]:
    for diagnostic in result["diagnostics"]:
        diagnostic["notes"] = tuple(Note(**note) for note in diagnostic["notes"])
    result["diagnostics"] = tuple(Diagnostic(**diagnostic) for diagnostic in result["diagnostics"])
    return result


def check(source: str, **options: Unpack[Options]) -> Result:
    """Checks a shader and its pipelines, and looks for races in workgroup memory."""
    return Result(**_with_objects(_core.check(source, options)))


def compile(source: str, **options: Unpack[Options]) -> Compiled:
    """Writes one SPIR-V module with the selected entry points."""
    return Compiled(**_with_objects(_core.compile(source, options)))


def reflect(source: str, **options: Unpack[Options]) -> Reflected:
    """Describes what `compile` writes for the same options."""
    return Reflected(**_with_objects(_core.reflect(source, options)))


def link(source: str, **options: Unpack[Options]) -> Linked:
    """Checks a shader of many files, and writes it as one file of plain WGSL."""
    return Linked(**_with_objects(_core.link(source, options)))
