#include "search/budget.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace solitaire {
namespace {

constexpr std::uint64_t kNodesBetweenChecks = 1024;
constexpr std::uint64_t kLargeSolve = 8 << 20;
constexpr double kSecondsBetweenCancelChecks = 0.01;

}  // namespace

Budget::Budget(const Limits& limits, Heap& heap, std::function<bool()> cancelled)
    : limits_(limits),
      heap_(heap),
      cancelled_(std::move(cancelled)),
      memory_limit_(limits.memory.value_or(UINT64_MAX)) {}

double Budget::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Budget::check() {
  if (nodes_ == limits_.nodes) throw Stopped{Stop::nodes};
  poll();
  next_check_ = std::min(nodes_ + kNodesBetweenChecks, limits_.nodes.value_or(UINT64_MAX));
}

void Budget::poll() {
  const double now = seconds();
  if (limits_.seconds && now >= *limits_.seconds) throw Stopped{Stop::seconds};
  if (cancelled_ && !is_cancelled_ && now >= last_cancel_check_ + kSecondsBetweenCancelChecks) {
    last_cancel_check_ = now;
    is_cancelled_ = cancelled_();
  }
  if (is_cancelled_) throw Stopped{Stop::cancel};
}

void* Budget::allocate(std::size_t bytes) {
  void* block = has_room(bytes) ? heap_.allocate(bytes, memory_ + bytes > kLargeSolve) : nullptr;
  if (!block) throw Stopped{Stop::memory};
  memory_ += bytes;
  peak_memory_ = std::max(peak_memory_, memory_);
  return block;
}

void Budget::release(void* block, std::size_t bytes) noexcept {
  heap_.release(block, bytes);
  memory_ -= bytes;
}

std::size_t Budget::chunk_bytes() const {
  return static_cast<std::size_t>(
      std::bit_floor(std::clamp<std::uint64_t>(memory_limit_ / 64, kLeastChunk, Heap::kHugePage)));
}

}  // namespace solitaire
