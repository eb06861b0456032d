#include "wesl_shader.hpp"

#include <fstream>
#include <iterator>
#include <sstream>
#include <unordered_map>
#include <vector>

extern "C" {
struct WeslModule {
  const char* path;
  const char* source;
};
WeslProject* wesl_project(const char* root, const WeslModule* modules, size_t module_count, const char* const* features,
                          size_t feature_count, bool bare);
bool wesl_link(const WeslProject* project, void (*receive)(void*, const char*, size_t), void* context);
void wesl_free(WeslProject* project);
}

namespace {

/// By name. The shaders of a project share them.
std::unordered_map<std::string, std::string> texts;

const std::string& read_once(const std::string& name) {
  const auto [entry, is_new] = texts.try_emplace(name);
  if (is_new) {
    std::ifstream file(name, std::ios::binary);
    entry->second.assign(std::istreambuf_iterator<char>(file), {});
  }
  return entry->second;
}

}  // namespace

WeslShader::WeslShader(const std::string& description, bool bare_peer) {
  std::string root_module;
  std::unordered_map<std::string, const std::string*> modules = {{"constants", &constants_}};
  std::istringstream lines(description);
  for (std::string kind, name, value; lines >> kind >> name && std::getline(lines.ignore(), value);) {
    if (kind == "root") {
      root_module = name;
      root_ = value;
    } else if (kind == "module") {
      modules[name] = &read_once(value);
    } else if (kind == "package") {
      options_.packages.push_back({name, value});
    } else if (value.empty()) {
      options_.defines.push_back({name});
    } else {
      options_.defines.push_back({name, value});
      constants_.append("const ").append(name).append(" = ").append(value).append(";\n");
    }
  }
  std::vector<WeslModule> sources;
  sources.reserve(modules.size());
  for (const auto& [path, text] : modules) sources.push_back({path.c_str(), text->c_str()});
  std::vector<const char*> features;
  for (const wgslc::Define& define : options_.defines) {
    if (define.value != "false") features.push_back(define.name.c_str());
  }
  peer_.reset(
      wesl_project(root_module.c_str(), sources.data(), sources.size(), features.data(), features.size(), bare_peer),
      wesl_free);
}

wgslc::Project WeslShader::new_project() {
  return wgslc::Project([](const std::string& name) {
    const auto found = texts.find(name);
    return found == texts.end() ? wgslc::Loaded{} : wgslc::Loaded{found->second};
  });
}

bool WeslShader::link_with_peer(std::string& text) const {
  const auto keep = [](void* context, const char* bytes, size_t size) {
    static_cast<std::string*>(context)->assign(bytes, size);
  };
  return wesl_link(peer_.get(), keep, &text);
}
