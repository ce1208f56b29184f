// Containers whose memory counts against a budget.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

#include "search/budget.hpp"

namespace solitaire {

// Asks for memory that will soon be read.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  __asm__ volatile("");  // Or GCC drops the call of a function that does nothing else.
#endif
}

// The number of an item in a list.
using Index = std::uint32_t;
inline constexpr Index kNoIndex = UINT32_MAX;

// A fixed number of uninitialised items.
template <class T>
class Block {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Block(Budget& budget, std::size_t size)
      : budget_(&budget), size_(size), items_(static_cast<T*>(budget.allocate(bytes(size)))) {}
  Block(Block&& other) noexcept
      : budget_(other.budget_), size_(other.size_), items_(std::exchange(other.items_, nullptr)) {}
  Block& operator=(Block&& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(items_, other.items_);
    return *this;
  }
  ~Block() {
    if (items_) budget_->release(items_, size_ * sizeof(T));
  }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t i) const { return items_[i]; }

 private:
  // A size_t may have only 32 bits. Twice the bytes of any block still fit it, so nothing that
  // doubles a block, or asks for room to, can wrap.
  static std::size_t bytes(std::size_t size) {
    if (size > SIZE_MAX / 2 / sizeof(T)) throw Stopped{Stop::memory};
    return size * sizeof(T);
  }

  Budget* budget_;
  std::size_t size_;
  T* items_;
};

// A list that grows by chunks, so that growing copies nothing and references stay good.
template <class T>
class List {
 public:
  explicit List(Budget& budget) : budget_(budget) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](std::size_t i) const { return pages_[i / kPerPage]->items[i % kPerPage]; }
  T& back() const { return (*this)[size_ - 1]; }

  void push(const T& item) {
    if (size_ == capacity_) grow();
    (*this)[size_++] = item;
  }
  // Pushes an item that will be known by its number.
  Index add(const T& item) {
    if (size_ == kNoIndex) throw Stopped{Stop::memory};
    push(item);
    return static_cast<Index>(size_ - 1);
  }

  void pop() { --size_; }
  void shrink(std::size_t size) { size_ = size; }

 private:
  // Items are grouped so that a chunk of any type fills its huge page exactly.
  static constexpr std::size_t kPerPage = Budget::kLeastChunk / sizeof(T);
  union Page {
    T items[kPerPage];
    char bytes[Budget::kLeastChunk];
  };

  // The first chunks are small, since most lists stay so and fresh memory is slow to touch.
  [[gnu::noinline]] void grow() {
    const std::size_t wanted = std::clamp<std::size_t>(std::bit_ceil(2 * pages_.size()), 8,
                                                       Heap::kHugePage / sizeof(Page));
    const std::size_t pages = budget_.chunk_bytes(wanted * sizeof(Page)) / sizeof(Page);
    const Block<Page>& chunk = chunks_.emplace_back(budget_, pages);
    pages_.resize(pages_.size() + pages);
    std::iota(pages_.end() - static_cast<std::ptrdiff_t>(pages), pages_.end(), &chunk[0]);
    capacity_ += kPerPage * pages;
  }

  Budget& budget_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::vector<Block<Page>> chunks_;
  std::vector<Page*> pages_;
};

// One field of each node on the way from after `before` to `last`. A node names its `parent`.
template <class Node, class Field>
std::vector<Field> path_to(const auto& nodes, Index last, Field Node::* field,
                           Index before = kNoIndex) {
  std::vector<Field> path;
  path.reserve(64);
  for (; last != before; last = nodes[last].parent) path.push_back(nodes[last].*field);
  std::ranges::reverse(path);
  return path;
}

}  // namespace solitaire
