// The positions with as many cards still to move, to be taken lowest score first. Its slots hold
// only tags and numbers: a Table of whole keys slows the search by 7%.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engines/klondike/shortest/costed_position.hpp"
#include "search/queue.hpp"
#include "search/table.hpp"

namespace solitaire::klondike {

struct Visit {
  CostedPosition at;
  Index before;  // The caller's number for the position that the step was made in.
  Index next;    // In the queue.
  std::uint16_t moves;
  Step step;
  bool outdone;
};

class DominanceTable {
 public:
  DominanceTable(int draw, Budget& budget)
      : draw_(draw), budget_(budget), visits_(budget), slots_(budget, kFirstSlots) {
    clear();
  }

  // Starts to fetch the position's slot, and returns its tag. Positions that may outdo each other
  // have the same tag.
  std::uint32_t prepare(const CostedPosition& at) const {
    const auto tag =
        static_cast<std::uint32_t>(Table<Key<3>>::hash({at.unmoved, at.home, at.floor}) >> 32);
    prefetch(&slots_[tag & (slots_.size() - 1)]);
    return tag;
  }

  // Keeps the visit unless another outdoes it, and drops those that it outdoes.
  void add(const Visit& visit, std::uint32_t tag, int score) {
    if (2 * visits_.size() >= slots_.size()) grow();
    const std::size_t mask = slots_.size() - 1;
    Slot* place = nullptr;
    std::size_t at = tag & mask;
    for (; slots_[at].visit != kNoIndex; at = (at + 1) & mask) {
      if (slots_[at].tag != tag) continue;
      Visit& old = visits_[slots_[at].visit];
      if (old.at.unmoved != visit.at.unmoved || old.at.home != visit.at.home ||
          old.at.floor != visit.at.floor) {
        continue;
      }
      if (outdoes(old, visit)) return;
      if (outdoes(visit, old)) {
        old.outdone = true;
        place = &slots_[at];
      }
    }
    const Index index = visits_.add(visit);
    visits_.back().next = queue_.push(index, score);
    *(place ? place : &slots_[at]) = {tag, index};
  }

  // Null if none is left. It stays good until `clear`.
  const Visit* take() {
    while (!queue_.empty()) {
      const Visit& visit = visits_[queue_.pop([&](Index at) { return visits_[at].next; })];
      if (visit.next != kNoIndex) prefetch(&visits_[visit.next]);
      if (!visit.outdone) return &visit;
    }
    return nullptr;
  }

  void clear() {
    visits_.shrink(0);
    std::memset(&slots_[0], 0xFF, slots_.size() * sizeof(Slot));
    queue_.clear();
  }

 private:
  static constexpr std::size_t kFirstSlots = 512;

  // The draws and redeal that turn one talon into the other, with no fewer redeals left. kEndless
  // allows a redeal for each card, which stays enough: two with no card taken between count as one.
  static int draws_between(const Talon& from, const Talon& to, int draw) {
    if (from.redeals < to.redeals) return kOutOfReach;
    if (from.turned == to.turned) return 0;
    const auto [draws, redeals] = from.way_to(count(to.waste()), draw);
    return redeals && from.redeals == to.redeals && from.redeals != kEndless ? kOutOfReach : draws;
  }

  struct Slot {
    std::uint32_t tag;
    Index visit;
  };

  // One can make the same steps as the other, after those draws and with at most one more slide for
  // each pair that it has tied otherwise.
  bool outdoes(const Visit& one, const Visit& other) const {
    return one.moves <= other.moves && one.moves + count(one.at.ties & ~other.at.ties) +
                                               draws_between(one.at.talon, other.at.talon, draw_) <=
                                           other.moves;
  }

  void grow() {
    if (slots_.size() > kNoIndex / 2) throw Stopped{Stop::memory};
    const Block<Slot> old = std::exchange(slots_, Block<Slot>(budget_, 2 * slots_.size()));
    std::memset(&slots_[0], 0xFF, slots_.size() * sizeof(Slot));
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (i % (1 << 16) == 0) budget_.poll();
      if (old[i].visit == kNoIndex) continue;
      std::size_t at = old[i].tag & mask;
      while (slots_[at].visit != kNoIndex) at = (at + 1) & mask;
      slots_[at] = old[i];
    }
  }

  int draw_;
  Budget& budget_;
  List<Visit> visits_;
  Block<Slot> slots_;
  Buckets<4096> queue_;
};

}  // namespace solitaire::klondike
