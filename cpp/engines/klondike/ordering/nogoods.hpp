// Sets of waits that no win obeys.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engines/klondike/ordering/waits.hpp"
#include "search/storage.hpp"

namespace solitaire::klondike {

// Each nogood watches one of its waits that is not in force, and is looked at only when that
// one comes into force.
class Nogoods {
 public:
  explicit Nogoods(Budget& budget) : waits_(budget), nogoods_(budget), members_(budget) {
    by_hash_.fill(kNoIndex);
  }

  // Puts the wait at this place in the list, and drops those from there on. If that completes a
  // nogood, returns the places of its waits.
  std::optional<WaitSet> impose(const Wait& wait, std::size_t place);

  // Just after `impose` has completed a nogood: which, counting from 0 as they were learnt.
  std::uint32_t completed() const { return waits_[line_[size_ - 1]].watcher; }

  // The last of these places must be given up before any other wait is imposed.
  void learn(const WaitSet& places);

 private:
  static constexpr int kHashBits = 9;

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

  Index find(const Wait& wait);
  bool in_force(Index wait) const {
    return waits_[wait].place < size_ && line_[waits_[wait].place] == wait;
  }

  List<Known> waits_;
  List<Nogood> nogoods_;
  List<Index> members_;
  std::array<Index, 1 << kHashBits> by_hash_;
  std::array<Index, kMostWaits> line_;
  std::size_t size_ = 0;
};

}  // namespace solitaire::klondike
