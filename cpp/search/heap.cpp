#include "search/heap.hpp"

#include <algorithm>
#include <cstdint>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace solitaire {
namespace {

constexpr std::align_val_t kCacheLine{64};

// Mapped directly where that is possible: malloc may hold on to what a big solve frees, and
// huge pages spare a table probe its TLB miss. AddressSanitizer watches only the ordinary heap.
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)

constexpr std::size_t kPage = 64 << 10;  // A multiple of every page size in use.

std::size_t whole_pages(std::size_t bytes) { return (bytes + kPage - 1) / kPage * kPage; }

void* obtain(std::size_t bytes, bool huge) {
  if (bytes < kPage) return ::operator new(bytes, kCacheLine, std::nothrow);
  bytes = whole_pages(bytes);
  const std::size_t slack = huge && bytes >= Heap::kHugePage ? Heap::kHugePage : 0;
  void* mapped =
      mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  if (!slack) return mapped;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % slack;
  char* block = static_cast<char*>(mapped) + before;
  if (before) munmap(mapped, before);
  munmap(block + bytes, slack - before);
  madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

void give_back(void* block, std::size_t bytes) {
  if (bytes < kPage) return ::operator delete(block, kCacheLine);
  munmap(block, whole_pages(bytes));
}

#else

void* obtain(std::size_t bytes, bool) { return ::operator new(bytes, kCacheLine, std::nothrow); }
void give_back(void* block, std::size_t) { ::operator delete(block, kCacheLine); }

#endif

}  // namespace

Heap::~Heap() {
  for (std::size_t i = 0; i < kept_count_; ++i) give_back(kept_[i].block, kept_[i].bytes);
}

void* Heap::allocate(std::size_t bytes, bool large_solve) noexcept {
  for (std::size_t i = kept_count_; i-- > 0;) {
    if (kept_[i].bytes != bytes) continue;
    void* block = kept_[i].block;
    std::shift_left(kept_.data() + i, kept_.data() + kept_count_--, 1);
    kept_bytes_ -= bytes;
    return block;
  }
  // A small solve touches little of its first blocks, and would pay for clearing whole huge pages.
  return obtain(bytes, large_solve);
}

void Heap::release(void* block, std::size_t bytes) noexcept {
  if (bytes > kMostBytesKept / 4) return give_back(block, bytes);
  while (kept_count_ == kept_.size() || kept_bytes_ + bytes > kMostBytesKept) {
    give_back(kept_[0].block, kept_[0].bytes);  // The longest unused.
    kept_bytes_ -= kept_[0].bytes;
    std::shift_left(kept_.data(), kept_.data() + kept_count_--, 1);
  }
  kept_[kept_count_++] = {block, bytes};
  kept_bytes_ += bytes;
}

}  // namespace solitaire
