// The files of a project. Each is loaded once and parsed once, for any number of modules and threads.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/files.hpp"
#include "syntax/syntax.hpp"

namespace wgslc {

class FileCache final : public Files {
 public:
  // It is called by one thread at a time.
  using Loader = std::function<FoundFile(const std::string& name)>;

  explicit FileCache(Loader loader) : loader_(std::move(loader)) {}

  FoundFile find(const std::string& name) override {
    const std::scoped_lock lock(mutex_);
    auto entry = entries_.find(name);
    if (entry == entries_.end()) entry = entries_.emplace(name, loader_(name)).first;
    return entry->second;
  }

  // Threads parse different files at once, and wait for one that another is parsing.
  std::shared_ptr<const Syntax> wesl_syntax(const SharedFile& file) {
    std::shared_ptr<Parsed> parsed;
    {
      const std::scoped_lock lock(mutex_);
      std::shared_ptr<Parsed>& known = parsed_[file->name()];
      if (!known || known->file != file) known = std::make_shared<Parsed>(file);
      parsed = known;
    }
    const std::scoped_lock lock(parsed->mutex);
    if (!parsed->syntax) parsed->syntax = std::make_shared<Syntax>(file, Dialect::wesl);
    return parsed->syntax;
  }

  // The next `find` loads it again.
  void forget(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    entries_.erase(name);
  }

 private:
  struct Parsed {
    explicit Parsed(SharedFile file) : file(std::move(file)) {}

    SharedFile file;
    std::mutex mutex;
    std::shared_ptr<const Syntax> syntax;
  };

  Loader loader_;
  std::mutex mutex_;
  std::map<std::string, FoundFile> entries_;
  std::map<std::string, std::shared_ptr<Parsed>> parsed_;
};

}  // namespace wgslc
