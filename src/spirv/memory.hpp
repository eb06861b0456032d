// Memory access. A pointer stays a compile-time description until it is loaded or stored, so index clamps, stores that
// skip padding, uniform layouts and buffer views all live here.
#pragma once

#include "pipeline/usage.hpp"
#include "spirv/body.hpp"

namespace wgslc {

enum class Layout : uint8_t {
  plain,     // The same types as values have.
  laid_out,  // Types with WGSL's offsets and strides.
  raw,       // An array of words, addressed by byte offset: buffers, and uniform layouts that Vulkan 1.1 lacks.
};

enum class RootId : uint32_t {};           // The first are the program's globals.
enum class PointerId : uint32_t { none };  // And so are the next.

// How far invocations agree on an index into an array of bindings.
enum class Indexing : uint8_t { constant, dynamic, varying };

// One resource of such an array.
struct DescriptorChoice {
  RootId array{};
  Id index{};  // None for any other root.
  Indexing indexing = Indexing::constant;
};

// A SPIR-V variable, or a parameter that points to one.
struct Root {
  Id variable{};
  TypeId type{};
  StorageClass storage = StorageClass::Function;
  Layout layout = Layout::plain;
  bool wrapped = false;   // In a Block with one member.
  bool is_tight = false;  // Some of its parts have other forms: see uniform_layout.cpp.
  // Under the Vulkan memory model, barriers order only the accesses that are marked.
  bool is_non_private = false;
  bool has_non_private_texels = false;
  Size count;  // Of the outermost array's elements, or of a buffer's bytes. Zero if runtime-sized.

  Id resource_type{};  // Of each element, if it is an array of bindings.
  DescriptorChoice descriptor;
  PointerId holder{};  // If it is the rows of a member in a tight structure: the step to that member.
  Id ray_state{};      // Variables for the guards of a ray query.
  Id ray_end{};

  // Of a runtime-sized array, or in each dimension of the first level of a texture.
  Id shared_length{};  // A private variable, for callees.
  Id length{};         // Once the current function has needed it,
  Id last_index{};     // and likewise.
};

// The operand of a load or store in such memory.
constexpr Id kNonPrivate = literal(spv::MemoryAccessMask::NonPrivatePointer);

// A sum of a constant and an optional u32 value.
struct Offset {
  uint32_t constant = 0;
  Id variable{};
};

enum class ShapeId : uint32_t { none };

// What a callee knows of a pointer argument without being told: its variable, and the path from there. Equal shapes
// have equal ids.
struct PointerShape {
  enum class Kind : uint8_t {
    local,    // A function's variable, which is passed.
    global,   // The module-scope variable `root`.
    raw,      // Somewhere in `root`, or in the rows of `parent`. The offset and the length are passed.
    member,   // Of `parent`.
    indexed,  // An element, column or component of `parent`, whose index is passed.
  };

  Kind kind = Kind::local;
  TypeId type{};
  RootId root{};
  ShapeId parent{};
  uint32_t member = 0;
  Indexing indexing = Indexing::constant;  // If `root` is an array of bindings. That index is passed first.

  bool operator==(const PointerShape&) const = default;
};

struct Pointer {
  TypeId type{};
  RootId root{};
  PointerId parent{};
  Id index{};                // From the parent.
  uint32_t member = 0;       // The index, if the parent is a structure.
  PointerId last_indexed{};  // The nearest step of its path that is not to a member.
  ShapeId shape{};           // Once it has been passed to a function.
  bool signed_index = false;
  bool inside = false;  // In raw memory: the offset is known to be inside the variable.
  Offset offset;        // In raw memory.
  Id length{};          // In raw memory: a buffer's bytes, or the elements of a view's runtime-sized array.
};

inline TypeId size_type_of(const Type& texture) {
  const TextureRow& row = row_of(texture.texture);
  return numeric_type(Scalar::u32, row.extents() + (row.arrayed ? 1 : 0));
}

class Memory {
 public:
  Memory(const Pipeline& pipeline, const Usage& usage, SpirvModule& module, Body& body);

  const Pointer& operator[](PointerId id) const { return pointers_[id]; }
  [[nodiscard]] const Root& root(PointerId id) const { return roots_[pointers_[id].root]; }

  // Globals.
  [[nodiscard]] Id variable_of(GlobalId id) const { return roots_[RootId{index_of(id)}].variable; }
  void declare_global(GlobalId id, Size count, Id initializer);
  static PointerId global(GlobalId id) { return PointerId{index_of(id) + 1}; }

  // Pointers last until the next function begins.
  void begin_function(bool is_entry_point);
  PointerId local(Id variable, TypeId type, StorageClass storage = StorageClass::Function);
  PointerId local(const Root& root) { return pointers_.add({.type = root.type, .root = roots_.add(root)}); }
  PointerId temporary(Id value, TypeId type);
  PointerId constant_table(Id constant, TypeId type);

  [[nodiscard]] uint32_t pointer_count() const { return pointers_.size() - program_.globals.size(); }
  PointerId part(PointerId base, uint32_t index);

  // `index` is taken to be in range.
  PointerId element(PointerId base, Id index, bool is_signed = false);

  // Brings an index into the range of the composite that `base` points to.
  PointerId clamped_element(PointerId base, Id index);

  // Of the composite that `base` points to.
  [[nodiscard]] Size count_of(PointerId base) const;

  // binding_arrays.cpp
  Root descriptor(RootId array, Id index, Indexing indexing);
  Id mark_if_varying(const Root& base, Id id) {
    if (base.descriptor.indexing == Indexing::varying) module_.decorate(id, Decoration::NonUniform);
    return id;
  }

  // pointer_arguments.cpp
  ShapeId split_pointer(PointerId id, Ids& arguments);
  void add_parameter_types(ShapeId id, Ids& types);
  PointerId join_pointer(ShapeId id, std::span<const Id>& parameters);  // Takes those that it needs from the front.

  Id address(PointerId id);                       // Not of raw memory.
  Id element_address(PointerId array, Id index);  // In raw memory, of that word of the whole variable.
  Id load(PointerId pointer);
  void store(PointerId pointer, Id value);
  Id scope(PointerId pointer);  // For an atomic operation.

  // lengths.cpp
  Id array_length(PointerId pointer);
  Id texture_size(PointerId texture, Id level = Id::none);  // With the count of layers last. No level means the first.
  Id last_texel(PointerId texture, Id level);
  [[nodiscard]] bool shares_length(GlobalId id) const;
  void share_length(PointerId buffer);  // As each entry point that uses it begins.

  // raw_memory.cpp
  Id buffer_length(PointerId buffer);
  PointerId shrink_buffer(PointerId buffer, TypeId type);
  PointerId view(PointerId buffer, TypeId type, Offset offset, Id size);
  PointerId word_of(GlobalId buffer, Id index);
  Size words_in(Size bytes);
  Id word_index(PointerId pointer);
  Id word_count(PointerId pointer);  // Of its whole variable.

 private:
  PointerId child(PointerId base, TypeId type, Id index);
  Id address_inside(const Root& base, PointerId id, Id pointee = Id::none);
  Id access_chain(const Root& base, Id pointee, std::span<const Id> indices);
  Id load_from(const Root& base, TypeId type, Id address) {
    return base.is_non_private ? body_.op(Op::OpLoad, type, address, kNonPrivate) : body_.op(Op::OpLoad, type, address);
  }
  void store_to(const Root& base, Id address, Id value) {
    if (base.is_non_private) return body_.code.op(Op::OpStore, address, value, kNonPrivate);
    body_.code.op(Op::OpStore, address, value);
  }
  Id load_laid_out(PointerId id);
  Id load_array(PointerId pointer);
  void store_parts(PointerId pointer, Id value);
  void decorate_resource(GlobalId id, Id variable);

  // uniform_layout.cpp
  [[nodiscard]] bool is_in_columns(PointerId id) const;
  PointerId enter_rows(PointerId member);
  void add_tight_steps(PointerId id, Ids& indices);

  // lengths.cpp
  template <class Compute>
  Id once(PointerId pointer, Id Root::* kept, Compute compute);
  Id measure(const Root& buffer);
  Id last_index(PointerId pointer);

  // pointer_arguments.cpp
  ShapeId shape_of(PointerId id);
  RootId joined_root(const PointerShape& shape, std::span<const Id>& parameters);
  void add_indices(PointerId id, Ids& arguments);

  // raw_memory.cpp
  Id raw_type(const Global& global, Size bytes);
  Id variable_bytes(const Root& base);
  Id sum(Offset offset);
  Id offset_bits(Offset offset, uint32_t shift, uint32_t mask = UINT32_MAX);
  [[nodiscard]] bool fills_row(PointerId pointer) const;
  [[nodiscard]] bool fits_in_variable(PointerId pointer) const;
  Offset offset_inside(PointerId pointer);
  Id raw_address(const Root& base, TypeId type, std::span<const Id> indices);
  Id word_address(const Root& base, Offset offset);
  Id load_word(const Root& base, Offset offset);
  Id load_raw(PointerId pointer);
  void store_raw_scalar(PointerId pointer, Id value);

  const Pipeline& pipeline_;
  const Usage& usage_;
  SpirvModule& module_;
  Body& body_;
  const Program& program_ = pipeline_.program;
  const Types& types_ = program_.types;
  Vector<Root, 48, RootId> roots_;
  Vector<Pointer, 96, PointerId> pointers_;
  Vector<RootId, 8> measured_;  // Those with a `length` or a `last_index`.
  bool in_entry_point_ = false;
  HashMap<Id, 8> tables_;
  Vector<PointerShape, 8, ShapeId> shapes_;
  HashMap<ShapeId, 8> shape_ids_;
};

}  // namespace wgslc
