#include "spirv/debug_info.hpp"

#include "base/unicode.hpp"

namespace wgslc {
namespace {

void embed(std::string_view source, Id name, SpirvModule& module) {
  // SPIR-V has a code for WGSL, but validators from before 2023 reject it.
  std::string_view text = utf8_prefix(source, kLongestDebugText);
  module.source.op_with_text(Op::OpSource, text, {}, spv::SourceLanguage::Unknown, 0, name);
  for (size_t done = text.size(); done < source.size(); done += text.size()) {
    text = utf8_prefix(source.substr(done), kLongestDebugText);
    module.source.op_with_text(Op::OpSourceContinued, text, {});
  }
}

}  // namespace

SourceLines::SourceLines(const Pipeline& pipeline, SpirvModule& module) : pipeline_(pipeline), module_(module) {
  for (const Sources::Entry& entry : program_.sources.entries()) {
    if (entry.is_file()) embed(entry.file->text(), name_id(entry.file->name()), module);
  }
  for (const Inst& inst : program_.code) add_place(inst.offset);
  if (pipeline.options.debug_info == DebugInfo::source) add_declared_places();

  std::vector<Position*> positions;
  for (Place& place : std::span(places_).subspan(1)) positions.push_back(&place.position);
  program_.sources.locate(positions);
}

// A file that only a `#line` names gets its name and no text.
Id SourceLines::name_id(const std::string& file_name) {
  Id& id = names_[file_name];
  if (id == Id::none) {
    id = module_.new_id();
    const std::string text = printable(file_name.empty() ? pipeline_.options.source_name : file_name);
    module_.source.op_with_text(Op::OpString, utf8_prefix(text, kLongestDebugText), {}, id);
  }
  return id;
}

void SourceLines::add_place(uint32_t offset) {
  if (offset == 0 || indices_.find(offset) != 0) return;
  const Sources& sources = program_.sources;
  const Span written = sources.written({offset});
  if (written.offset == kNowhere.offset) return;
  indices_[offset] = static_cast<uint32_t>(places_.size());
  places_.push_back({.file = name_id(sources.name_at(written.offset)),
                     .position = {.offset = written.offset},
                     .is_renumbered = sources.is_renumbered(written.offset)});
}

void SourceLines::add_declared_places() {
  for (const Function& function : program_.functions) add_place(function.span.offset);
  for (const Global& global : program_.globals) add_place(global.span.offset);
  for (const LocalName& local : program_.local_names) add_place(local.offset);
  for (const Scope& scope : program_.scopes) add_place(scope.offset);
  for (uint32_t id = kNumericTypeIds; id < program_.types.size(); ++id) {
    if (program_.types[TypeId{id}].kind != TypeKind::structure) continue;
    for (const Member& member : program_.types.members(TypeId{id})) add_place(member.span.offset);
  }
}

// A line lasts until the end of its block.
void SourceLines::mark(const Inst& inst, Body& body) {
  const auto& [file, position, is_renumbered] = place(inst.offset);
  if (position.line == 0 || !body.in_block()) return;
  if (file == line_file_ && position.line == line_ && body.block() == line_block_) return;
  body.code.op(Op::OpLine, file, position.line, position.column);
  line_file_ = file;
  line_ = position.line;
  line_block_ = body.block();
}

void name_locals(const EmitContext& context, const Function& function, const LiveCode& live) {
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
    if (local.is_own && live.contains(local.value)) name(local.value.instruction(), local.name);
  }
}

}  // namespace wgslc
