// The extension module behind the Python package.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include "../common/calls.hpp"

namespace wgslc::tools {
namespace {

namespace nb = nanobind;

struct PythonHost {
  using Value = nb::object;

  static Value null() { return nb::none(); }
  static Value of(bool truth) { return nb::bool_(truth); }
  static Value of(int64_t number) { return nb::int_(number); }
  static Value of(double number) { return nb::float_(number); }
  static Value of(std::string_view text) { return nb::str(text.data(), text.size()); }
  static Value of_words(const std::vector<uint32_t>& words) {
    return nb::bytes(words.data(), words.size() * sizeof(uint32_t));
  }
  static Value list() { return nb::list(); }
  static void append(const Value& list, const Value& item) { nb::borrow<nb::list>(list).append(item); }
  static Value object() { return nb::dict(); }
  static void set(const Value& object, const char* key, const Value& value) { object[key] = value; }

  static Kind kind(const Value& value) {
    if (value.is_none()) return Kind::null;
    if (nb::isinstance<nb::bool_>(value)) return Kind::boolean;
    if (nb::isinstance<nb::str>(value)) return Kind::text;
    if (nb::hasattr(value, "items")) return Kind::object;
    if (nb::isinstance<nb::iterable>(value)) return Kind::list;
    return nb::hasattr(value, "__float__") ? Kind::number : Kind::other;
  }
  static bool truth(const Value& value) { return nb::cast<bool>(value); }
  static double number(const Value& value) { return static_cast<double>(nb::float_(value)); }

  static std::string text(const Value& value) {
    const nb::bytes encoded(nb::str(value).attr("encode")());
    return {encoded.c_str(), encoded.size()};
  }

  static std::vector<Value> items(const Value& list) {
    std::vector<Value> items;
    for (const nb::handle item : list) items.push_back(nb::borrow(item));
    return items;
  }

  static std::vector<std::pair<std::string, Value>> entries(const Value& object) {
    std::vector<std::pair<std::string, Value>> entries;
    for (const nb::handle entry : object.attr("items")()) entries.emplace_back(text(entry[0]), entry[1]);
    return entries;
  }
};

template <Call kCall>
nb::object call(std::string source, const nb::object& options) {
  Request request = OptionReader<PythonHost>::read(options);
  const std::string name = request.name;
  Outcome outcome;
  {
    const nb::gil_scoped_release other_threads_may_run;
    outcome = run(kCall, std::move(source), std::move(request));
  }
  return tree_of<PythonHost>(kCall, outcome, name);
}

}  // namespace

NB_MODULE(_core, module) {
  module.attr("version") = wgslc::version().data();
  module.def("check", call<Call::check>);
  module.def("compile", call<Call::compile>);
  module.def("reflect", call<Call::reflect>);
  module.def("link", call<Call::link>);
}

}  // namespace wgslc::tools
