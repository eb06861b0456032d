#include "resolve/unique_names.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace wgslc {
namespace {

// A module's path has the names of folders in it, which may have any characters and any length.
std::string as_prefix(std::string_view module_path) {
  constexpr size_t kLongest = 64;
  const std::string joined = replace_all(utf8_prefix(module_path, kLongest), "::", "_");
  std::string prefix = is_xid_start(decode_utf8(joined).value) ? "" : "module_";
  for (std::string_view rest = joined; !rest.empty();) {
    const CodePoint c = decode_utf8(rest);
    prefix += is_xid_continue(c.value) ? rest.substr(0, c.length) : "_";
    rest.remove_prefix(std::max(c.length, 1U));
  }
  return prefix + "_";
}

}  // namespace

std::string_view take_free_name(std::string_view wanted, std::unordered_set<std::string_view>& taken,
                                std::forward_list<std::string>& made_names) {
  std::string name(wanted);
  // After a few tries the numbers leap, so that many names alike do not all try the same ones.
  constexpr size_t kLastInTurn = 10;
  for (size_t number = 2; taken.contains(name); number += number < kLastInTurn ? 1 : taken.size()) {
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

  std::vector<bool> collides(resolution.declarations.size());
  HashMap<DeclarationId, 128> first_users;
  for (const DeclarationId id : resolution.order) {
    const std::string_view name = resolution.declarations[id].name;
    DeclarationId& first = first_users.find_or_add(std::hash<std::string_view>()(name), [&](DeclarationId other) {
      return resolution.declarations[other].name == name;
    });
    if (first == DeclarationId::none) first = id;
    if (first != id) collides[index_of(id)] = collides[index_of(first)] = true;
  }

  std::unordered_set<std::string_view> taken;
  for (const DeclarationId id : resolution.order) {
    Declared& declared = resolution.declarations[id];
    if (declared.name.empty() || keeps_name[index_of(id)] || !collides[index_of(id)]) continue;
    if (taken.empty()) {
      for (const DeclarationId user : resolution.order) taken.insert(resolution.declarations[user].name);
    }
    const std::string prefix = as_prefix(resolution.module_paths[index_of(declared.file->module)]);
    declared.name = take_free_name(prefix + std::string(declared.name), taken, made_names);
  }
}

}  // namespace wgslc
