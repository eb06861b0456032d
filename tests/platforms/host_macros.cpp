// An engine that includes its window system's headers, with all their macros, before each of the public headers.
#ifdef _WIN32
#include <windows.h>
#else
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#endif

#include <wgslc/wgslc.h>
#include <wgslc/project.hpp>
#include <wgslc/wgslc.hpp>

#if !defined(_WIN32) && !defined(Status)
#error "The headers must leave Xlib's macro as they found it"
#endif

int main() {
  const wgslc::Project project({{"a.wgsl", "@compute @workgroup_size(1) fn main() {}"}, {"b.wgsl", "fn"}});
  const bool compiles = project.check("a.wgsl").compile().status == wgslc::ReportStatus::ok;
  const bool refuses = project.check("b.wgsl").report().status == wgslc::ReportStatus::error;
  return compiles && refuses && wgslc::version() == wgslc_version() ? 0 : 1;
}
