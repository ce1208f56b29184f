// The transposition table of IDA*: the most slack with which each position has been searched. It
// grows while the budget has room, and then forgets the positions of least slack, which are the
// quickest to search again. A Table in its place slows a long search by a quarter.
#pragma once

#include <algorithm>
#include <cstring>

#include "rules/cards.hpp"
#include "search/table.hpp"

namespace solitaire::open {

class SlackTable {
 public:
  // Three sets of cards, whole, in 156 bits.
  struct Entry {
    std::uint64_t first, second;
    std::uint32_t third;

    static Entry of(const Key<3>& sets) {
      return {(sets[0] & kAllCards) | sets[2] << kDeck,
              (sets[1] & kAllCards) | sets[2] >> 12 << kDeck,
              static_cast<std::uint32_t>(sets[2] >> 24)};
    }
  };

  explicit SlackTable(Budget& budget) : budget_(budget), buckets_(budget, kFirstBuckets) {
    std::fill_n(&buckets_[0], kFirstBuckets, Bucket{});
  }

  void prefetch(const Entry& entry) const { solitaire::prefetch(&bucket_of(entry)); }

  // False if the position is known with as much slack already.
  bool raise(const Entry& entry, int slack) {
    Bucket& bucket = bucket_of(entry);
    const auto mark = static_cast<std::uint8_t>(std::min(slack + 1, int{UINT8_MAX}));
    for (int way = 0; way < kWays; ++way) {
      if (!bucket.holds(way, entry)) continue;
      if (bucket.marks[way] > slack) return false;
      bucket.marks[way] = mark;
      return true;
    }
    bucket.put(entry, mark);
    if (++added_ == kLoad * buckets_.size()) grow();
    return true;
  }

 private:
  static constexpr int kWays = 3;
  static constexpr std::size_t kFirstBuckets = 64;
  static constexpr std::size_t kLoad = 2;

  // One cache line.
  struct Bucket {
    std::array<std::uint64_t, kWays> firsts, seconds;
    std::array<std::uint32_t, kWays> thirds;
    std::array<std::uint8_t, kWays> marks;  // The slack plus one; 0 if the way is free.
    std::uint8_t turn;                      // Of equal marks, the ways give up theirs in turn.

    Entry at(int way) const { return {firsts[way], seconds[way], thirds[way]}; }
    bool holds(int way, const Entry& entry) const {
      return !((firsts[way] ^ entry.first) | (seconds[way] ^ entry.second) |
               (thirds[way] ^ entry.third));
    }
    void put(const Entry& entry, std::uint8_t mark) {
      int way = turn;
      for (int other = 0; other < kWays; ++other) way = marks[other] < marks[way] ? other : way;
      turn = static_cast<std::uint8_t>(way + 1 == kWays ? 0 : way + 1);
      firsts[way] = entry.first;
      seconds[way] = entry.second;
      thirds[way] = entry.third;
      marks[way] = mark;
    }
  };
  static_assert(sizeof(Bucket) == 64);

  Bucket& bucket_of(const Entry& entry) const {
    const std::uint64_t hash = Table<Key<3>>::hash({entry.first, entry.second, entry.third});
    return buckets_[static_cast<std::size_t>(hash >> shift_)];
  }

  // The hash's top bits pick the bucket, so each splits into two neighbours.
  void grow() {
    if (!budget_.has_room(2 * buckets_.size() * sizeof(Bucket))) return;
    const Block<Bucket> old = std::exchange(buckets_, Block<Bucket>(budget_, 2 * buckets_.size()));
    --shift_;
    for (std::size_t at = 0; at < old.size(); ++at) {
      if (at % 65536 == 65535) budget_.poll();
      buckets_[2 * at] = buckets_[2 * at + 1] = {};
      for (int way = 0; way < kWays; ++way) {
        const Entry entry = old[at].at(way);
        if (const std::uint8_t mark = old[at].marks[way]) bucket_of(entry).put(entry, mark);
      }
    }
  }

  Budget& budget_;
  Block<Bucket> buckets_;
  int shift_ = std::countl_zero(std::uint64_t{kFirstBuckets - 1});
  std::size_t added_ = 0;
};

}  // namespace solitaire::open
