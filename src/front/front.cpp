#include "front/front.hpp"

#include <algorithm>
#include <memory>
#include <optional>

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "check/check.hpp"
#include "ir/verify.hpp"
#include "link/link.hpp"
#include "preprocess/preprocessor.hpp"
#include "resolve/resolve.hpp"
#include "uniformity/uniformity.hpp"

namespace wgslc {
namespace {

Allowed find_allowed(const ModuleOptions& options, Diagnostics& diagnostics) {
  Allowed allowed{.auto_bind = options.auto_bind};
  if (options.native) allowed.at_first.add(Extension::native);
  for (const std::string& name : options.disabled_features) {
    const auto extension = find_name<Extension>(kExtensions, name);
    if (!extension) {
      diagnostics.stop(Problem::invalid_option, kNowhere,
                       format("unknown feature '{}'{}", printable(name), suggest_name(kExtensions, name)));
    }
    allowed.disabled.add(*extension);
  }
  return allowed;
}

// The first two steps: from a file to its place in the sources, and its syntax.
class Reader final : public ModuleLoader {
 public:
  Reader(const FrontInput& input, Sources& sources, Diagnostics& diagnostics)
      : input_(input), sources_(sources), diagnostics_(diagnostics) {
    if (input.options.preprocess) {
      preprocessor_ = std::make_unique<Preprocessor>(input.options, input.files, sources, diagnostics);
    }
  }

  // The root, then each other file that is joined to it, once.
  std::vector<ParsedFile> read_roots() {
    std::vector<SharedFile> files{input_.root};
    for (const std::string& name : input_.options.with) {
      const SharedFile file = find(path_in("", name), kNowhere);
      if (!file) {
        diagnostics_.stop(Problem::missing_file, kNowhere, format("cannot find the file '{}'", printable(name)));
      }
      const auto is_same = [&](const SharedFile& other) {
        return path_in("", other->name()) == path_in("", file->name());
      };
      if (std::ranges::none_of(files, is_same)) files.push_back(file);
    }
    const bool is_wesl = input_.options.wesl || input_.root->name().ends_with(".wesl");
    std::vector<ParsedFile> roots;
    roots.reserve(files.size());
    for (const SharedFile& file : files) {
      roots.push_back(read(file, is_wesl || file->name().ends_with(".wesl") ? Dialect::wesl : Dialect::wgsl));
    }
    return roots;
  }

  std::optional<ParsedFile> load(const std::string& name, Span wanted_at) override {
    const SharedFile file = find(name, wanted_at);
    return file ? std::optional(read(file, Dialect::wesl)) : std::nullopt;
  }

  ParsedFile parse_option(std::string_view text) override {
    const PlacedFile placed = sources_.add_option(text);
    return report({std::make_shared<Syntax>(placed.file, Dialect::wesl), placed.start});
  }

 private:
  SharedFile find(const std::string& name, Span wanted_at) {
    FoundFile found = input_.files != nullptr ? input_.files->find(name) : FoundFile{};
    if (found.unreadable.empty()) return std::move(found.file);
    diagnostics_.stop(Problem::missing_file, wanted_at,
                      format("cannot read '{}': {}", printable(name), printable(found.unreadable)));
  }

  ParsedFile read(const SharedFile& file, Dialect dialect) {
    bytes_ += file->text().size();
    if (bytes_ > limits::kSourceBytes) {
      diagnostics_.stop(Problem::limit, kNowhere,
                        format("the source is longer than the limit of {} bytes", limits::kSourceBytes));
    }
    if (preprocessor_) {
      const PlacedFile placed = preprocessor_->run(file);
      return report({std::make_shared<Syntax>(placed.file, dialect), placed.start, file});
    }
    // Plain WGSL has no variants, so its syntax is not worth the memory that keeping it would take.
    const bool is_kept = dialect == Dialect::wesl && input_.files != nullptr;
    return report({is_kept ? input_.files->wesl_syntax(file) : std::make_shared<Syntax>(file, dialect),
                   sources_.add(file), file});
  }

  ParsedFile report(ParsedFile parsed) {
    diagnostics_.absorb(parsed.syntax->errors, parsed.start);
    return parsed;
  }

  const FrontInput& input_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  std::unique_ptr<Preprocessor> preprocessor_;
  size_t bytes_ = 0;
};

// A module that does not parse can still say which overrides it declares.
void list_unchecked_overrides(const Resolution& resolution, Program& program) {
  for (const auto& file : resolution.files) {
    const Tokens& tokens = file->tokens();
    for (uint32_t at = 1; file->syntax->errors.has_errors() && at < tokens.list.size(); ++at) {
      const bool is_declared = tokens[TokenId{at - 1}].kind() == TokenKind::kw_override &&
                               tokens[TokenId{at}].kind() == TokenKind::identifier;
      if (is_declared) program.overrides.add({.name = tokens.text(TokenId{at})});
    }
  }
}

}  // namespace

void resolve_module(const FrontInput& input, Program& program, Resolution& resolution, Diagnostics& diagnostics) {
  Reader reader(input, program.sources, diagnostics);
  resolve({reader.read_roots(), input.options, reader, program.made_names}, resolution, diagnostics);
}

void check_module(const FrontInput& input, Program& program, Diagnostics& diagnostics, std::string* linked) {
  const Allowed allowed = find_allowed(input.options, diagnostics);
  Resolution resolution;
  resolve_module(input, program, resolution, diagnostics);
  if (resolution.is_usable) check(resolution, allowed, program, diagnostics);
  list_unchecked_overrides(resolution, program);
  if (linked == nullptr) resolution.files.clear();  // The syntax can take as much memory as the next step.
  if (resolution.is_usable) check_uniformity(program, diagnostics);
  assert(diagnostics.has_errors() || verify(program).empty());
  if (linked != nullptr && !diagnostics.has_errors()) *linked = link(resolution, program, diagnostics);
}

}  // namespace wgslc
