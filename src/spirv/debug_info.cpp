#include "spirv/debug_info.hpp"

#include <map>

#include "base/unicode.hpp"

namespace wgslc {
namespace {

constexpr size_t kLongestText = 65'000;  // In bytes. SPIR-V's limit on a string is 65,535 characters.

void embed(std::string_view source, Id name, SpirvModule& module) {
  // SPIR-V has a code for WGSL, but validators from before 2023 reject it.
  std::string_view text = utf8_prefix(source, kLongestText);
  module.source.op_with_text(Op::OpSource, text, {}, spv::SourceLanguage::Unknown, 0, name);
  for (size_t done = text.size(); done < source.size(); done += text.size()) {
    text = utf8_prefix(source.substr(done), kLongestText);
    module.source.op_with_text(Op::OpSourceContinued, text, {});
  }
}

}  // namespace

SourceLines::SourceLines(const Pipeline& pipeline, SpirvModule& module) : places_(pipeline.program.code.size()) {
  const Sources& sources = pipeline.program.sources;
  // A file that only a `#line` names gets its name and no text.
  std::map<std::string_view, Id> names;
  const auto name_id = [&](const std::string& name) {
    Id& id = names[name];
    if (id == Id{}) {
      id = module.new_id();
      const std::string text = printable(name.empty() ? pipeline.options.source_name : name);
      module.source.op_with_text(Op::OpString, utf8_prefix(text, kLongestText), {}, id);
    }
    return id;
  };
  for (const Sources::Entry& entry : sources.entries()) {
    if (entry.is_file()) embed(entry.file->text(), name_id(entry.file->name()), module);
  }

  std::vector<Position*> positions;
  for (uint32_t at = 0; at < places_.size(); ++at) {
    const uint32_t offset = pipeline.program.code[InstId{at}].offset;
    const Span written = offset == 0 ? kNowhere : sources.written({offset});
    if (written.offset == kNowhere.offset) continue;
    places_[at] = {.file = name_id(sources.name_at(written.offset)), .position = {.offset = written.offset}};
    positions.push_back(&places_[at].position);
  }
  sources.locate(positions);
}

// A line lasts until the end of its block.
void SourceLines::mark(InstId id, Body& body) {
  const auto& [file, position] = places_[index_of(id)];
  if (position.line == 0 || !body.in_block()) return;
  if (file == line_file_ && position.line == line_ && body.block() == line_block_) return;
  body.code.op(Op::OpLine, file, position.line, position.column);
  line_file_ = file;
  line_ = position.line;
  line_block_ = body.block();
}

void name_locals(const Context& context, const Function& function, const LiveCode& live) {
  const Program& program = context.program;
  const auto name = [&](InstId id, std::string_view text) {
    const Inst& inst = program.code[id];
    if (inst.is<inst::Variable>())
      context.module.name(context.memory.root(context.operands.pointer(id)).variable, text);
    const bool is_pointer = role_of(inst.opcode()) == Role::pointer || program.types[inst.type].has(kOpaque);
    if (!is_pointer) context.module.name(context.operands.value(id), text);
  };
  for (uint32_t i = 0; i < function.parameters.size(); ++i) {
    name(InstId{function.code.begin + i}, program.parameters_of(function)[i].name);
  }
  for (const LocalName& local : program.local_names.slice(function.local_names)) {
    if (live.contains(local.value)) name(local.value, local.name);
  }
}

}  // namespace wgslc
