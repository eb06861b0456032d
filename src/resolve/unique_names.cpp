#include "resolve/unique_names.hpp"

#include <unordered_map>

namespace wgslc {

std::string_view take_free_name(std::string_view wanted, std::unordered_set<std::string_view>& taken,
                                std::forward_list<std::string>& made_names) {
  std::string name(wanted);
  // After a few tries the numbers leap, so that many names alike do not all try the same ones.
  for (size_t number = 2; taken.contains(name); number = number < 10 ? number + 1 : taken.size() + number) {
    name = std::string(wanted) + "_" + std::to_string(number);
  }
  return *taken.insert(made_names.emplace_front(std::move(name))).first;
}

void make_names_unique(Resolution& resolution, std::span<const Export> exports,
                       std::forward_list<std::string>& made_names) {
  std::vector<bool> keeps_name(resolution.declarations.size());
  for (const DeclarationId id : resolution.order) {
    keeps_name[index_of(id)] = resolution.declarations[id].file->module == ModuleId::root;
  }
  for (const Export& item : exports) {
    if (!keeps_name[index_of(item.declaration)]) resolution.declarations[item.declaration].name = item.name;
    keeps_name[index_of(item.declaration)] = true;
  }

  std::unordered_map<std::string_view, uint32_t> users;
  for (const DeclarationId id : resolution.order) ++users[resolution.declarations[id].name];
  std::unordered_set<std::string_view> taken;
  for (const DeclarationId id : resolution.order) {
    Declared& declared = resolution.declarations[id];
    if (declared.name.empty() || keeps_name[index_of(id)] || users[declared.name] == 1) continue;
    if (taken.empty()) {
      for (const auto& [name, count] : users) taken.insert(name);
    }
    const std::string prefix = replace_all(resolution.module_paths[index_of(declared.file->module)], "::", "_");
    declared.name = take_free_name(prefix + "_" + std::string(declared.name), taken, made_names);
  }
}

}  // namespace wgslc
