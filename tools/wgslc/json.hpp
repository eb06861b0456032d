// The one way in which the command writes JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "../common/trees.hpp"

namespace wgslc::command {

using Json = nlohmann::ordered_json;

struct JsonHost {
  using Value = Json;

  static Json null() { return nullptr; }
  template <typename T>
  static Json of(T value) {
    return value;
  }
  static Json list() { return Json::array(); }
  static void append(Json& list, Json item) { list.push_back(std::move(item)); }
  static Json object() { return Json::object(); }
  static void set(Json& object, const char* key, Json value) { object[key] = std::move(value); }
};

using JsonTrees = tools::Trees<JsonHost>;

/// Ends with a newline, and is ASCII, so that it is safe on a terminal. A path need not be valid UTF-8.
inline std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace wgslc::command
