// An engine that is built with -fno-exceptions -fno-rtti -ffast-math. It also runs the library out of memory, since
// that is where an exception would cross into it.
#include <sys/resource.h>

#include <cmath>
#include <cstdio>
#include <string>
#include <wgslc/wgslc.hpp>

int main(int count, char** /*arguments*/) {
  const wgslc::Compiled compiled = wgslc::Module::check("@compute @workgroup_size(1) fn main() {}").compile();
  std::printf("%08x\n", compiled.ok() ? compiled.spirv[0] : 0);
  // The host's copies of these inline functions have been folded away, and the linker may prefer them to the library's.
  if (!std::isfinite(count * 1.0) || std::isnan(count * 1.0)) return 1;
  for (const char* source : {"const_assert 0x1p-140f * 2 > 0 && 0.5h + 2049h == 2048h;",
                             "const a = bitcast<f32>(0x7f800000);", "const a = sqrt(-1.0);"}) {
    std::puts(wgslc::Module::check(std::string("enable f16;") + source).ok() ? "accepted" : "rejected");
  }

  const std::string large(size_t{8} << 20, ';');
  const rlimit nothing_more{};
  setrlimit(RLIMIT_AS, &nothing_more);
  std::puts(wgslc::Module::check(large).report().status == wgslc::Status::out_of_memory ? "out of memory" : "other");
}
