// The files that the preprocessor reads: finding them, taking some only once, and bounding how they nest and repeat.
#pragma once

#include <map>
#include <span>
#include <string>

#include "base/files.hpp"
#include "preprocess/output.hpp"

namespace wgslc::preprocess {

class Includes {
 public:
  struct File {
    PlacedFile source;    // Its encoding is checked, and it has no byte-order mark.
    bool opened = false;  // At any time so far.
    bool once = false;    // It is not to be opened again.
  };

  Includes(Files* files, std::span<const std::string> folders, Errors errors)
      : files_(files), folders_(folders), errors_(errors) {}

  // Gives the same result for each file of one name.
  File& add(const SharedFile& file);

  // Searches from the current file. `where` is the name in the directive.
  File& find(std::string_view name, Span where);

  void open(File& file, Span where);
  void close() { open_.pop_back(); }
  File& current() { return *open_.back().file; }

 private:
  struct Opening {
    File* file;
    Span where;
  };

  [[noreturn]] void stop_at_cycle(const File& file, Span where);

  Files* files_;
  std::span<const std::string> folders_;
  Errors errors_;
  std::map<std::string, File> known_;
  std::vector<Opening> open_;
  uint32_t searches_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace wgslc::preprocess
