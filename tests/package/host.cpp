// An engine that is built with -fno-exceptions -fno-rtti. It also runs the library out of memory, since that is
// where an exception would cross into it.
#include <sys/resource.h>

#include <cstdio>
#include <string>
#include <wgslc/wgslc.hpp>

int main() {
  const wgslc::Compiled compiled = wgslc::Module::check("@compute @workgroup_size(1) fn main() {}").compile();
  std::printf("%08x\n", compiled.ok() ? compiled.spirv[0] : 0);
  std::puts(wgslc::Module::check("fn").ok() ? "accepted" : "rejected");

  const std::string large(size_t{8} << 20, ';');
  const rlimit nothing_more{};
  setrlimit(RLIMIT_AS, &nothing_more);
  std::puts(wgslc::Module::check(large).report().status == wgslc::Status::out_of_memory ? "out of memory" : "other");
}
