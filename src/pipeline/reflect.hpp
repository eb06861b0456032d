// Describes a pipeline's interface. The Vulkan features are the emitter's to add.
#pragma once

#include "pipeline/pipeline.hpp"
#include "wgslc/reflection.hpp"

namespace wgslc {

BindingKind binding_kind(const Program& program, const Global& resource);

// The entry points are in the order of `pipeline.entries()`.
Reflection reflect(const Pipeline& pipeline, Diagnostics& diagnostics);

}  // namespace wgslc
