// No shader should make `--validate` fail, so this gives the validator a faulty module itself.
#include <gtest/gtest.h>
#include <spirv-tools/libspirv.hpp>

#include <vector>

#include "wgslc/failure.hpp"
#include "wgslc/spirv_tools.hpp"

namespace wgslc::command {
namespace {

TEST(Validator, ItsLinesGoBelowTheMessage) {
  std::vector<uint32_t> words;
  ASSERT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_1)
                  .Assemble("OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint Vertex %f \"f\" "
                            "%t = OpTypeInt 7 0 %f = OpUndef %t",
                            &words));
  try {
    validate(words, TargetEnv::vulkan1_1);
    FAIL() << "the module passed";
  } catch (const Failure& failure) {
    EXPECT_EQ(std::string_view(failure.what()).find('\n'), std::string_view::npos);
    EXPECT_NE(failure.detail.find("\n  "), std::string::npos) << failure.detail;
  }
}

}  // namespace
}  // namespace wgslc::command
