// The positions with as many cards still to move, to be taken lowest score first.
#pragma once

#include <array>
#include <cstdint>

#include "engines/klondike/shortest/costed_position.hpp"
#include "search/storage.hpp"

namespace solitaire::klondike {

using Index = std::uint32_t;
inline constexpr Index kNoIndex = UINT32_MAX;

struct Visit {
  CostedPosition at;
  Index before;  // The caller's number for the position that the step was made in.
  Index next;    // The layer's own.
  std::uint16_t moves;
  Step step;
  bool outdone;
};

class Frontier {
 public:
  static constexpr int kScores = 4096;

  Frontier(int draw, Budget& budget);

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
  std::array<Index, kScores> latest_;  // Of each score.
  int lowest_ = kScores;
  int highest_ = -1;
};

}  // namespace solitaire::klondike
