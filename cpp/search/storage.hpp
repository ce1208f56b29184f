// Containers whose memory counts against a budget.
#pragma once

#include <bit>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "search/budget.hpp"

namespace solitaire {

// A fixed number of uninitialised items.
template <class T>
class Block {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Block(Budget& budget, std::size_t size)
      : budget_(&budget), size_(size), items_(static_cast<T*>(budget.allocate(size * sizeof(T)))) {}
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
  Budget* budget_;
  std::size_t size_;
  T* items_;
};

// A list that grows by chunks, so that growing copies nothing and references stay good.
template <class T>
class List {
 public:
  explicit List(Budget& budget)
      : budget_(budget), shift_(std::countr_zero(budget.chunk_bytes() / sizeof(Page))) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](std::size_t i) const {
    const std::size_t page = i / kPerPage;
    return chunks_[page >> shift_][page & ((std::size_t{1} << shift_) - 1)].items[i % kPerPage];
  }
  T& back() const { return (*this)[size_ - 1]; }

  void push(const T& item) {
    if (size_ == capacity_) grow();
    (*this)[size_++] = item;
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

  void grow() {
    chunks_.emplace_back(budget_, std::size_t{1} << shift_);
    capacity_ += kPerPage << shift_;
  }

  Budget& budget_;
  std::size_t shift_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::vector<Block<Page>> chunks_;
};

}  // namespace solitaire
