// The files of a project. Each is loaded once and parsed once, for any number of modules and threads.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/files.hpp"

namespace wgslc {

struct Syntax;

class FileCache final : public Files {
 public:
  // It is called by one thread at a time.
  using Loader = std::function<FoundFile(const std::string& name)>;

  explicit FileCache(Loader loader) : loader_(std::move(loader)) {}

  FoundFile find(const std::string& name) override {
    const std::scoped_lock lock(mutex_);
    auto entry = entries_.find(name);
    if (entry == entries_.end()) entry = entries_.emplace(name, Entry{loader_(name)}).first;
    return entry->second.found;
  }

  // The next `find` loads it again.
  void forget(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    entries_.erase(name);
  }

 private:
  struct Entry {
    FoundFile found;
  };

  Loader loader_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace wgslc
