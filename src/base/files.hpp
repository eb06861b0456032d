// How a step asks for a file. The library opens none itself.
#pragma once

#include <string>

#include "base/sources.hpp"

namespace wgslc {

struct FoundFile {
  SharedFile file;         // Null if there is no such file, or if it cannot be read.
  std::string unreadable;  // Why one that exists cannot be read.
};

class Files {
 public:
  virtual FoundFile find(const std::string& name) = 0;

 protected:
  Files() = default;
  Files(const Files&) = default;
  Files& operator=(const Files&) = default;
  ~Files() = default;
};

}  // namespace wgslc
