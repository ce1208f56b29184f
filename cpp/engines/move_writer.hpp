// Plays a win on the literal board and writes down its moves, for games in which no card is there
// twice. It does not judge them: that is left to the replay of the whole win.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

#include "rules/referee.hpp"

namespace solitaire {

class MoveWriter {
 public:
  explicit MoveWriter(const Layout& layout) : layout_(layout) {
    moves.reserve(4 * kDeck);
    places_.fill(kFoundation);
    for (int row = 0; row < layout.rules.rows; ++row) note_row(row, 0);
    for (std::uint8_t at = 0; at < kMostCells; ++at) {
      if (const auto card = layout.cells[at]) places_[*card] = kFirstCell + at;
    }
    for (const Card card : layout.stock) places_[card] = kWaste;
    for (const Card card : layout.waste) places_[card] = kWaste;
  }

  const Layout& layout() const { return layout_; }
  int place_of(Card card) const { return places_[card]; }

  // The card that lies on this one in a row.
  std::optional<Card> cover_of(Card card) const {
    if (!is_row(places_[card]) || layout_.rows[places_[card]].top() == card) return std::nullopt;
    return std::ranges::find(layout_.rows[places_[card]], card)[1];
  }

  // These give kPlaces if there is none.
  int find_row(auto test, int from = 0) const {
    for (int row = from; row < layout_.rules.rows; ++row) {
      if (test(layout_.rows[row])) return row;
    }
    return kPlaces;
  }
  int empty_row(int from = 0) const {
    return find_row([](const Pile& row) { return row.empty(); }, from);
  }
  int free_cell() const {
    for (int cell = 0; cell < layout_.rules.cells; ++cell) {
      if (!layout_.cells[cell]) return kFirstCell + cell;
    }
    return kPlaces;
  }

  // Moves the card with all that lies on it, after drawing it if need be.
  void move(Card card, int target) {
    require(target != kPlaces && target != places_[card]);
    if (places_[card] == kWaste) draw_to(card);
    // Tidying may have just taken the card out of its cell: then it never left.
    const bool returns = is_cell(target) && !moves.empty() && moves.back().card == card &&
                         is_cell(moves.back().source);
    if (returns) target = moves.back().source;
    const int before = is_row(target) ? layout_.rows[target].size : 0;
    play(layout_, moves.emplace_back(make_move(card, places_[card], target)));
    if (returns) moves.resize(moves.size() - 2);
    places_[card] = static_cast<std::uint8_t>(target);
    if (is_row(target)) note_row(target, before + 1);
  }

  Moves moves;

 private:
  static void require(bool holds) {
    if (!holds) throw std::logic_error("castle could not write out a solution");
  }

  void draw_to(Card card) {
    for (int redeals = 0; layout_.waste.empty() || layout_.waste.top() != card;) {
      require((redeals += layout_.stock.empty()) < 2);
      play(layout_, moves.emplace_back(layout_.stock.empty() ? kRedeal : kDraw));
    }
  }

  void note_row(int row, int from) {
    const Pile& pile = layout_.rows[row];
    for (int i = from; i < pile.size; ++i) places_[pile[i]] = static_cast<std::uint8_t>(row);
  }

  Layout layout_;
  std::array<std::uint8_t, kDeck> places_;
};

}  // namespace solitaire
