// SDL 3's GPU API, with shaders that were compiled during the build: draws a texture, and prints the pixels.
#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>

#include "sdl_texture.cover.spv.h"
#include "sdl_texture.shade.spv.h"
#include "sdl_texture.wgsl.h"

enum { kSide = 2 };
static const Uint8 kTexels[kSide * kSide][4] = {
    {200, 0, 0, 255}, {0, 200, 0, 255}, {0, 0, 200, 255}, {40, 80, 120, 255}};
static const Look kLook = {.tint = {1, 0.5F, 0.25F, 1}};
static const SDL_GPUTextureFormat kFormat = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;

static void require(bool holds) {
  if (holds) return;
  fprintf(stderr, "%s\n", SDL_GetError());
  exit(1);
}

static void* made(void* object) {
  require(object != nullptr);
  return object;
}

static SDL_GPUGraphicsPipeline* new_pipeline(SDL_GPUDevice* device) {
  const SDL_GPUShaderCreateInfo vertex = {.code_size = sizeof sdl_texture_cover_spv,
                                          .code = (const Uint8*)sdl_texture_cover_spv,
                                          .entrypoint = "cover",
                                          .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                          .stage = SDL_GPU_SHADERSTAGE_VERTEX};
  const SDL_GPUShaderCreateInfo fragment = {.code_size = sizeof sdl_texture_shade_spv,
                                            .code = (const Uint8*)sdl_texture_shade_spv,
                                            .entrypoint = "shade",
                                            .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                            .stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
                                            .num_samplers = 1,
                                            .num_uniform_buffers = 1};
  const SDL_GPUColorTargetDescription target = {.format = kFormat};
  const SDL_GPUGraphicsPipelineCreateInfo info = {
      .vertex_shader = made(SDL_CreateGPUShader(device, &vertex)),
      .fragment_shader = made(SDL_CreateGPUShader(device, &fragment)),
      .rasterizer_state = {.enable_depth_clip = true},
      .target_info = {.color_target_descriptions = &target, .num_color_targets = 1}};
  SDL_GPUGraphicsPipeline* pipeline = made(SDL_CreateGPUGraphicsPipeline(device, &info));
  SDL_ReleaseGPUShader(device, info.vertex_shader);
  SDL_ReleaseGPUShader(device, info.fragment_shader);
  return pipeline;
}

static SDL_GPUTextureRegion new_texture(SDL_GPUDevice* device, SDL_GPUTextureUsageFlags use) {
  const SDL_GPUTextureCreateInfo info = {
      .format = kFormat, .usage = use, .width = kSide, .height = kSide, .layer_count_or_depth = 1, .num_levels = 1};
  return (SDL_GPUTextureRegion){.texture = made(SDL_CreateGPUTexture(device, &info)), .w = kSide, .h = kSide, .d = 1};
}

static SDL_GPUTextureTransferInfo new_transfer(SDL_GPUDevice* device, SDL_GPUTransferBufferUsage use) {
  const SDL_GPUTransferBufferCreateInfo info = {.usage = use, .size = sizeof kTexels};
  return (SDL_GPUTextureTransferInfo){.transfer_buffer = made(SDL_CreateGPUTransferBuffer(device, &info))};
}

int main(void) {
  require(SDL_Init(SDL_INIT_VIDEO));
  SDL_GPUDevice* device = made(SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, nullptr));
  SDL_GPUGraphicsPipeline* pipeline = new_pipeline(device);
  const SDL_GPUTextureRegion image = new_texture(device, SDL_GPU_TEXTUREUSAGE_SAMPLER);
  const SDL_GPUTextureRegion target = new_texture(device, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET);
  const SDL_GPUTextureSamplerBinding sampled = {image.texture,
                                                made(SDL_CreateGPUSampler(device, &(SDL_GPUSamplerCreateInfo){0}))};
  const SDL_GPUTextureTransferInfo upload = new_transfer(device, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD);
  const SDL_GPUTextureTransferInfo download = new_transfer(device, SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD);
  SDL_memcpy(made(SDL_MapGPUTransferBuffer(device, upload.transfer_buffer, false)), kTexels, sizeof kTexels);
  SDL_UnmapGPUTransferBuffer(device, upload.transfer_buffer);

  SDL_GPUCommandBuffer* commands = made(SDL_AcquireGPUCommandBuffer(device));
  SDL_GPUCopyPass* copy = SDL_BeginGPUCopyPass(commands);
  SDL_UploadToGPUTexture(copy, &upload, &image, false);
  SDL_EndGPUCopyPass(copy);
  const SDL_GPUColorTargetInfo colour = {.texture = target.texture, .load_op = SDL_GPU_LOADOP_CLEAR};
  SDL_GPURenderPass* pass = SDL_BeginGPURenderPass(commands, &colour, 1, nullptr);
  SDL_BindGPUGraphicsPipeline(pass, pipeline);
  SDL_BindGPUFragmentSamplers(pass, IMAGE_BINDING, &sampled, 1);
  SDL_PushGPUFragmentUniformData(commands, LOOK_BINDING, &kLook, sizeof kLook);
  SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
  SDL_EndGPURenderPass(pass);
  copy = SDL_BeginGPUCopyPass(commands);
  SDL_DownloadFromGPUTexture(copy, &target, &download);
  SDL_EndGPUCopyPass(copy);
  require(SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(device));

  const Uint8* pixels = made(SDL_MapGPUTransferBuffer(device, download.transfer_buffer, false));
  for (int at = 0; at < kSide * kSide * 4; at += 4) printf("%d %d %d\n", pixels[at], pixels[at + 1], pixels[at + 2]);
  SDL_UnmapGPUTransferBuffer(device, download.transfer_buffer);

  SDL_ReleaseGPUTransferBuffer(device, download.transfer_buffer);
  SDL_ReleaseGPUTransferBuffer(device, upload.transfer_buffer);
  SDL_ReleaseGPUSampler(device, sampled.sampler);
  SDL_ReleaseGPUTexture(device, target.texture);
  SDL_ReleaseGPUTexture(device, image.texture);
  SDL_ReleaseGPUGraphicsPipeline(device, pipeline);
  SDL_DestroyGPUDevice(device);
  SDL_Quit();
  return 0;
}
