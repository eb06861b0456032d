// Where the results of `wgslc FILE...`, `reflect` and `link` go.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "system.hpp"

namespace wgslc::command {

/// Whether the run's outputs are not known from its command line, or are more than one of a kind.
inline bool has_many_outputs(const Arguments& arguments) { return arguments.split || arguments.inputs.size() > 1; }

/// What one output is made from. The entry point is empty unless modules are split.
struct Subject {
  std::string input;
  std::string entry;
};

/// Puts the subject in place of `{name}` and `{entry}`.
std::string fill_in(std::string_view pattern, const Subject& subject);

/// `given` is the value of `-o` or `--reflect`: a file, a pattern, a folder, or empty for the input's own folder.
std::string output_path(const Arguments& arguments, const std::string& given, const Subject& subject,
                        const char* extension);

/// Whether `given` leads to a path of its own for each entry point.
bool tells_entries_apart(const Arguments& arguments, const std::string& given);

struct Output {
  std::string path;
  std::string bytes;
  bool is_text = true;  ///< It may quote the shader.
};

/// Writes outputs, but never over an input or over another output.
class OutputWriter {
 public:
  explicit OutputWriter(const Arguments& arguments);

  /// `inputs` are the files that were read for these. The last output is the one that a depfile names.
  void write(const std::vector<Output>& outputs, const std::vector<std::string>& inputs);

  /// After a run without errors.
  void finish() const;

 private:
  void write(const Output& output);

  const Arguments& arguments_;
  std::set<std::string> inputs_;
  std::set<os::FileId> input_ids_;
  std::set<os::FileId> written_;
};

}  // namespace wgslc::command
