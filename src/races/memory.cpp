#include "races/memory.hpp"

#include <algorithm>

namespace wgslc::races {
namespace {

constexpr uint32_t kWholeFloats = 2048;  // Even an f16 holds the integers below this.

constexpr Range kEveryLeaf{0, UINT32_MAX};

// What all invocations load from one place is a parameter, however it got there.
Word shared_by_all(Word word) {
  const Origins kept = word.origins & ~(kInvocation | kLimit | kData);
  return word.with_only(word.from(kInputs) ? kept | kParameter : kept);
}

}  // namespace

Pointer Memory::member(Pointer base, uint32_t part) {
  if (is_vector(base.type)) {
    base.component = Word{part};
    base.is_component = true;
  } else {
    base.leaf = words_.add(base.leaf, Word{shapes_.first_leaf(base.type, part)});
  }
  base.type = program_.types.part(base.type, part);
  return base;
}

Pointer Memory::element(Pointer base, Word index, bool is_signed, Mask active) {
  const uint32_t count = shapes_.count(base.type);
  if (count == 0 && !base.variable->is_buffer()) index = kUnknownWord;
  if (count != 0 && index.is_known() && words_.largest(index) >= count) {
    const Mask outside = words_.apply(std::greater_equal<uint32_t>(), index, Word{count});
    if (base.overrun.invocations.is_zero()) {
      base.overrun = {words_.both(outside, active.with_only(0)), base.type, base.leaf, index, is_signed};
    }
    index = words_.select(index, Word{count - 1}, outside);
  }
  const TypeId element = program_.types[base.type].element;
  if (is_vector(base.type)) {
    base.component = index;
    base.is_component = true;
  } else {
    const uint32_t stride = shapes_.leaves(element);
    base.leaf =
        words_.add(stride == 1 ? index : words_.apply(std::multiplies<uint32_t>(), index, Word{stride}), base.leaf);
  }
  base.type = element;
  return base;
}

void Memory::load(const Pointer& pointer, Mask active, const Trial& trial, std::span<Leaf> value) {
  effort_.spend(std::ssize(value) * Effort::kLeaf);
  const Range read = extent(pointer);
  const Range written = pointer.variable->written;
  if ((pointer.origins() & kUnknown) != 0 || (read.begin < written.end && written.begin < read.end)) {
    std::ranges::fill(value, kUnknownLeaf);
    return;
  }
  for (uint32_t leaf = 0; leaf < value.size(); ++leaf) {
    const TypeId type = shapes_.type_of_leaf(pointer.type, leaf);
    for (uint32_t component = 0; component < rows_of(type); ++component) {
      value[leaf][component] = pointer.variable->is_buffer() ? input(pointer, leaf, component, scalar_of(type), trial)
                                                             : gather(pointer, leaf, component, active);
    }
  }
}

Range Memory::extent(const Pointer& pointer) const {
  const bool is_fixed = !pointer.leaf.from(kInvocation | kUnknown);
  return is_fixed ? Range{pointer.leaf.bits, pointer.leaf.bits + shapes_.leaves(pointer.type)} : kEveryLeaf;
}

void Memory::overwrite(const Pointer& pointer) {
  const Range more = extent(pointer);
  Range& written = pointer.variable->written;
  written = written.empty() ? more : Range{std::min(written.begin, more.begin), std::max(written.end, more.end)};
}

Word Memory::input(const Pointer& pointer, uint32_t leaf, uint32_t component, Scalar scalar, const Trial& trial) {
  const GlobalId buffer = pointer.variable->global;
  const bool is_runtime_sized = program_.types[program_.globals[buffer].type].has(kRuntimeSized);
  const auto bits_of = [&](uint32_t lane) {
    const uint32_t number = trial.input(is_runtime_sized, index_of(buffer), words_.at(pointer.leaf, lane) + leaf,
                                        words_.at(pointer.component, lane) + component);
    return is_float(scalar) ? Lane::of_real(number % kWholeFloats).word(scalar) : number;
  };
  if ((pointer.origins() & kInvocation) == 0) return {bits_of(0), false, kParameter};
  effort_.spend(words_.invocations() * Effort::kLane);
  return words_.build(kInvocation | kData, bits_of);
}

Word Memory::gather(const Pointer& pointer, uint32_t leaf, uint32_t component, Mask active) {
  const auto held_for = [&](uint32_t lane) {
    return pointer.variable
        ->leaves[words_.at(pointer.leaf, lane) + leaf][words_.at(pointer.component, lane) + component];
  };
  if (!pointer.leaf.varies && !pointer.component.varies) {
    const bool is_shared = pointer.variable->space == AddressSpace::workgroup;
    return (is_shared ? shared_by_all(held_for(0)) : held_for(0)).with(pointer.origins());
  }
  Origins origins = pointer.origins();
  words_.for_each(active, [&](uint32_t lane) { origins |= held_for(lane).origins; });
  if ((origins & kUnknown) != 0) return kUnknownWord;
  return words_.build(origins, [&](uint32_t lane) { return words_.at(held_for(lane), lane); });
}

void Memory::store(const Pointer& pointer, Mask active, std::span<const Leaf> value) {
  effort_.spend(std::ssize(value) * Effort::kLeaf);
  // With other inputs, it might have written any other part.
  if ((pointer.origins() & (kInputs | kUnknown)) != 0) blur(*pointer.variable, pointer.origins());
  if ((pointer.origins() & kUnknown) != 0) return;
  for (uint32_t leaf = 0; leaf < value.size(); ++leaf) {
    for (uint32_t component = 0; component < rows_of(shapes_.type_of_leaf(pointer.type, leaf)); ++component) {
      scatter(pointer, leaf, component, active.with_only(0), value[leaf][component].with(pointer.origins()));
    }
  }
}

void Memory::scatter(const Pointer& pointer, uint32_t leaf, uint32_t component, Mask active, Word value) {
  Variable& variable = *pointer.variable;
  const auto held_for = [&](uint32_t lane) -> Word& {
    return variable.leaves[words_.at(pointer.leaf, lane) + leaf][words_.at(pointer.component, lane) + component];
  };
  if (variable.space == AddressSpace::workgroup) {
    words_.for_each(active, [&](uint32_t lane) {
      held_for(lane) = {value.is_known() ? words_.at(value, lane) : 0, false, value.origins};
    });
    return;
  }
  // Those that store to the same place do so together.
  while (!active.is_zero()) {
    const uint32_t lane = words_.first(active);
    const auto agrees = [&](Word word) { return words_.equal(word, Word{words_.at(word, lane)}).with_only(0); };
    const Mask together = words_.both(active, words_.both(agrees(pointer.leaf), agrees(pointer.component)));
    Word& held = held_for(lane);
    held = together.same_bits(variable.scope) ? value : words_.select(held, value, together);
    active = together.same_bits(active) ? kNobody : words_.except(active, together);
  }
}

void Memory::blur(std::span<Leaf> leaves, Origins origins) {
  effort_.spend(std::ssize(leaves) * Effort::kLane);
  for (Leaf& leaf : leaves) {
    for (Word& word : leaf) word.origins |= origins & ~kGroup;
  }
}

void Memory::blur(Variable& variable, Origins origins) {
  if (variable.is_buffer() && (origins & kUnknown) != 0) variable.written = kEveryLeaf;
  blur(variable.leaves, origins);
}

}  // namespace wgslc::races
