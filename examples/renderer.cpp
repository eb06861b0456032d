// A renderer with no tooling of its own. Its structures are from the header that wgslc writes during the build, and its
// layouts, stages and vertex format are from reflection. It draws again whenever the shader is saved, until it is
// stopped. If the shader has errors, it shows them, and the last picture stays.
//
//   renderer scene.wgsl picture.ppm
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <thread>
#include <wgslc/project.hpp>

#include "device.hpp"
#include "scene.wgsl.h"

namespace example {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kSide = 64;
constexpr View kView{.axes = {{1, 0}, {0, 0.5F}}, .light = {1, 1, 0.5F}};
constexpr std::array kTiles{Tile{.centre = {-0.5F, 1}, .radius = 0.5F, .colour = {1, 0, 1}},
                            Tile{.centre = {0.5F, -1}, .radius = 0.25F, .colour = {0, 1, 1}}};
constexpr std::array<float, 8> kCorners{-1, -1, 1, -1, -1, 1, 1, 1};
constexpr std::array<uint32_t, 4> kChequer{0xFFFFFFFF, 0xFF666666, 0xFF666666, 0xFFFFFFFF};

/// A shader may change while the program runs, but the structures that were compiled into the program cannot.
void require_built_layout(const wgslc::Reflection& reflection) {
  const std::map<std::string, size_t> built{{"View", sizeof(View)},
                                            {"View.axes", offsetof(View, axes)},
                                            {"View.light", offsetof(View, light)},
                                            {"Tile", sizeof(Tile)},
                                            {"Tile.centre", offsetof(Tile, centre)},
                                            {"Tile.radius", offsetof(Tile, radius)},
                                            {"Tile.colour", offsetof(Tile, colour)}};
  const auto compare = [&](const std::string& name, size_t bytes) {
    if (!built.contains(name) || built.at(name) != bytes)
      throw std::runtime_error("'" + name + "' has changed: build the program again\n");
  };
  for (const wgslc::StructInfo& info : reflection.structs) {
    if (!info.host_shared) continue;
    compare(info.name, info.size);
    for (const wgslc::MemberInfo& member : info.members) compare(info.name + "." + member.name, member.offset);
  }
}

/// Orders all earlier use of the image before all later use.
void barrier(VkCommandBuffer commands, const Image& image, VkImageLayout old_layout) {
  const VkImageMemoryBarrier info{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                  .oldLayout = old_layout,
                                  .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                  .image = image.handle,
                                  .subresourceRange = Image::kWhole};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                       0, nullptr, 1, &info);
}

VkBufferImageCopy square(uint32_t side) {
  return {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {side, side, 1}};
}

class Renderer {
 public:
  Renderer() {
    resources_["view"].buffer = upload(kView);
    resources_["tiles"].buffer = upload(kTiles);
    resources_["pattern"].image = upload_chequer();
    resources_["nearest"].sampler =
        device_.create(vkCreateSampler, vkDestroySampler, {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
    corners_ = upload(kCorners);
    create_pass();
    lasting_objects_ = device_.object_count();
  }

  /// Gives four bytes for each pixel.
  std::span<const char> draw(const wgslc::Module& module) {
    const wgslc::PipelineOptions options{.flip_y = true, .pair_stages = true};
    const wgslc::Compiled compiled = module.compile(options);
    const wgslc::Reflected reflected = module.reflect(options);
    require(compiled);
    require(reflected);
    require_built_layout(reflected.reflection);

    device_.destroy_all_but(lasting_objects_);
    const Layout layout = device_.new_layout(reflected.reflection);
    for (const wgslc::EntryPointInfo& entry : reflected.reflection.entry_points) {
      for (const wgslc::BindingInfo& binding : entry.bindings) device_.bind(layout, binding, resource_for(binding));
    }
    const VkPipeline pipeline = create_pipeline(compiled.spirv, reflected.reflection, layout);
    device_.run(device_.record([&](VkCommandBuffer commands) { draw_tiles(commands, pipeline, layout); }));
    return pixels_.as<const char>();
  }

 private:
  template <typename T>
  VkBuffer upload(const T& data) {
    const Buffer buffer = device_.new_buffer(sizeof data);
    std::memcpy(buffer.memory, &data, sizeof data);
    return buffer.handle;
  }

  VkImageView upload_chequer() {
    const Image image = device_.new_image(2, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    const VkBuffer texels = upload(kChequer);
    const VkBufferImageCopy region = square(2);
    device_.run(device_.record([&](VkCommandBuffer commands) {
      barrier(commands, image, VK_IMAGE_LAYOUT_UNDEFINED);
      vkCmdCopyBufferToImage(commands, texels, image.handle, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
      barrier(commands, image, VK_IMAGE_LAYOUT_GENERAL);
    }));
    return image.view;
  }

  void create_pass() {
    const VkAttachmentDescription colour{.format = Image::kFormat,
                                         .samples = VK_SAMPLE_COUNT_1_BIT,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                         .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkAttachmentReference first{0, VK_IMAGE_LAYOUT_GENERAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &first};
    pass_ = device_.create(vkCreateRenderPass, vkDestroyRenderPass,
                           {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                            .attachmentCount = 1,
                            .pAttachments = &colour,
                            .subpassCount = 1,
                            .pSubpasses = &subpass});
    framebuffer_ = device_.create(vkCreateFramebuffer, vkDestroyFramebuffer,
                                  {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                   .renderPass = pass_,
                                   .attachmentCount = 1,
                                   .pAttachments = &target_.view,
                                   .width = kSide,
                                   .height = kSide,
                                   .layers = 1});
  }

  [[nodiscard]] const Resource& resource_for(const wgslc::BindingInfo& binding) const {
    if (!resources_.contains(binding.name)) throw std::runtime_error("the program has no '" + binding.name + "'\n");
    return resources_.at(binding.name);
  }

  VkPipeline create_pipeline(const std::vector<uint32_t>& spirv, const wgslc::Reflection& reflection,
                             const Layout& layout) {
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    std::vector<VkVertexInputAttributeDescription> attributes;
    VkVertexInputBindingDescription vertex{};
    for (const wgslc::EntryPointInfo& entry : reflection.entry_points) {
      stages.push_back(device_.new_stage(spirv, entry));
      for (const wgslc::InterfaceInfo& input : entry.inputs) {
        if (!input.vk_format || !input.location) continue;
        attributes.push_back({*input.location, 0, static_cast<VkFormat>(*input.vk_format), vertex.stride});
        vertex.stride += reflection.types[input.type_id].size;
      }
    }
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &vertex,
        .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
        .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkViewport viewport{.width = kSide, .height = kSide, .maxDepth = 1};
    const VkPipelineViewportStateCreateInfo view{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                 .viewportCount = 1,
                                                 .pViewports = &viewport,
                                                 .scissorCount = 1,
                                                 .pScissors = &kArea};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState replace{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &replace};
    return device_.new_pipeline(vkCreateGraphicsPipelines, {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                            .stageCount = static_cast<uint32_t>(stages.size()),
                                                            .pStages = stages.data(),
                                                            .pVertexInputState = &input,
                                                            .pInputAssemblyState = &assembly,
                                                            .pViewportState = &view,
                                                            .pRasterizationState = &raster,
                                                            .pMultisampleState = &samples,
                                                            .pColorBlendState = &blend,
                                                            .layout = layout.handle,
                                                            .renderPass = pass_});
  }

  void draw_tiles(VkCommandBuffer commands, VkPipeline pipeline, const Layout& layout) const {
    const VkClearValue black{};
    const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = pass_,
                                      .framebuffer = framebuffer_,
                                      .renderArea = kArea,
                                      .clearValueCount = 1,
                                      .pClearValues = &black};
    const VkDeviceSize start = 0;
    const VkBufferImageCopy region = square(kSide);
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    use_pipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline, layout);
    vkCmdBindVertexBuffers(commands, 0, 1, &corners_, &start);
    vkCmdDraw(commands, 4, kTiles.size(), 0, 0);
    vkCmdEndRenderPass(commands);
    barrier(commands, target_, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyImageToBuffer(commands, target_.handle, VK_IMAGE_LAYOUT_GENERAL, pixels_.handle, 1, &region);
  }

  static constexpr VkRect2D kArea{.extent = {kSide, kSide}};

  Device device_{VK_QUEUE_GRAPHICS_BIT};
  Image target_ = device_.new_image(kSide, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  Buffer pixels_ = device_.new_buffer(size_t{4} * kSide * kSide);
  std::map<std::string, Resource> resources_;  // By the names of the shader's variables.
  VkBuffer corners_{};
  VkRenderPass pass_{};
  VkFramebuffer framebuffer_{};
  size_t lasting_objects_ = 0;  // The later ones are made anew for each version of the shader.
};

void save_picture(std::span<const char> pixels, const char* path) {
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << kSide << ' ' << kSide << "\n255\n";
  for (size_t at = 0; at < pixels.size(); at += 4) file.write(&pixels[at], 3);
  if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + path + "\n");
}

/// The shader's files, each of which is read again only after it has changed.
class WatchedProject {
 public:
  wgslc::Module check(const char* root) { return project_.check(root); }

  void wait_for_a_change() {
    const auto has_changed = [&](const auto& file) {
      if (time_of(file.first) == file.second) return false;
      project_.forget(file.first);
      return true;
    };
    while (std::erase_if(times_, has_changed) == 0) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }

 private:
  static fs::file_time_type time_of(const std::string& name) {
    std::error_code missing;
    return fs::last_write_time(name, missing);
  }

  wgslc::Loaded load(const std::string& name) {
    times_[name] = time_of(name);
    std::ifstream file(name, std::ios::binary);
    if (!file) return {};
    return {.text = std::string(std::istreambuf_iterator<char>(file), {})};
  }

  std::map<std::string, fs::file_time_type> times_;
  wgslc::Project project_{[this](const std::string& name) { return load(name); }};
};

[[noreturn]] void watch(const char* shader, const char* picture) {
  Renderer renderer;
  for (WatchedProject project;; project.wait_for_a_change()) {
    try {
      save_picture(renderer.draw(project.check(shader)), picture);
      std::printf("drew %s\n", picture);
    } catch (const std::runtime_error& error) {
      std::printf("%skept the last picture\n", error.what());
    }
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: renderer scene.wgsl picture.ppm");
  example::watch(argv[1], argv[2]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
