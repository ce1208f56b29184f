#include "engines/klondike/ordering/nogoods.hpp"

#include <utility>

namespace solitaire::klondike {

Index Nogoods::find(const Wait& wait) {
  const Cards relief = wait.until.seen + wait.until.home * 3;
  const Cards mixed = ((relief << 7) + 2 * wait.card + wait.up) * 0x9E3779B97F4A7C15;
  Index& front = by_hash_[mixed >> (64 - kHashBits)];
  for (Index at = front; at != kNoIndex; at = waits_[at].next) {
    if (waits_[at].wait == wait) return at;
  }
  waits_.push({wait, front, kNoIndex, kNoIndex});
  return front = static_cast<Index>(waits_.size() - 1);
}

std::optional<WaitSet> Nogoods::impose(const Wait& wait, std::size_t place) {
  Known& known = waits_[line_[place] = find(wait)];
  known.place = static_cast<Index>(place);
  size_ = place + 1;
  while (known.watcher != kNoIndex) {
    Nogood& nogood = nogoods_[known.watcher];
    Index member = nogood.begin;
    while (member < nogood.end && in_force(members_[member])) ++member;
    if (member == nogood.end) {
      WaitSet places;
      for (Index i = nogood.begin; i < nogood.end; ++i) places[waits_[members_[i]].place] = true;
      return places;
    }
    const Index moved = std::exchange(known.watcher, nogood.next);
    nogood.next = std::exchange(waits_[members_[member]].watcher, moved);
  }
  return std::nullopt;
}

void Nogoods::learn(const WaitSet& places) {
  if (places.none() || members_.size() > kNoIndex - kMostWaits) return;
  const auto begin = static_cast<Index>(members_.size());
  for (std::size_t place = size_; place-- > 0;) {
    if (places[place]) members_.push(line_[place]);
  }
  Index& watcher = waits_[members_[begin]].watcher;
  nogoods_.push({begin, static_cast<Index>(members_.size()), watcher});
  watcher = static_cast<Index>(nogoods_.size() - 1);
}

}  // namespace solitaire::klondike
