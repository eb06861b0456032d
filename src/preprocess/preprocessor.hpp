// A step from text to text before the lexer. docs/preprocessor.md has its language.
#pragma once

#include "preprocess/includes.hpp"
#include "preprocess/macros.hpp"

namespace wgslc {

// One serves all the files of a module, as if they were one after another: macros stay defined from each to the next,
// and what was taken once is not taken again. Every error throws `Stop`.
class Preprocessor {
 public:
  // With no `files`, there is nothing to include.
  Preprocessor(const ModuleOptions& options, Files* files, Sources& sources, Diagnostics& diagnostics);

  // Adds the file, those that it includes, and the result to the sources. The result is empty if the file was read
  // before.
  PlacedFile run(const SharedFile& file);

 private:
  class Reader;

  preprocess::Errors errors_;
  preprocess::Includes includes_;
  preprocess::Macros macros_;
  size_t generated_ = 0;  // In bytes, by earlier runs.
};

}  // namespace wgslc
