#include "engines/general/writer.hpp"

#include <algorithm>
#include <stdexcept>

namespace solitaire::general {

Moves write_out(Layout layout, Game& game, const Steps& win) {
  Written steps;
  State state = game.root(&steps);
  for (const Step step : win) game.take(state, step, &steps);

  Moves moves;
  const auto write = [&](Move move) {
    if (!is_legal(layout, move)) throw std::logic_error("castle could not write out a solution");
    moves.push_back(move);
    play(layout, move);
  };
  const auto cell_with = [&](std::optional<Card> card) {
    return kFirstCell +
           static_cast<int>(std::ranges::find(layout.cells, card) - layout.cells.begin());
  };
  for (const auto& [step, card] : steps) {
    const int target = step.target == kFirstCell ? cell_with({}) : step.target;
    while (step.source == kWaste && layout.waste.size != step.which) {
      write(layout.stock.empty() ? kRedeal : kDraw);
    }
    if (step.source == kStock) {
      write(kDraw);
    } else if (is_row(step.source)) {
      write(move_of_top(layout, step.source, step.which, target));
    } else {
      write(make_move(card, step.source == kFirstCell ? cell_with(card) : step.source, target));
    }
  }
  return moves;
}

}  // namespace solitaire::general
