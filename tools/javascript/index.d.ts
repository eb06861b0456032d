// A WGSL to SPIR-V compiler. A faulty shader gives a result that is not `ok`, and a faulty option throws a TypeError.
import type { Reflection } from "./reflection.js";

export type * from "./reflection.js";

/** Those without a comment are as in the C++ API. */
export interface Options {
  /** The source's file name, for messages and imports. The default is `shader.wgsl`. */
  name?: string;
  /** The texts that it may import or include, by name. */
  files?: Record<string, string>;
  /** Those of the files that are joined to it. */
  with_files?: readonly string[];
  wesl?: boolean;
  packages?: Record<string, string>;
  preprocess?: boolean;
  include_folders?: readonly string[];
  /** True gives a name no value. */
  defines?: Record<string, boolean | number | string>;
  disabled_features?: readonly string[];
  native?: boolean;
  auto_bind?: boolean;
  /** In `check` and `link`, leave out everything about pipelines. */
  module_only?: boolean;
  entry_point?: string;
  overrides?: Record<string, boolean | number>;
  max_workgroup_storage?: number;
  webgpu_limits?: boolean;
  find_races?: boolean;
  pair_stages?: boolean;
  target?: "vulkan1.0" | "vulkan1.1" | "vulkan1.2" | "vulkan1.3" | "vulkan1.4";
  spec_constants?: boolean;
  /** Each is a group, a binding, a new set and a new binding. */
  binding_remaps?: ReadonlyArray<readonly [number, number, number, number]>;
  debug_info?: "none" | "names" | "full" | "source";
  flip_y?: boolean;
  point_size?: boolean;
  mobile?: boolean;
  robust_buffers?: boolean;
  robust_images?: boolean;
  bounds_checks?: boolean;
  bound_loops?: boolean;
  zero_workgroup_memory?: boolean;
}

/** Lines and columns start at 1, and columns count code points. Line 0 is no particular place. */
export interface Note {
  message: string;
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Diagnostic extends Note {
  severity: "error" | "warning" | "info";
  /** Messages may change between versions, and codes do not. */
  code: string;
  notes: Note[];
}

/** What else a call gives is empty unless it is `ok`. */
export interface Result {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The diagnostics as the command shows them. */
  text: string;
}

export const version: string;

/** Checks a shader and its pipelines, and looks for races in workgroup memory. */
export function check(source: string, options?: Options): Result;

/** Writes one SPIR-V module with the selected entry points. */
export function compile(source: string, options?: Options): Result & { spirv: Uint32Array };

/** Describes what `compile` writes for the same options. */
export function reflect(source: string, options?: Options): Result & { reflection: Reflection };

/** Checks a shader of many files, and writes it as one file of plain WGSL. */
export function link(source: string, options?: Options): Result & { wgsl: string };
