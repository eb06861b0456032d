// Expands patterns.
#include "limits/shape.hpp"

#include <pthread.h>

#include <algorithm>
#include <stdexcept>

namespace wgslc::test {
namespace {

// Frames are several times larger without optimization, or with a sanitizer.
#if defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__)
constexpr size_t kStackBytes = 512 << 10;
#else
constexpr size_t kStackBytes = 8 << 20;
#endif

void append_numbered(std::string& out, std::string_view text, std::string_view signs, size_t number) {
  for (size_t at = 0; (at = text.find_first_of(signs)) != std::string_view::npos; text.remove_prefix(at + 1)) {
    out.append(text.substr(0, at)).append(std::to_string(number + signs.find(text[at])));
  }
  out += text;
}

void append_copies(std::string& out, std::string_view text, std::string_view signs, size_t count) {
  for (size_t i = 0; i < count; ++i) append_numbered(out, text, signs, i);
}

// Calls `visit(text, repeats)` for the stretches between backquotes.
template <class Visit>
void for_each_stretch(std::string_view pattern, Visit visit) {
  for (bool repeats = false; !pattern.empty(); repeats = !repeats) {
    const std::string_view text = pattern.substr(0, pattern.find('`'));
    visit(text, repeats);
    pattern.remove_prefix(std::min(text.size() + 1, pattern.size()));
  }
}

}  // namespace

std::string Shape::source(size_t count) const {
  std::string out;
  for_each_stretch(pattern, [&](std::string_view text, bool repeats) {
    repeats ? append_copies(out, text, "#$", count) : append_numbered(out, text, "#", count);
  });
  return out;
}

size_t Shape::count_for(size_t bytes) const {
  size_t letters = 0;
  size_t numbers = 0;
  for_each_stretch(pattern, [&](std::string_view text, bool repeats) {
    if (!repeats) return;
    numbers += std::ranges::count(text, '#') + std::ranges::count(text, '$');
    letters += text.size();
  });
  if (letters == 0) return std::max(accepted, refused);
  size_t count = 0;
  for (size_t size = source(0).size() + 100; size < bytes; ++count) {
    size += letters + numbers * (std::to_string(count + 1).size() - 1);
  }
  return count - 1;
}

Shapes all_shapes(Scale scale) {
  Shapes all;
  for (const Shapes& some :
       {limit_shapes(), chain_shapes(), product_shapes(scale), faulty_shapes(scale), wesl_shapes(scale)}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

std::string times(size_t count, std::string_view text) {
  std::string out;
  append_copies(out, text, "?'", count);
  return out;
}

std::string shader(std::string_view body, std::string_view declarations) {
  return std::string(declarations) +
         "@group(0) @binding(0) var<storage, read_write> o: array<u32>;\n"
         "@compute @workgroup_size(64)\n"
         "fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) g: vec3u) {\n" +
         std::string(body) + "\n}\n";
}

void on_small_stack(std::function<void()> work) {
  const auto start = [](void* given) -> void* {
    (*static_cast<std::function<void()>*>(given))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, start, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::runtime_error("cannot start a thread");
  pthread_join(thread, nullptr);
}

}  // namespace wgslc::test
