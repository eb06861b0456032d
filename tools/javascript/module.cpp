// The WebAssembly module behind the npm package.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "../common/calls.hpp"

namespace wgslc::tools {
namespace {

using emscripten::val;

struct JavaScriptHost {
  using Value = val;

  static val null() { return val::null(); }
  static val of(bool truth) { return val(truth); }
  static val of(int64_t number) { return val(static_cast<double>(number)); }
  static val of(double number) { return val(number); }
  static val of(std::string_view text) { return val(std::string(text)); }
  static val of_words(const std::vector<uint32_t>& words) {
    return val(emscripten::typed_memory_view(words.size(), words.data())).call<val>("slice");
  }
  static val list() { return val::array(); }
  static void append(const val& list, const val& item) { list.call<void>("push", item); }
  static val object() { return val::object(); }
  static void set(val& object, const char* key, const val& value) { object.set(val::u8string(key), value); }

  static Kind kind(const val& value) {
    if (value.isNull() || value.isUndefined()) return Kind::null;
    if (value.isTrue() || value.isFalse()) return Kind::boolean;
    if (value.isNumber()) return Kind::number;
    if (value.isString()) return Kind::text;
    if (value.isArray()) return Kind::list;
    return value.typeOf().as<std::string>() == "object" ? Kind::object : Kind::other;
  }
  static bool truth(const val& value) { return value.isTrue(); }
  static double number(const val& value) { return val::global("Number")(value).as<double>(); }
  static std::string text(const val& value) { return val::global("String")(value).as<std::string>(); }
  static std::vector<val> items(const val& list) { return emscripten::vecFromJSArray<val>(list); }

  static std::vector<std::pair<std::string, val>> entries(const val& object) {
    const bool is_map = object.instanceof(val::global("Map"));
    std::vector<std::pair<std::string, val>> entries;
    for (const val& entry : items(is_map ? val::global("Array").call<val>("from", object)
                                         : val::global("Object").call<val>("entries", object))) {
      entries.emplace_back(text(entry[0]), entry[1]);
    }
    return entries;
  }
};

/// An error is returned for index.js to throw, since to throw it from here would skip the destructors.
template <Call kCall>
val call(std::string source, const val& options) try {
  if (JavaScriptHost::kind(options) != Kind::object) throw std::invalid_argument("the options must be an object");
  Request request = OptionReader<JavaScriptHost>::read(options);
  const std::string name = request.name;
  return tree_of<JavaScriptHost>(kCall, run(kCall, std::move(source), std::move(request)), name);
} catch (const std::invalid_argument& error) {
  return val::global("TypeError").new_(std::string(error.what()));
} catch (const std::bad_alloc&) {
  return val::global("RangeError").new_(std::string("wgslc is out of memory"));
}

std::string version_text() { return std::string(version()); }

}  // namespace

EMSCRIPTEN_BINDINGS(wgslc) {
  emscripten::function("version", version_text);
  emscripten::function("check", call<Call::check>);
  emscripten::function("compile", call<Call::compile>);
  emscripten::function("reflect", call<Call::reflect>);
  emscripten::function("link", call<Call::link>);
}

}  // namespace wgslc::tools
