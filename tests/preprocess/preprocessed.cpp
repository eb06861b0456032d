#include "preprocess/preprocessed.hpp"

#include <memory>

#include "preprocess/preprocessor.hpp"

namespace wgslc::test {
namespace {

class MemoryFiles final : public Files {
 public:
  explicit MemoryFiles(const Texts& texts) {
    for (const auto& [name, text] : texts) {
      found_[name] = text == kUnreadable ? FoundFile{.unreadable = "no permission"}
                                         : FoundFile{.file = std::make_shared<SourceFile>(name, text)};
    }
  }

  FoundFile find(const std::string& name) override { return found_[name]; }

 private:
  std::map<std::string, FoundFile> found_;
};

}  // namespace

Preprocessed run_preprocessor(const Texts& texts, const ModuleOptions& options) {
  MemoryFiles files(texts);
  Preprocessed done;
  try {
    Preprocessor preprocessor(options, &files, done.sources, done.diagnostics);
    done.results.push_back(preprocessor.run(files.find("main.wgsl").file));
    for (const std::string& name : options.with) done.results.push_back(preprocessor.run(files.find(name).file));
  } catch (const Stop&) {  // NOLINT(bugprone-empty-catch): the diagnostics say why.
  }
  return done;
}

}  // namespace wgslc::test
