#include "engines/klondike/shortest/spelling.hpp"

#include <algorithm>

#include "engines/move_writer.hpp"

namespace solitaire::klondike {
namespace {

struct Turn {
  Step step;
  CostedPosition after;
};

std::vector<Turn> turns_of(const ShortGame& game, const Steps& choices) {
  std::vector<Turn> turns;
  CostedPosition at = game.start();
  const auto note = [&](Step step) { turns.push_back({step, at}); };
  game.play_safe(at, note);
  for (const Step step : choices) {
    game.play(at, step);
    note(step);
    game.play_safe(at, note);
  }
  return turns;
}

// The parents that the card of this turn may land on: the one that it is tied to, now or later.
Cards parents_for(const std::vector<Turn>& turns, std::size_t turn) {
  const int card = turns[turn].step.card;
  const Cards pair = either(only(card));
  for (; turns[turn].after.built() & pair; ++turn) {
    const Cards tie = turns[turn].after.ties & pair;
    if (tie) return only((card + 4) ^ (lowest(tie) & 1));
  }
  return parents(pair);
}

}  // namespace

Moves spell_out(const ShortGame& game, const Steps& choices) {
  const std::vector<Turn> turns = turns_of(game, choices);
  MoveWriter writer(game.layout());
  const auto row_under = [&](Cards cards) {
    return writer.find_row(
        [&](const Pile& row) { return !row.empty() && cards & only(index_of(row.top())); });
  };
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    const Step step = turns[turn].step;
    const Card card = card_at(step.card);
    if (const auto cover = writer.cover_of(card); cover && game.must_be_bare(step)) {
      writer.move(*cover, row_under(twins(only(step.card))));
    }
    writer.move(card, step.to == To::home    ? kFoundation
                      : step.to == To::floor ? writer.empty_row()
                                             : row_under(parents_for(turns, turn)));
  }
  return std::move(writer.moves);
}

}  // namespace solitaire::klondike
