// The ways to see a new card: lines of steps with known cards, which end by showing one.
//
// Following first moves never goes round in a circle. The search depends only on the position,
// which slides do not change, nor draws that can be gone round again; and the writer needs one
// move fewer for the same step after each of those. No circle has a step of an unmoved card, or a
// new card. Of the other steps, those to the foundations or off the floor make no circle by
// themselves, so one would need a *back* step, the other way. But back steps are tried only if
// no line does with fewer. So after a back step the line needs one fewer, after any other step it
// needs no more, and the count cannot come round.
#pragma once

#include <cstdint>
#include <vector>

#include "play/advice/sight.hpp"
#include "search/table.hpp"

namespace solitaire::players {

struct Choice {
  Position before;
  Action action;
  std::uint32_t node;
};

// In positions: where to stop once there is a choice, and where to give up.
struct Breadth {
  std::uint32_t enough;
  std::uint32_t most;
};

class Chooser {
 public:
  explicit Chooser(Budget& budget) : budget_(budget), nodes_(budget) {}

  // Shortest first. They last until the next call.
  const std::vector<Choice>& choices(const Deal& deal, const Sight& sight, Breadth breadth);

  // The steps before the choice's own action.
  klondike::Steps steps_to(const Choice& choice) const;

 private:
  // Ways to show a card. One that was open a step earlier is no new choice: that step can as well
  // wait until the card has been seen.
  struct Ways {
    Cards home;
    Cards row;
    std::uint64_t draw;
  };

  struct Node {
    Position at;
    Ways stale;
    std::uint32_t parent;
    Step step;
  };

  bool open_the_game();
  void expand(std::uint32_t node);
  void step_back(std::uint32_t node);
  void try_step(std::uint32_t node, Step step, Ways passed_on);
  void add(const Node& node);

  Budget& budget_;
  List<Node> nodes_;
  std::optional<Table<Key<2>, Index>> known_;
  const Deal* deal_ = nullptr;
  Sight root_{};
  Cards covering_ = 0;  // The known cards that lie on unseen ones in the rows.
  std::vector<Choice> choices_;
};

}  // namespace solitaire::players
