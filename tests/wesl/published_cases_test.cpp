// WESL's own test cases, if they are beside the checkout. Many are not valid WGSL, so they run only as far as resolved
// names. A result and its expectation are compared by their outlines, which leave out spelling and order.
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "front/front.hpp"
#include "link/link.hpp"
#include "support/compile.hpp"

namespace wgslc::test {
namespace {

using Texts = std::map<std::string, std::string>;
using Names = std::set<std::string_view>;

class Resolved {
 public:
  Resolved(const Texts& texts, bool is_wesl) : options_{.wesl = is_wesl} {
    FileCache files([&](const std::string& name) {
      const auto found = texts.find(name);
      return found == texts.end() ? FoundFile{} : FoundFile{std::make_shared<SourceFile>(name, found->second)};
    });
    resolve_module({files.find("main.wgsl").file, options_, &files}, program_, resolution_, diagnostics_);
    EXPECT_EQ(describe(diagnostics_.finish(program_.sources)), "");
  }

  std::string linked() { return link(resolution_, program_, diagnostics_); }

  [[nodiscard]] Names root_names() const {
    Names names;
    for (const DeclarationId id : resolution_.order) {
      if (resolution_.declarations[id].file->module == ModuleId::root) names.insert(resolution_.declarations[id].name);
    }
    return names;
  }

  // An entry for each directive, and for each declaration that survives.
  [[nodiscard]] std::multiset<std::string> outline(const Names& kept) const {
    std::multiset<std::string> entries;
    std::map<DeclarationId, std::string> outlines;
    for (const DeclarationId id : resolution_.order) entries.insert(outlines[id] = outline(id, kept, outlines));
    for (const auto& file : resolution_.files) {
      for (const Directive& directive : file->ast().directives) {
        if (!file->is_reached || file->hides(directive.keyword)) continue;
        std::string entry(file->tokens().text(directive.keyword));
        for (const ExprId id : file->ast().list(directive.names)) {
          entry.append(" ").append(file->tokens().text(file->ast()[id].token));
        }
        entries.insert(entry);
      }
    }
    return entries;
  }

 private:
  // Its tokens, with each module-scope name replaced by the outline of what it refers to. Only the root's own names
  // are `kept`, which tells apart declarations that are otherwise alike. Inner blocks that stand alone lose their
  // braces, as those of `@if` do, and a comma before a closing bracket is left out.
  [[nodiscard]] std::string outline(DeclarationId id, const Names& kept,
                                    const std::map<DeclarationId, std::string>& earlier) const {
    const ResolvedFile& file = *resolution_.declarations[id].file;
    const Ast& ast = file.ast();
    const DeclarationNode& node = resolution_.node(id);
    std::map<TokenId, std::string> replaced;
    if (node.has_name() && !kept.contains(resolution_.declarations[id].name))
      replaced[resolution_.name_token(id)] = "_";
    for (const Expr& e : ast.expressions.slice(node.expressions)) {
      if (file.hides(e.token)) continue;
      if (e.kind == ExprKind::local) replaced[e.token] = "local:" + std::string(ast.tokens.text(e.token));
      if (e.kind == ExprKind::name && is_declaration(file.meaning(e.token))) {
        replaced[e.token] = "[" + earlier.at(file.meaning(e.token)) + "]";
      }
    }

    std::string text;
    std::vector<bool> braces_kept;
    for (uint32_t at = node.tokens.begin; at < node.tokens.end; ++at) {
      const TokenId token{at};
      if (file.hides(token)) continue;
      const std::string word = replaced.contains(token) ? replaced[token] : std::string(ast.tokens.text(token));
      if ((word == "}" || word == ")") && text.ends_with(',')) text.resize(text.size() - 2);
      if (word == "{") braces_kept.push_back(!text.ends_with('{') && !text.ends_with(';') && !text.ends_with('}'));
      const bool is_dropped = (word == "{" || word == "}") && !braces_kept.back();
      if (word == "}") braces_kept.pop_back();
      if (!is_dropped) text += " " + word;
    }
    return text;
  }

  ModuleOptions options_;
  Program program_;
  Resolution resolution_;
  Diagnostics diagnostics_;
};

class PublishedCases : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(WGSLC_WESL_CASES_DIR)) GTEST_SKIP() << "There is no " WGSLC_WESL_CASES_DIR;
  }

  static nlohmann::json cases(const std::string& name) {
    const nlohmann::json list = nlohmann::json::parse(read_file(WGSLC_WESL_CASES_DIR "/" + name));
    EXPECT_FALSE(list.empty());
    return list;
  }

  static void expect_outlines(const std::string& name) {
    for (const nlohmann::json& one : cases(name)) {
      SCOPED_TRACE(one["name"].get<std::string>());
      Texts texts;
      for (const auto& [file, text] : one["weslSrc"].items()) texts[path_in("", file)] = text;
      Resolved actual(texts, true);
      const Names kept = actual.root_names();
      const auto expected = Resolved({{"main.wgsl", one["expectedWgsl"]}}, false).outline(kept);
      EXPECT_EQ(actual.outline(kept), expected);
      EXPECT_EQ(Resolved({{"main.wgsl", actual.linked()}}, false).outline(kept), expected);
    }
  }
};

TEST_F(PublishedCases, Imports) { expect_outlines("importCases.json"); }

TEST_F(PublishedCases, Conditions) { expect_outlines("conditionalTranslationCases.json"); }

TEST_F(PublishedCases, ImportSyntax) {
  for (const nlohmann::json& one : cases("importSyntaxCases.json")) {
    const std::string text = one["src"];
    const auto syntax = std::make_unique<Syntax>(std::make_shared<SourceFile>("", text), Dialect::wesl);
    EXPECT_EQ(syntax->errors.has_errors(), one.value("fails", false)) << text;
  }
}

}  // namespace
}  // namespace wgslc::test
