// The one way in which the command writes JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace wgslc::command {

using Json = nlohmann::ordered_json;

/// Ends with a newline, and is ASCII, so that it is safe on a terminal. A path need not be valid UTF-8.
inline std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace wgslc::command
