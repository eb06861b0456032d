#include "spirv/debug_types.hpp"

#include "base/unicode.hpp"

namespace wgslc {
namespace {

constexpr uint32_t kDwarfVersion = 4;

// A debugger counts lines by their line feeds, and WGSL has other breaks too.
std::string with_line_feeds(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const CodePoint c = decode_utf8(text);
    const uint32_t length = std::max(c.length, 1U);
    result += is_line_break(c.value) && !text.starts_with("\r\n") ? "\n" : text.substr(0, length);
    text.remove_prefix(length);
  }
  return result;
}

uint32_t encoding_of(Scalar scalar) {
  if (is_float(scalar)) return NonSemanticShaderDebugInfo100Float;
  if (is_unsigned(scalar)) return NonSemanticShaderDebugInfo100Unsigned;
  return is_integer(scalar) ? NonSemanticShaderDebugInfo100Signed : NonSemanticShaderDebugInfo100Boolean;
}

}  // namespace

DebugTypes::DebugTypes(const Program& program, SpirvModule& module, SourceLines& lines)
    : program_(program), module_(module), lines_(lines) {
  for (const Sources::Entry& entry : program.sources.entries()) {
    if (!entry.is_file()) continue;
    const Id source = add_source(*entry.file);
    if (root_source_ == Id::none) root_source_ = source;
  }
  unit_ = declare(NonSemanticShaderDebugInfo100DebugCompilationUnit,
                  {module.u32(NonSemanticShaderDebugInfo100Version), module.u32(kDwarfVersion), root_source_,
                   module.u32(index_of(spv::SourceLanguage::Unknown))});
}

Id DebugTypes::add_source(const SourceFile& file) {
  const Id name = lines_.name_id(file.name());
  if (const Id known = sources_.find(pair_key(name, false)); known != Id::none) return known;
  const std::string whole = with_line_feeds(file.text());
  Id source{};
  std::string_view rest = whole;
  do {
    const std::string_view piece = utf8_prefix(rest, kLongestDebugText);
    const Id text = module_.new_id();
    module_.source.op_with_text(Op::OpString, piece, {}, text);
    if (source == Id::none) {
      source = declare(NonSemanticShaderDebugInfo100DebugSource, {name, text});
    } else {
      declare(NonSemanticShaderDebugInfo100DebugSourceContinued, {text});
    }
    rest.remove_prefix(piece.size());
  } while (!rest.empty());
  return sources_[pair_key(name, false)] = source;
}

Id DebugTypes::declare(DebugOp op, std::initializer_list<Id> operands, std::span<const Id> rest) {
  Ids all;
  all.append(std::span(operands.begin(), operands.size()));
  all.append(rest);
  const Id nothing = module_.type(TypeId::none);
  const Id set = module_.debug_source();
  const Id id = module_.new_id();
  module_.globals.op_with_list(Op::OpExtInst, all, nothing, id, set, op);
  module_.check_size(0);
  return id;
}

Id DebugTypes::string(std::string_view text) {
  text = utf8_prefix(text, kLongestDebugName);
  if (const auto known = strings_.find(text); known != strings_.end()) return known->second;
  const Id id = module_.new_id();
  module_.source.op_with_text(Op::OpString, text, {}, id);
  strings_.emplace(text, id);
  return id;
}

// The lines that `#line` gives are not those of any text that is here, so their source has only a name.
DebugTypes::Location DebugTypes::locate(uint32_t offset) {
  const SourceLines::Place& place = lines_.place(offset);
  if (place.file == Id::none) return {root_source_, module_.u32(1), module_.u32(0)};
  const uint64_t key = pair_key(place.file, place.is_renumbered);
  if (sources_.find(key) == Id::none) sources_[key] = declare(NonSemanticShaderDebugInfo100DebugSource, {place.file});
  return {sources_.find(key), module_.u32(place.position.line), module_.u32(place.position.column)};
}

Id DebugTypes::type(TypeId id) {
  if (const Id known = types_by_id_.find(index_of(id)); known != Id::none) return known;
  const Id made = make_type(id);
  return types_by_id_[index_of(id)] = made;
}

Id DebugTypes::make_type(TypeId id) {
  const Type& t = types_[id];
  switch (t.kind) {
    case TypeKind::none: return module_.type(id);
    case TypeKind::scalar:
      return declare(NonSemanticShaderDebugInfo100DebugTypeBasic,
                     {string(name_of(t.scalar)), bits(t.size), module_.u32(encoding_of(t.scalar)), module_.u32(0)});
    case TypeKind::vector:
      return declare(NonSemanticShaderDebugInfo100DebugTypeVector, {type(t.element), module_.u32(t.count)});
    case TypeKind::matrix:
      return declare(NonSemanticShaderDebugInfo100DebugTypeMatrix,
                     {type(t.element), module_.u32(t.count), module_.boolean(true)});
    case TypeKind::array:
      return declare(NonSemanticShaderDebugInfo100DebugTypeArray, {type(t.element), module_.u32(t.count)});
    case TypeKind::atomic:
    case TypeKind::pointer: return type(t.element);
    default: return composite(id);
  }
}

// A structure, which is taken to be where its first member is, or else an opaque type.
Id DebugTypes::composite(TypeId id) {
  const Id flags = module_.u32(NonSemanticShaderDebugInfo100FlagIsPublic);
  const bool is_opaque = types_[id].kind != TypeKind::structure;
  Ids members;
  for (const Member& member : is_opaque ? std::span<const Member>() : types_.members(id)) {
    const Location at = locate(member.span.offset);
    members.add(declare(NonSemanticShaderDebugInfo100DebugTypeMember,
                        {string(member.name), type(member.type), at.source, at.line, at.column, bits(member.offset),
                         bits(member.size), flags}));
  }
  const std::string name = (is_opaque ? "@" : "") + types_.spell(id, kLongestDebugName);
  const Location at = locate(is_opaque ? 0 : types_.members(id)[0].span.offset);
  const Id size = is_opaque ? declare(NonSemanticShaderDebugInfo100DebugInfoNone, {}) : bits(types_[id].size);
  return declare(NonSemanticShaderDebugInfo100DebugTypeComposite,
                 {string(name), module_.u32(NonSemanticShaderDebugInfo100Structure), at.source, at.line, at.column,
                  unit_, string(name), size, flags},
                 members);
}

// A debugger knows the resources from their own names and types.
void DebugTypes::declare_variables(const Memory& memory) {
  for (uint32_t index = 0; index < program_.globals.size(); ++index) {
    const Global& global = program_.globals[GlobalId{index}];
    const Id variable = memory.variable_of(GlobalId{index});
    const bool is_own = global.space == AddressSpace::private_ || global.space == AddressSpace::workgroup;
    if (variable == Id::none || !is_own || types_[global.type].has(kOpaque)) continue;
    const Location at = locate(global.span.offset);
    declare(NonSemanticShaderDebugInfo100DebugGlobalVariable,
            {string(global.name), type(global.type), at.source, at.line, at.column, unit_, string(global.name),
             variable, module_.u32(NonSemanticShaderDebugInfo100FlagIsDefinition)});
  }
}

}  // namespace wgslc
