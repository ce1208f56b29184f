#include "play/view.hpp"

#include <algorithm>
#include <stdexcept>

#include "engines/engine.hpp"
#include "engines/klondike/plan.hpp"
#include "rules/validity.hpp"

namespace solitaire::players {

View::View(const Layout& layout) : layout_(layout) {
  if (!is_classic(layout)) throw Unanswerable();
  Cards seen = 0;
  std::size_t gaps = 0;
  // Only the cards before `covered` may be unknown.
  const auto note = [&](const Pile& pile, int covered) {
    for (int at = 0; at < pile.size; ++at) {
      if (pile[at] > kUnknown || (pile[at] == kUnknown && at >= covered)) {
        throw std::invalid_argument("a card that is face up must be known");
      }
      seen |= only(pile[at]);
      gaps += pile[at] == kUnknown;
    }
  };
  for (int row = 0; row < kMostRows; ++row) note(layout.rows[row], layout.face_down[row]);
  note(layout.waste, layout.waste.size - 1);
  note(layout.stock, layout.stock.size);
  for (Card card = 0; card < kDeck; ++card) {
    const bool is_home = rank_of(card) < layout.foundations[suit_of(card)];
    if (!is_home && !(seen & only(card))) unseen_.push_back(card);
  }
  if (gaps != unseen_.size()) throw std::invalid_argument("each card must be there exactly once");
  const Layout board = filled(unseen_);
  validate(board);
  if (!klondike::suits(board)) throw Unanswerable();
}

Layout View::filled(const std::vector<Card>& cards) const {
  Layout layout = layout_;
  auto next = cards.begin();
  const auto fill = [&](Pile& pile) {
    for (int at = 0; at < pile.size; ++at) {
      if (pile[at] == kUnknown) pile.cards[static_cast<unsigned>(at)] = *next++;
    }
  };
  std::ranges::for_each(layout.rows, fill);
  fill(layout.waste);
  fill(layout.stock);
  return layout;
}

}  // namespace solitaire::players
