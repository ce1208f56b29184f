// Raw memory for one thread's searches.
#pragma once

#include <array>
#include <cstddef>

namespace solitaire {

// Keeps a few freed blocks for the next solve, since a typical solve takes less time than
// faulting in fresh pages. Everything else goes straight back to the system.
class Heap {
 public:
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;
  static constexpr std::size_t kMostBytesKept = std::size_t{16} << 20;

  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  // Uninitialised and aligned to a cache line; null if the system has none.
  void* allocate(std::size_t bytes, bool large_solve) noexcept;
  void release(void* block, std::size_t bytes) noexcept;

 private:
  struct Kept {
    void* block;
    std::size_t bytes;
  };

  std::array<Kept, 64> kept_{};
  std::size_t kept_count_ = 0;
  std::size_t kept_bytes_ = 0;
};

}  // namespace solitaire
