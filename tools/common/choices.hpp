// How the command and the packages spell the options that are enumerations.
#pragma once

#include <string_view>
#include <utility>

#include "wgslc/options.hpp"

namespace wgslc::tools {

template <typename Enum>
using Named = std::pair<std::string_view, Enum>;

inline constexpr Named<TargetEnv> kTargetNames[] = {{"vulkan1.0", TargetEnv::vulkan1_0},
                                                    {"vulkan1.1", TargetEnv::vulkan1_1},
                                                    {"vulkan1.2", TargetEnv::vulkan1_2},
                                                    {"vulkan1.3", TargetEnv::vulkan1_3},
                                                    {"vulkan1.4", TargetEnv::vulkan1_4}};

inline constexpr Named<DebugInfo> kDebugInfoNames[] = {
    {"none", DebugInfo::none}, {"names", DebugInfo::names}, {"full", DebugInfo::full}, {"source", DebugInfo::source}};

}  // namespace wgslc::tools
