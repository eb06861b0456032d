// The array that holds nearly all of the compiler's data.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>

#include "base/compiler.hpp"

namespace wgslc {

// Ids are enumerations, so that the id of one table cannot index another.
template <class Id>
constexpr uint32_t index_of(Id id) {
  return static_cast<uint32_t>(id);
}

// Consecutive items of a table.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  [[nodiscard]] uint32_t size() const { return end - begin; }
  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] bool contains(uint32_t item) const { return begin <= item && item < end; }
};

// The part of a `Vector` that is the same for every type, so that the code for growing one is there only once.
class VectorStorage {
 protected:
  VectorStorage(void* items, size_t capacity) : items_(items), capacity_(capacity) {}

  [[gnu::noinline]] void reallocate(size_t capacity, size_t item_bytes, size_t inline_capacity);
  [[gnu::noinline]] void grow(size_t added, size_t item_bytes, size_t inline_capacity);
  void release(size_t inline_capacity) {
    if (capacity_ != inline_capacity) ::operator delete(items_);
  }

  void* items_;
  size_t size_ = 0;
  size_t capacity_;
};

// A growable array of plain values, indexed by `Id`. The first `kInline` items live in the object itself: a small
// shader compiles in a few microseconds, and growing dozens of heap arrays from nothing would double that.
template <class T, size_t kInline, class Id = size_t>
class Vector : VectorStorage {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));

 public:
  Vector() : VectorStorage(inline_, kInline) {}
  Vector(size_t count, const T& value) : Vector() { resize(count, value); }
  Vector(const Vector& other) : Vector() { append(other); }
  Vector& operator=(const Vector&) = delete;
  ~Vector() { release(kInline); }

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(size_); }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Id next_id() const { return static_cast<Id>(size_); }

  T& operator[](Id id) { return items()[checked(static_cast<size_t>(id))]; }
  const T& operator[](Id id) const { return items()[checked(static_cast<size_t>(id))]; }
  T& back() { return items()[checked(size_ - 1)]; }
  T* begin() { return items(); }
  T* end() { return items() + size_; }
  [[nodiscard]] const T* begin() const { return items(); }
  [[nodiscard]] const T* end() const { return items() + size_; }

  std::span<T> from(size_t first) { return {items() + first, size_ - first}; }
  std::span<T> slice(Range range) { return {items() + range.begin, range.size()}; }
  [[nodiscard]] std::span<const T> slice(Range range) const { return {items() + range.begin, range.size()}; }

  WGSLC_ALWAYS_INLINE Id add(T item) {
    *extend(1) = item;
    return static_cast<Id>(size_ - 1);
  }

  // Builds the item in place. A hot path prefers this to `add`: copying a structure whose fields were only just
  // written stalls the processor.
  template <class... Fields>
  WGSLC_ALWAYS_INLINE T& emplace(Fields... fields) {
    return *new (extend(1)) T{fields...};
  }

  // `items` must not be part of this array.
  void append(std::span<const T> items) { std::copy(items.begin(), items.end(), extend(items.size())); }

  // Adds `count` items for the caller to fill.
  WGSLC_ALWAYS_INLINE T* extend(size_t count) {
    if (size_ + count > capacity_) [[unlikely]] {
      grow(count, sizeof(T), kInline);
    }
    size_ += count;
    return items() + (size_ - count);
  }

  // For a loop that keeps the end in a register: it may write `count` items from the result on, and then says where
  // it stopped with `end_at`.
  WGSLC_ALWAYS_INLINE T* make_room(size_t count) {
    T* const room = extend(count);
    size_ -= count;
    return room;
  }
  void end_at(const T* end) { size_ = static_cast<size_t>(end - items()); }

  // For a condition that the processor could not predict. It has no branch.
  WGSLC_ALWAYS_INLINE void add_if(bool condition, T item) {
    *make_room(1) = item;
    size_ += static_cast<size_t>(condition);
  }

  T pop() {
    const T item = back();
    --size_;
    return item;
  }
  void truncate(size_t count) {
    assert(count <= size_);
    size_ = count;
  }
  void clear() { size_ = 0; }

  void resize(size_t count, const T& value = {}) {
    const size_t added = count - std::min(count, size_);
    std::fill_n(extend(added), added, value);
    size_ = count;
  }

  void reserve(size_t count) {
    if (count > capacity_) reallocate(count, sizeof(T), kInline);
  }

 private:
  [[nodiscard]] size_t checked(size_t index) const {
    assert(index < size_);
    return index;
  }

  [[nodiscard]] T* items() const { return static_cast<T*>(items_); }

  alignas(T) std::byte inline_[kInline * sizeof(T)];
};

}  // namespace wgslc
