// Each variable is taken apart into leaves: the parts that one store can zero. A leaf inside arrays stands for all its
// copies, which are numbered from 0 and dealt out to the invocations. Leaves with the same count share a loop.
#include "spirv/zeroing.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/sort.hpp"

namespace wgslc {
namespace {

class Zeroing {
 public:
  explicit Zeroing(const EmitContext& context) : context_(context), steps_(1, {}) {}

  void add_variable(GlobalId id) {
    const TypeId type = context_.program.globals[id].type;
    const Root& root = memory_.root(context_.operands.global(id));
    // An open count is a factor of its own, beside a known count of 1.
    if (types_[type].kind == TypeKind::buffer) {
      const Size words = memory_.words_in(root.count);
      leaves_.add({.global = id, .copies = std::max(words.known, 1U), .open_copies = words.open});
    } else if (types_[type].open_count) {
      const uint32_t count = std::max(root.count.known, 1U);
      add_leaves({id, add_step({.count = count}), count, root.count.open}, types_[type].element);
    } else {
      add_leaves({id}, type);
    }
  }

  [[nodiscard]] bool is_empty() const { return leaves_.empty(); }

  void emit(Id invocation, Size invocations) {
    const auto order = [](const Leaf& leaf) {
      return std::tuple(leaf.open_copies, leaf.copies, leaf.global, leaf.step);
    };
    sort_by(leaves_, order);
    for (const Leaf* first = leaves_.begin(); first != leaves_.end();) {
      const Leaf* const end = std::find_if(first, std::as_const(leaves_).end(), [&](const Leaf& leaf) {
        return leaf.copies != first->copies || leaf.open_copies != first->open_copies;
      });
      emit_group({first, end}, invocation, invocations);
      first = end;
    }
  }

 private:
  enum class StepId : uint32_t { none };

  // From an array to one of its `count` elements, or else from a structure to its `member`.
  struct Step {
    StepId parent{};
    uint32_t count = 0;
    uint32_t member = 0;

    [[nodiscard]] bool is_array() const { return count != 0; }
  };

  struct Leaf {
    GlobalId global{};
    StepId step{};
    uint32_t copies = 1;
    Id open_copies{};  // A further factor, from the outermost array.
  };

  StepId add_step(Step step) {
    constexpr size_t kWordsPerStep = 8;  // At the least. A type that doubles is refused here, before it fills memory.
    module_.check_size(steps_.size() * kWordsPerStep);
    return steps_.add(step);
  }

  void add_leaves(Leaf leaf, TypeId id) {
    const Type& type = types_[id];
    if (type.kind == TypeKind::array) {
      add_leaves({leaf.global, add_step({.parent = leaf.step, .count = type.count}), leaf.copies * type.count,
                  leaf.open_copies},
                 type.element);
    } else if (type.kind == TypeKind::structure && type.has(kHasArray | kHasAtomic)) {
      for (uint32_t i = 0; i < type.count; ++i) {
        add_leaves({leaf.global, add_step({.parent = leaf.step, .member = i}), leaf.copies, leaf.open_copies},
                   types_.part(id, i));
      }
    } else {
      leaves_.add(leaf);
    }
  }

  void emit_group(std::span<const Leaf> group, Id invocation, Size invocations) {
    const auto zero_all = [&](Id copy) {
      for (const Leaf& leaf : group) zero(leaf, copy);
    };
    const Leaf& first = group[0];
    const bool is_known = first.open_copies == Id::none && invocations.open == Id::none;
    if (is_known && first.copies == invocations.known) return zero_all(invocation);
    Id total = module_.u32(first.copies);
    if (first.open_copies != Id::none) total = body_.op(Op::OpIMul, kU32, first.open_copies, total);
    if (first.open_copies == Id::none && first.copies <= std::max(invocations.known, 1U)) {
      body_.if_then(body_.op(Op::OpULessThan, kBool, invocation, total), [&] { zero_all(invocation); });
    } else {
      body_.counted_loop(invocation, total, module_.id_of(invocations), zero_all);
    }
  }

  void zero(const Leaf& leaf, Id copy) {
    module_.check_size(body_.code.size());
    const bool is_buffer = types_[context_.program.globals[leaf.global].type].kind == TypeKind::buffer;
    const PointerId pointer = is_buffer ? memory_.word_of(leaf.global, copy) : locate(leaf.global, leaf.step, copy);
    // Atomics too: nothing else can reach them before the barrier, and Samsung's Xclipse takes OpAtomicStore for an
    // add.
    const TypeId type = memory_[pointer].type;
    memory_.store(pointer, module_.zero(types_[type].kind == TypeKind::atomic ? types_[type].element : type));
  }

  [[nodiscard]] bool is_in_array(StepId at) const {
    return at != StepId::none && (steps_[at].is_array() || is_in_array(steps_[at].parent));
  }

  // The innermost index varies fastest, so that neighbouring invocations write neighbouring words.
  PointerId locate(GlobalId global, StepId at, Id copy) {
    if (at == StepId::none) return context_.operands.global(global);
    const Step step = steps_[at];
    if (!step.is_array()) return memory_.part(locate(global, step.parent, copy), step.member);
    if (!is_in_array(step.parent)) return memory_.element(locate(global, step.parent, copy), copy);
    const Id count = module_.u32(step.count);
    const Id index = body_.op(Op::OpUMod, kU32, copy, count);
    return memory_.element(locate(global, step.parent, body_.op(Op::OpUDiv, kU32, copy, count)), index);
  }

  const EmitContext& context_;
  const Types& types_ = context_.program.types;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
  Memory& memory_ = context_.memory;
  Vector<Step, 16, StepId> steps_;
  Vector<Leaf, 16> leaves_;
};

Size count_invocations(const EmitContext& context, const std::array<Size, 3>& size) {
  if (std::ranges::none_of(size, &Size::is_open)) {
    return {size[0].known * size[1].known * size[2].known};
  }
  Id product = context.module.id_of(size[0]);
  for (const Size factor : {size[1], size[2]}) {
    product = context.body.op(Op::OpIMul, kU32, product, context.module.id_of(factor));
  }
  return {0, product};
}

}  // namespace

void zero_workgroup_memory(const EmitContext& context, const EntryFunction& function, StageInterface& interface) {
  Zeroing zeroing(context);
  for (const GlobalId id : context.pipeline.globals(function.entry)) {
    if (context.program.globals[id].space == AddressSpace::workgroup) zeroing.add_variable(id);
  }
  if (zeroing.is_empty()) return;
  const Id invocation = interface.load_builtin(BuiltinValue::local_invocation_index);
  zeroing.emit(invocation, count_invocations(context, function.workgroup_size));
  context.body.barrier(spv::MemorySemanticsMask::WorkgroupMemory);
}

}  // namespace wgslc
