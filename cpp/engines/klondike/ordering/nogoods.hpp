// Sets of waits that no win obeys.
#pragma once

#include <optional>

#include "engines/klondike/ordering/waits.hpp"
#include "search/storage.hpp"

namespace solitaire::klondike {

// Each nogood watches one of its waits that is not in force, and is looked at only when that
// one comes into force. They are numbered from 0 as they are learnt.
class Nogoods {
 public:
  explicit Nogoods(Budget& budget) : waits_(budget), nogoods_(budget), members_(budget) {
    by_hash_.fill(kNoIndex);
  }

  // Puts the wait at this place in the list, and drops those from there on. Returns a nogood
  // that this completes.
  std::optional<Index> impose(const Wait& wait, std::size_t place) {
    Known& known = waits_[line_[place] = number_of(wait)];
    known.place = static_cast<Index>(place);
    size_ = place + 1;
    while (known.watcher != kNoIndex) {
      Nogood& nogood = nogoods_[known.watcher];
      Index member = nogood.begin;
      while (member < nogood.end && in_force(members_[member])) ++member;
      if (member == nogood.end) return known.watcher;
      const Index moved = std::exchange(known.watcher, nogood.next);
      nogood.next = std::exchange(waits_[members_[member]].watcher, moved);
    }
    return std::nullopt;
  }

  // Of the waits of a nogood that is complete.
  WaitSet places(Index nogood) const {
    WaitSet all;
    for (Index i = nogoods_[nogood].begin; i < nogoods_[nogood].end; ++i) {
      all[waits_[members_[i]].place] = true;
    }
    return all;
  }

  // The last of these places must be given up before any other wait is imposed.
  Index learn(const WaitSet& places) {
    if (places.none()) return kNoIndex;  // The search is over.
    const auto begin = static_cast<Index>(members_.size());
    for (std::size_t place = size_; place-- > 0;) {
      if (places[place]) members_.add(line_[place]);
    }
    Index& watcher = waits_[members_[begin]].watcher;
    return watcher = nogoods_.add({begin, static_cast<Index>(members_.size()), watcher});
  }

 private:
  struct Known {
    Wait wait;
    Index next;     // With the same hash.
    Index watcher;  // The first nogood that watches it.
    Index place;    // Where it was last in force.
  };
  struct Nogood {
    Index begin, end;  // In members_.
    Index next;        // Watching the same wait.
  };

  // A Table in place of these chains slows Beetle by about 1%.
  Index number_of(const Wait& wait) {
    const Cards relief = wait.until.seen + wait.until.home * 3;
    Index& front = by_hash_[((relief << 7) + 2 * wait.card + wait.up) * 0x9E3779B97F4A7C15 >> 55];
    for (Index at = front; at != kNoIndex; at = waits_[at].next) {
      if (waits_[at].wait == wait) return at;
    }
    return front = waits_.add({wait, front, kNoIndex, kNoIndex});
  }

  bool in_force(Index wait) const {
    return waits_[wait].place < size_ && line_[waits_[wait].place] == wait;
  }

  std::array<Index, 512> by_hash_;
  List<Known> waits_;
  List<Nogood> nogoods_;
  List<Index> members_;
  std::array<Index, kMostWaits> line_;
  std::size_t size_ = 0;
};

}  // namespace solitaire::klondike
