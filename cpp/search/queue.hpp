// Numbered items in the order of their scores.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "search/storage.hpp"

namespace solitaire {

// Scores run from 0, the best, to this; greater ones count as this.
inline constexpr int kWorstScore = 1023;

// Of equal scores, the newest item goes first. An item may be in it only once at a time.
class Queue {
 public:
  using Item = std::uint32_t;

  explicit Queue(Budget& budget) : next_(budget) { firsts_.fill(kNone); }

  bool empty() const { return size_ == 0; }

  void push(Item item, int score) {
    const auto at = static_cast<std::size_t>(std::clamp(score, 0, kWorstScore));
    while (next_.size() <= item) next_.push(kNone);
    next_[item] = std::exchange(firsts_[at], item);
    best_ = std::min(best_, at);
    ++size_;
  }

  void clear() {
    if (size_)
      std::fill(firsts_.begin() + static_cast<std::ptrdiff_t>(best_), firsts_.end(), kNone);
    best_ = kWorstScore;
    size_ = 0;
  }

  Item pop() {
    while (firsts_[best_] == kNone) ++best_;
    --size_;
    return std::exchange(firsts_[best_], next_[firsts_[best_]]);
  }

 private:
  static constexpr Item kNone = UINT32_MAX;

  List<Item> next_;
  std::array<Item, kWorstScore + 1> firsts_;
  std::size_t best_ = kWorstScore;
  std::size_t size_ = 0;
};

}  // namespace solitaire
