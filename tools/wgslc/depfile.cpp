// Writes a rule in the part of Make's syntax that Ninja and CMake read too.
#include "depfile.hpp"

#include "failure.hpp"
#include "files.hpp"

namespace wgslc::command {
namespace {

std::string escaped(const std::string& file) {
  const std::string path = to_path(file).generic_string();
  // One of the three would read each of these as syntax, however it was quoted.
  if (path.find_first_of("\n\r\t\\;|=") != std::string::npos) throw Failure("a depfile cannot name '" + path + "'");
  std::string out;
  for (const char character : path) {
    if (character == ' ' || character == '#' || character == ':') out += '\\';
    if (character == '$') out += '$';
    out += character;
  }
  return out;
}

}  // namespace

void write_depfile(const std::string& path, const std::string& target, const std::vector<std::string>& files) {
  if (path.empty()) return;
  refuse_to_overwrite(files, path);
  std::string rule = escaped(target) + ":";
  std::string empty_rules;  // With these, Make goes on after a file has been deleted.
  for (const std::string& file : files) {
    rule += " \\\n  " + escaped(file);
    empty_rules += escaped(file) + ": \n";  // CMake 3.22 needs the space.
  }
  write_output(path, rule + "\n\n" + empty_rules);
}

}  // namespace wgslc::command
