// The positions with as many cards still to move, to be taken lowest score first. Its slots hold
// only tags and numbers: a Table of whole keys slows the search by 7%.
#pragma once

#include <array>
#include <cstdint>

#include "engines/klondike/shortest/costed_position.hpp"
#include "search/queue.hpp"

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
  DominanceTable(int draw, Budget& budget);

  // Starts to fetch the position's slot, and returns its tag. Positions that may outdo each other
  // have the same tag.
  std::uint32_t prepare(const CostedPosition& at) const;

  // Keeps the visit unless another outdoes it, and drops those that it outdoes.
  void add(const Visit& visit, std::uint32_t tag, int score);

  // Null if none is left. It stays good until `clear`.
  const Visit* take();

  void clear();

 private:
  struct Slot {
    std::uint32_t tag;
    Index visit;
  };

  bool outdoes(const Visit& one, const Visit& other) const;
  void grow();

  int draw_;
  Budget& budget_;
  List<Visit> visits_;
  Block<Slot> slots_;
  Buckets<4096> queue_;
};

}  // namespace solitaire::klondike
