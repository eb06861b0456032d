"""Reflection, as `wgslc reflect` prints it. tools/reflection_types.py writes this file."""

# fmt: off
# ruff: noqa: E501
from typing import Literal, TypedDict

Stage = Literal["vertex", "fragment", "compute"]
Access = Literal["read", "write", "read_write"]
ScalarType = Literal["bool", "i32", "u32", "f32", "f16", "u64", "i64", "AbstractInt", "AbstractFloat"]
TypeClass = Literal["scalar", "vector", "matrix", "atomic", "array", "structure", "buffer", "binding_array", "opaque"]
TextureDimension = Literal["1d", "2d", "3d", "cube"]
BindingKind = Literal["uniform_buffer", "storage_buffer", "sampler", "comparison_sampler", "sampled_texture", "depth_texture", "storage_texture", "external_texture", "acceleration_structure"]


class TypeInfo(TypedDict):
    name: str
    kind: TypeClass
    scalar: ScalarType | None
    rows: int
    columns: int
    element: int | None
    count: int
    stride: int
    size: int
    alignment: int
    structure: int | None


class TextureInfo(TypedDict):
    dimension: TextureDimension
    arrayed: bool
    multisampled: bool
    sampled_type: ScalarType
    format: str | None


class BindingInfo(TypedDict):
    name: str
    type: str
    set: int
    binding: int
    kind: BindingKind
    access: Access
    min_size: int
    texture: TextureInfo | None
    descriptor_count: int
    type_id: int


class InterfaceInfo(TypedDict):
    name: str | None
    type: str
    builtin: str | None
    location: int | None
    blend_src: int | None
    interpolation: str | None
    sampling: str | None
    type_id: int
    vk_format: int | None
    vk_format_name: str | None


class WorkgroupVariableInfo(TypedDict):
    name: str
    type: str
    bytes: int | None
    type_id: int


class OverrideInfo(TypedDict):
    name: str
    type: ScalarType
    id: int | None
    spec_id: int
    has_default: bool
    value: float | None


class PushConstantInfo(TypedDict):
    name: str
    type: str
    type_id: int


class SamplingInfo(TypedDict):
    texture: str
    sampler: str


class EntryPointInfo(TypedDict):
    name: str
    stage: Stage
    workgroup_size: list[int]
    subgroup_size: int
    workgroup_bytes: int
    workgroup_variables: list[WorkgroupVariableInfo]
    bindings: list[BindingInfo]
    inputs: list[InterfaceInfo]
    outputs: list[InterfaceInfo]
    push_constant_size: int
    overrides: list[OverrideInfo]
    vulkan_features: list[str]
    vulkan_extensions: list[str]
    push_constant: PushConstantInfo | None
    samplings: list[SamplingInfo]
    allow_varying_subgroup_size: bool
    require_full_subgroups: bool
    depth_clamp: bool


class MemberInfo(TypedDict):
    name: str
    type: str
    offset: int
    size: int
    type_id: int


class StructInfo(TypedDict):
    name: str
    size: int
    alignment: int
    members: list[MemberInfo]
    host_shared: bool


class ConstantInfo(TypedDict):
    name: str
    type: str
    type_id: int
    scalar: ScalarType | None
    values: list[float]


class Reflection(TypedDict):
    entry_points: list[EntryPointInfo]
    structs: list[StructInfo]
    types: list[TypeInfo]
    unused_bindings: list[BindingInfo]
    constants: list[ConstantInfo]
