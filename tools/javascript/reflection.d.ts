// Reflection, as `wgslc reflect` prints it. tools/reflection_types.py writes this file.

export type Stage = "vertex" | "fragment" | "compute";
export type Access = "read" | "write" | "read_write";
export type ScalarType = "bool" | "i32" | "u32" | "f32" | "f16" | "u64" | "i64" | "AbstractInt" | "AbstractFloat";
export type TypeClass = "scalar" | "vector" | "matrix" | "atomic" | "array" | "structure" | "buffer" | "binding_array" | "opaque";
export type TextureDimension = "1d" | "2d" | "3d" | "cube";
export type BindingKind = "uniform_buffer" | "storage_buffer" | "sampler" | "comparison_sampler" | "sampled_texture" | "depth_texture" | "storage_texture" | "external_texture" | "acceleration_structure";

export interface TypeInfo {
  name: string;
  kind: TypeClass;
  scalar: ScalarType | null;
  rows: number;
  columns: number;
  element: number | null;
  count: number;
  stride: number;
  size: number;
  alignment: number;
  structure: number | null;
}

export interface TextureInfo {
  dimension: TextureDimension;
  arrayed: boolean;
  multisampled: boolean;
  sampled_type: ScalarType;
  format: string | null;
}

export interface BindingInfo {
  name: string;
  type: string;
  set: number;
  binding: number;
  kind: BindingKind;
  access: Access;
  min_size: number;
  texture: TextureInfo | null;
  descriptor_count: number;
  type_id: number;
}

export interface InterfaceInfo {
  name: string | null;
  type: string;
  builtin: string | null;
  location: number | null;
  blend_src: number | null;
  interpolation: string | null;
  sampling: string | null;
  type_id: number;
  vk_format: number | null;
  vk_format_name: string | null;
}

export interface WorkgroupVariableInfo {
  name: string;
  type: string;
  bytes: number | null;
  type_id: number;
}

export interface OverrideInfo {
  name: string;
  type: ScalarType;
  id: number | null;
  spec_id: number;
  has_default: boolean;
  value: number | boolean | null;
}

export interface PushConstantInfo {
  name: string;
  type: string;
  type_id: number;
}

export interface SamplingInfo {
  texture: string;
  sampler: string;
}

export interface EntryPointInfo {
  name: string;
  stage: Stage;
  workgroup_size: Array<number>;
  subgroup_size: number;
  workgroup_bytes: number;
  workgroup_variables: Array<WorkgroupVariableInfo>;
  bindings: Array<BindingInfo>;
  inputs: Array<InterfaceInfo>;
  outputs: Array<InterfaceInfo>;
  push_constant_size: number;
  overrides: Array<OverrideInfo>;
  vulkan_features: Array<string>;
  vulkan_extensions: Array<string>;
  push_constant: PushConstantInfo | null;
  samplings: Array<SamplingInfo>;
  allow_varying_subgroup_size: boolean;
  require_full_subgroups: boolean;
  depth_clamp: boolean;
}

export interface MemberInfo {
  name: string;
  type: string;
  offset: number;
  size: number;
  type_id: number;
}

export interface StructInfo {
  name: string;
  size: number;
  alignment: number;
  members: Array<MemberInfo>;
  host_shared: boolean;
}

export interface ConstantInfo {
  name: string;
  type: string;
  type_id: number;
  scalar: ScalarType | null;
  values: Array<number | boolean>;
}

export interface Reflection {
  entry_points: Array<EntryPointInfo>;
  structs: Array<StructInfo>;
  types: Array<TypeInfo>;
  unused_bindings: Array<BindingInfo>;
  constants: Array<ConstantInfo>;
}
