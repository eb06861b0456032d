// The files of a project. Each is loaded once and parsed once, for any number of modules and threads.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "base/files.hpp"
#include "syntax/syntax.hpp"

namespace wgslc {

class FileCache final : public Files {
 public:
  // It is called by one thread at a time, and gives a file of the name that it is asked for.
  using Loader = std::function<FoundFile(const std::string& name)>;

  explicit FileCache(Loader loader) : loader_(std::move(loader)) {}

  FoundFile find(const std::string& name) override {
    const std::scoped_lock lock(mutex_);
    auto entry = entries_.find(name);
    if (entry == entries_.end()) entry = entries_.emplace(name, std::make_shared<Entry>(loader_(name))).first;
    return entry->second->found;
  }

  // Threads parse different files at once, and wait for one that another is parsing.
  std::shared_ptr<const Syntax> wesl_syntax(const SharedFile& file) {
    const std::shared_ptr<Entry> entry = entry_of(file);
    if (!entry) return std::make_shared<Syntax>(file, Dialect::wesl);
    const std::scoped_lock lock(entry->mutex);
    if (!entry->syntax) entry->syntax = std::make_shared<Syntax>(file, Dialect::wesl);
    return entry->syntax;
  }

  // The next `find` loads it again.
  void forget(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    entries_.erase(name);
  }

 private:
  struct Entry {
    explicit Entry(FoundFile found) : found(std::move(found)) {}

    FoundFile found;
    std::mutex mutex;
    std::shared_ptr<const Syntax> syntax;
  };

  // Null for a file that has been forgotten since it was found.
  std::shared_ptr<Entry> entry_of(const SharedFile& file) {
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.find(file->name());
    return entry != entries_.end() && entry->second->found.file == file ? entry->second : nullptr;
  }

  Loader loader_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace wgslc
