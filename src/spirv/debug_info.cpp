#include "spirv/debug_info.hpp"

#include "base/unicode.hpp"

namespace wgslc {

SourceLines::SourceLines(const Pipeline& pipeline, SpirvModule& module) : program_(pipeline.program) {
  constexpr size_t kLongestText = 65'000;  // In bytes. SPIR-V's limit on a string is 65,535 characters.
  for (const Sources::Entry& entry : program_.sources.entries()) {
    const SourceFile& file = *entry.file;
    const std::string& name = file.name().empty() ? pipeline.options.source_name : file.name();
    const Id id = module.new_id();
    source_files_.add(id);
    module.source.op_with_text(Op::OpString, utf8_prefix(printable(name), kLongestText), {}, id);
    // SPIR-V has a code for WGSL, but validators from before 2023 reject it.
    std::string_view text = utf8_prefix(file.text(), kLongestText);
    module.source.op_with_text(Op::OpSource, text, {}, spv::SourceLanguage::Unknown, 0, id);
    for (size_t done = text.size(); done < file.text().size(); done += text.size()) {
      text = utf8_prefix(file.text().substr(done), kLongestText);
      module.source.op_with_text(Op::OpSourceContinued, text, {});
    }
  }

  positions_.resize(program_.code.size());
  std::vector<Position*> places;
  for (uint32_t at = 0; at < program_.code.size(); ++at) {
    positions_[at].offset = program_.code[InstId{at}].offset;
    if (positions_[at].offset != 0) places.push_back(&positions_[at]);
  }
  program_.sources.locate(places);
}

// A line lasts until the end of its block.
void SourceLines::mark(InstId id, Body& body) {
  const Position& position = positions_[index_of(id)];
  if (position.line == 0 || !body.in_block()) return;
  const Sources& sources = program_.sources;
  const Id file = source_files_[&sources.entry_at(program_.code[id].offset) - sources.entries().data()];
  if (file == line_file_ && position.line == line_ && body.block() == line_block_) return;
  body.code.op(Op::OpLine, file, position.line, position.column);
  line_file_ = file;
  line_ = position.line;
  line_block_ = body.block();
}

void name_locals(const Context& context, const Function& function) {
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
  for (const LocalName& local : program.local_names.slice(function.local_names)) name(local.value, local.name);
}

}  // namespace wgslc
