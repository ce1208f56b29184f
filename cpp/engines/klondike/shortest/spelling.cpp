#include "engines/klondike/shortest/spelling.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "rules/referee.hpp"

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

class Speller {
 public:
  explicit Speller(const Layout& layout) : layout_(layout) {}

  Moves moves;

  // Slides what lies on the card to its twin.
  void uncover(Card card) {
    const auto row = row_of(card);
    if (!row || layout_.rows[*row].top() == card) return;
    const Card child = std::ranges::find(layout_.rows[*row], card)[1];
    make(make_move(child, *row, row_under(twins(only(index_of(card))))));
  }

  // With no parents, an empty row.
  int row_under(Cards parents) const {
    for (int row = 0; row < kRows; ++row) {
      const Pile& pile = layout_.rows[row];
      if (pile.empty() ? !parents : (parents & only(index_of(pile.top()))) != 0) return row;
    }
    throw std::logic_error("castle could not write out a solution");
  }

  void move(Card card, int target) {
    if (const auto row = row_of(card)) return make(make_move(card, *row, target));
    if (rank_of(card) < layout_.foundations[suit_of(card)]) {
      return make(make_move(card, kFoundation, target));
    }
    for (int redeals = 0; redeals < 2 && (layout_.waste.empty() || layout_.waste.top() != card);) {
      redeals += layout_.stock.empty();
      make(layout_.stock.empty() ? kRedeal : kDraw);
    }
    make(make_move(card, kWaste, target));
  }

 private:
  std::optional<int> row_of(Card card) const {
    for (int row = 0; row < kRows; ++row) {
      if (std::ranges::count(layout_.rows[row], card)) return row;
    }
    return std::nullopt;
  }

  void make(Move move) {
    if (!is_legal(layout_, move)) throw std::logic_error("castle could not write out a solution");
    play(layout_, move);
    moves.push_back(move);
  }

  Layout layout_;
};

}  // namespace

Moves spell_out(const ShortGame& game, const Steps& choices) {
  const std::vector<Turn> turns = turns_of(game, choices);
  Speller speller(game.layout());
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    const Step step = turns[turn].step;
    const Card card = card_at(step.card);
    if (game.must_be_bare(step)) speller.uncover(card);
    const Cards parents = step.to == To::parent ? parents_for(turns, turn) : 0;
    speller.move(card, step.to == To::home ? kFoundation : speller.row_under(parents));
  }
  return std::move(speller.moves);
}

}  // namespace solitaire::klondike
