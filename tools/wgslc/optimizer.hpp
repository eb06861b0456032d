// What `-O` does.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wgslc/options.hpp"

namespace wgslc::command {

struct Optimized {
  std::vector<uint32_t> words;
  std::string obstacle;  ///< Unless it is empty, the words are the input's, and this says why.
};

/// Gives a valid module that computes what the input does. It keeps the input's bindings, stage interfaces and
/// specialization constants, so that reflection still describes it.
Optimized optimize(std::span<const uint32_t> words, TargetEnv target);

}  // namespace wgslc::command
