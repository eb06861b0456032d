#include "preprocess/includes.hpp"

#include <memory>

#include "base/encoding.hpp"
#include "base/paths.hpp"

namespace wgslc::preprocess {

Includes::File& Includes::add(const SharedFile& file) {
  File& known = known_[path_in("", file->name())];
  if (known.source.file) return known;

  std::string_view text = file->text();
  if (text.size() > limits::kSourceBytes) {
    errors_.diagnostics.stop(
        Problem::limit, kNowhere,
        format("'{}' is longer than the limit of {} bytes", printable(file->name()), limits::kSourceBytes));
  }
  known.source.file = file;
  if (text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
    known.source.file = std::make_shared<SourceFile>(file->name(), text);
  }
  known.source.start = errors_.sources.add(known.source.file);
  check_encoding(text, known.source.start, errors_.diagnostics);
  return known;
}

Includes::File& Includes::find(std::string_view name, Span where) {
  Diagnostics& diagnostics = errors_.diagnostics;
  if (++searches_ > limits::kIncludes) {
    diagnostics.stop(Problem::limit, where,
                     format("files are included more often than the limit of {} times", limits::kIncludes));
  }
  if (name.size() > limits::kFileNameBytes) {
    diagnostics.stop(Problem::limit, where,
                     format("the file's name is longer than the limit of {} bytes", limits::kFileNameBytes));
  }

  std::vector<std::string_view> folders{folder_of(current().source.file->name())};
  folders.insert(folders.end(), folders_.begin(), folders_.end());
  std::vector<std::string> paths;
  for (const std::string_view folder : folders) {
    paths.push_back(path_in(folder, name));
    if (!name.ends_with(".wgsl")) paths.push_back(paths.back() + ".wgsl");
  }

  std::string unreadable;
  for (const std::string& path : paths) {
    const FoundFile found = files_ != nullptr ? files_->find(path) : FoundFile{};
    if (found.file) return add(found.file);
    if (found.unreadable.empty()) continue;
    unreadable = printable(format("cannot read '{}': {}", path, found.unreadable));
    // A later file must not stand in for this one. But what has no extension is most likely a folder of the same name.
    if (path.find('.', folder_of(path).size()) != std::string::npos) break;
  }
  if (!unreadable.empty()) diagnostics.stop(Problem::missing_file, where, unreadable);

  diagnostics.error(Problem::missing_file, where, printable(format("cannot find the file '{}'", name)));
  std::string tried;
  for (const std::string& path : paths) add_to_list(tried, format("'{}'", printable(path)));
  diagnostics.note(kNowhere, format("tried {}", tried));
  throw Stop{};
}

void Includes::open(File& file, Span where) {
  // A file may come round to itself once, since an `#ifndef` around its text ends the cycle there.
  if (std::ranges::count(open_, &file, &Opening::file) == 2) stop_at_cycle(file, where);
  if (open_.size() > limits::kIncludeDepth) {
    errors_.diagnostics.stop(Problem::limit, where,
                             format("includes nest deeper than the limit of {}", limits::kIncludeDepth));
  }
  bytes_ += file.source.file->text().size();
  if (bytes_ > limits::kIncludedBytes) {
    errors_.diagnostics.stop(Problem::limit, where,
                             format("the included text is longer than the limit of {} bytes", limits::kIncludedBytes));
  }
  file.opened = true;
  open_.push_back({&file, where});
}

void Includes::stop_at_cycle(const File& file, Span where) {
  const auto name = [](const File& named) { return printable(named.source.file->name()); };
  errors_.diagnostics.error(
      Problem::include_cycle, where,
      format("'{}' includes itself; use '#import' or '#pragma once' to take a file only once", name(file)));
  for (auto opening = open_.rbegin(); opening->file != &file; ++opening) {
    errors_.diagnostics.note(opening->where, format("'{}' is included here", name(*opening->file)));
  }
  throw Stop{};
}

}  // namespace wgslc::preprocess
