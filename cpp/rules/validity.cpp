#include "rules/validity.hpp"

#include <algorithm>
#include <stdexcept>

#include "rules/referee.hpp"

namespace solitaire {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(what);
}

void validate_places(const Layout& layout) {
  const Rules& rules = layout.rules;
  require(4 <= rules.rows && rules.rows <= kMostRows, "rows is out of range");
  require(0 <= rules.cells && rules.cells <= kMostCells, "cells is out of range");
  for (int row = rules.rows; row < kMostRows; ++row) {
    require(layout.rows[row].empty(), "too many rows");
  }
  for (int cell = rules.cells; cell < kMostCells; ++cell) {
    require(!layout.cells[cell], "too many cells");
  }
}

void validate_deck(const Layout& layout) {
  Cards seen = 0;
  int cards = 0;
  const auto note = [&](Card card) {
    require(card < kDeck, "no such card");
    seen |= only(card);
    ++cards;
  };
  for (const Pile& row : layout.rows) std::ranges::for_each(row, note);
  std::ranges::for_each(layout.stock, note);
  std::ranges::for_each(layout.waste, note);
  for (const auto& cell : layout.cells) {
    if (cell) note(*cell);
  }
  for (int suit = 0; suit < kSuits; ++suit) {
    const int size = layout.foundations[suit];
    require(0 <= size && size <= kRanks, "a foundation is out of range");
    for (int rank = 0; rank < size; ++rank) note(card_of(rank, suit));
  }
  require(seen == kAllCards && cards == kDeck, "each card must be there exactly once");
}

void validate_stock_game(const Layout& layout) {
  const Rules& rules = layout.rules;
  require(
      rules.rows == 7 && !rules.cells && rules.build == Build::colour && rules.runs == Runs::any,
      "a game with a stock has seven rows and no cells, builds by colour and moves any run");
  require(1 <= rules.draw && rules.draw <= 3, "draw is out of range");
  require(rules.redeals.value_or(0) >= 0, "redeals is out of range");
  require(layout.stock.size + layout.waste.size <= 24, "too many cards in the stock and waste");
  for (int at = 0; at < kMostRows; ++at) {
    const Pile& row = layout.rows[at];
    const int hidden = layout.face_down[at];
    require(hidden <= std::clamp(row.size - 1, 0, 6), "too many face-down cards");
    for (int i = hidden + 1; i < row.size; ++i) {
      require(builds_on(rules, row[i], row[i - 1]), "face-up cards must be a run");
    }
  }
}

void validate_open_game(const Layout& layout) {
  require(layout.rules.empty_row != EmptyRow::single, "empty_row \"single\" needs a stock");
  require(layout.stock.empty() && layout.waste.empty(), "this game has no stock");
  require(std::ranges::count(layout.face_down, 0) == kMostRows, "this game has no face-down cards");
}

}  // namespace

void validate(const Layout& layout) {
  validate_places(layout);
  validate_deck(layout);
  layout.rules.has_stock ? validate_stock_game(layout) : validate_open_game(layout);
}

}  // namespace solitaire
