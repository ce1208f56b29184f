// Bucket queues: numbered items in the order of their scores, and of equal scores the newest first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "search/storage.hpp"

namespace solitaire {

// A linked list for each score, from 0, the best. A score out of range counts as the nearest one.
// The caller keeps the links, so that they can share a cache line with the items.
template <int Scores>
class Buckets {
  static_assert(Scores % 64 == 0 && Scores <= 64 * 64);

 public:
  bool empty() const { return !words_; }

  // Returns the item's link.
  [[nodiscard]] Index push(Index item, int score) {
    const auto at = static_cast<unsigned>(std::clamp(score, 0, Scores - 1));
    const unsigned word = at / 64;
    if (!(ready_ >> word & 1)) {
      std::fill_n(&firsts_[64 * word], 64, kNoIndex);
      filled_[word] = 0;
      ready_ |= std::uint64_t{1} << word;
    }
    filled_[word] |= std::uint64_t{1} << at % 64;
    words_ |= std::uint64_t{1} << word;
    return std::exchange(firsts_[at], item);
  }

  // The score of the next item.
  int best() const {
    const int word = std::countr_zero(words_);
    return 64 * word + std::countr_zero(filled_[word]);
  }

  Index pop(auto link_of) {
    const int word = std::countr_zero(words_);
    Index& first = firsts_[64 * word + std::countr_zero(filled_[word])];
    const Index item = std::exchange(first, link_of(first));
    filled_[word] &= filled_[word] - (first == kNoIndex);
    words_ &= words_ - !filled_[word];
    return item;
  }

  void clear() { ready_ = words_ = 0; }

 private:
  // Scores come in words of 64, each set up at its first use: all at once would slow a short
  // search.
  std::uint64_t ready_ = 0;
  std::uint64_t words_ = 0;                        // Those that have an item.
  std::array<std::uint64_t, Scores / 64> filled_;  // The scores that have one.
  std::array<Index, Scores> firsts_;
};

inline constexpr int kWorstScore = 1023;

// Buckets with links of their own. An item may be in it only once at a time.
class Queue {
 public:
  using Item = Index;

  explicit Queue(Budget& budget) : links_(budget) {}

  bool empty() const { return buckets_.empty(); }
  void clear() { buckets_.clear(); }

  void push(Item item, int score) {
    while (links_.size() <= item) links_.push(kNoIndex);
    links_[item] = buckets_.push(item, score);
  }

  Item pop() {
    return buckets_.pop([&](Item item) { return links_[item]; });
  }

 private:
  List<Item> links_;
  Buckets<kWorstScore + 1> buckets_;
};

}  // namespace solitaire
