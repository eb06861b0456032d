// The files of one module, laid end to end in one space of offsets, so that a place is a single 32-bit number. Its
// file is looked up only for a message or a debug line.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/diagnostic.hpp"

namespace wgslc {

// Source text, in bytes. A length of zero stands for the word or sign at `offset`.
struct Span {
  uint32_t offset = UINT32_MAX;
  uint32_t length = 0;
};

constexpr Span kNowhere;

// Immutable, so that many modules and threads can share one.
class SourceFile {
 public:
  // The lexer loads many bytes at once, so the text is followed by this many zeros.
  static constexpr size_t kPadding = 64;

  SourceFile(std::string name, std::string_view text);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return {padded_.data(), padded_.size() - kPadding}; }

 private:
  std::string name_;
  std::string padded_;
};

using SharedFile = std::shared_ptr<const SourceFile>;

class Sources {
 public:
  struct Entry {
    SharedFile file;
    uint32_t start = 0;
  };

  // Returns the offset of the file's first byte. The first file starts at 0.
  uint32_t add(SharedFile file);

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] const Entry& entry_at(uint32_t offset) const;
  [[nodiscard]] uint32_t size() const { return size_; }

  // As far as the span's file goes.
  [[nodiscard]] std::string_view text(Span span) const;

  // Completes positions from their offsets, and makes those count from the start of their files. One sweep serves them
  // all, so that many on one long line stay cheap.
  void locate(std::vector<Position*>& positions) const;

 private:
  std::vector<Entry> entries_;
  uint32_t size_ = 0;
};

}  // namespace wgslc
