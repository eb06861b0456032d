#include "outputs.hpp"

#include <filesystem>

#include "depfile.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "terminal.hpp"

namespace wgslc::command {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kName = "{name}";
constexpr std::string_view kEntry = "{entry}";

bool is_folder(const Arguments& arguments, const std::string& given) {
  if (has_many_outputs(arguments) && (given.contains(kName) || given.contains(kEntry))) return false;
  std::error_code unreadable;
  return !to_path(given).has_filename() || (arguments.inputs.size() > 1 && given != "-") ||
         (arguments.split && fs::is_directory(to_path(given), unreadable));
}

}  // namespace

std::string fill_in(std::string_view pattern, const Subject& subject) {
  std::string text;
  while (!pattern.empty()) {
    if (pattern.starts_with(kName)) {
      text += to_path(subject.input).stem().string();
      pattern.remove_prefix(kName.size());
    } else if (pattern.starts_with(kEntry) && !subject.entry.empty()) {
      text += subject.entry;
      pattern.remove_prefix(kEntry.size());
    } else {
      text += pattern.front();
      pattern.remove_prefix(1);
    }
  }
  return text;
}

std::string output_path(const Arguments& arguments, const std::string& given, const Subject& subject,
                        const char* extension) {
  if (!is_folder(arguments, given)) return has_many_outputs(arguments) ? fill_in(given, subject) : given;
  if (subject.input == "-") throw Failure("standard input has no name to give its output: name a file with -o");
  fs::path path = to_path(subject.input);
  if (!given.empty()) path = to_path(given) / path.filename();
  return path.replace_extension(to_path((subject.entry.empty() ? "" : "." + subject.entry) + extension)).string();
}

bool tells_entries_apart(const Arguments& arguments, const std::string& given) {
  return is_folder(arguments, given) || given.contains(kEntry);
}

OutputWriter::OutputWriter(const Arguments& arguments) : arguments_(arguments) {
  for (const std::string& input : arguments.inputs) {
    if (const auto id = os::regular_file_id(input, os::Stream::input)) input_ids_.insert(*id);
  }
}

void OutputWriter::write(const std::vector<Output>& outputs, const std::vector<std::string>& inputs) {
  const std::string& depfile = arguments_.depfile;
  for (const Output& output : outputs) {
    refuse_to_overwrite(inputs, output.path);
    if (const auto id = os::regular_file_id(output.path, os::Stream::output); id && input_ids_.contains(*id)) {
      refuse_to_overwrite(arguments_.inputs, output.path);
    }
    if (!depfile.empty() && real_path(depfile) == real_path(output.path)) {
      throw Failure("the depfile would overwrite the output '" + output.path + "'");
    }
    if (!output.is_text && output.path == "-" && os::is_terminal(os::Stream::output)) {
      throw Failure("SPIR-V is binary, and standard output is a terminal: use -S, or -o with a file");
    }
  }

  if (has_many_outputs(arguments_)) {
    inputs_.insert(inputs.begin(), inputs.end());
  } else {
    write_depfile(depfile, outputs.back().path == "-" ? depfile : outputs.back().path, inputs);
  }
  for (const Output& output : outputs) write(output);
}

void OutputWriter::write(const Output& output) {
  const bool may_collide = has_many_outputs(arguments_) || !arguments_.reflection_output.empty();
  const auto id = [&] { return may_collide ? os::regular_file_id(output.path, os::Stream::output) : std::nullopt; };
  if (const auto old = id(); old && written_.contains(*old)) {
    throw Failure("two outputs would be written to '" + output.path + "'");
  }
  const bool names_folder = !arguments_.output.empty() && !to_path(arguments_.output).has_filename();
  if (has_many_outputs(arguments_) || names_folder) {
    std::error_code left_to_the_write;
    fs::create_directories(to_path(output.path).parent_path(), left_to_the_write);
  }
  const bool is_shown = output.path == "-" && os::is_terminal(os::Stream::output);
  write_output(output.path, is_shown ? printable_lines(output.bytes) : output.bytes);
  if (const auto made = id()) written_.insert(*made);
}

// The depfile stands for the outputs, so it is written after them.
void OutputWriter::finish() const {
  if (has_many_outputs(arguments_))
    write_depfile(arguments_.depfile, arguments_.depfile, {inputs_.begin(), inputs_.end()});
}

}  // namespace wgslc::command
