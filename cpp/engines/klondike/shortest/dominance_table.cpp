#include "engines/klondike/shortest/dominance_table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "search/table.hpp"

namespace solitaire::klondike {
namespace {

constexpr std::size_t kFirstSlots = 512;

// The draws and redeal that turn one talon into the other, with no fewer redeals left. kEndless
// allows a redeal for each card, which stays enough: two with no card taken between count as one.
int draws_between(const Talon& from, const Talon& to, int draw) {
  if (from.redeals < to.redeals) return kOutOfReach;
  if (from.turned == to.turned) return 0;
  const auto [draws, redeals] = from.way_to(count(to.waste()), draw);
  return redeals && from.redeals == to.redeals && from.redeals != kEndless ? kOutOfReach : draws;
}

}  // namespace

DominanceTable::DominanceTable(int draw, Budget& budget)
    : draw_(draw), budget_(budget), visits_(budget), slots_(budget, kFirstSlots) {
  clear();
}

std::uint32_t DominanceTable::prepare(const CostedPosition& at) const {
  const auto tag =
      static_cast<std::uint32_t>(Table<Key<3>>::hash({at.unmoved, at.home, at.floor}) >> 32);
  prefetch(&slots_[tag & (slots_.size() - 1)]);
  return tag;
}

void DominanceTable::add(const Visit& visit, std::uint32_t tag, int score) {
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

// One can make the same steps as the other, after those draws and with at most one more slide for
// each pair that it has tied otherwise.
bool DominanceTable::outdoes(const Visit& one, const Visit& other) const {
  return one.moves <= other.moves && one.moves + count(one.at.ties & ~other.at.ties) +
                                             draws_between(one.at.talon, other.at.talon, draw_) <=
                                         other.moves;
}

const Visit* DominanceTable::take() {
  while (!queue_.empty()) {
    const Visit& visit = visits_[queue_.pop([&](Index at) { return visits_[at].next; })];
    if (visit.next != kNoIndex) prefetch(&visits_[visit.next]);
    if (!visit.outdone) return &visit;
  }
  return nullptr;
}

void DominanceTable::clear() {
  visits_.shrink(0);
  std::memset(&slots_[0], 0xFF, slots_.size() * sizeof(Slot));
  queue_.clear();
}

void DominanceTable::grow() {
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

}  // namespace solitaire::klondike
