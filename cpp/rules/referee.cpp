#include "rules/referee.hpp"

#include <algorithm>

namespace solitaire {
namespace {

// How many cards the move would lift; 0 if it cannot lift its card.
int lifted(const Layout& layout, Move move) {
  if (move.source == kWaste) return !layout.waste.empty() && layout.waste.top() == move.card;
  if (move.source == kFoundation) {
    return layout.rules.worry_back &&
           layout.foundations[suit_of(move.card)] == rank_of(move.card) + 1;
  }
  if (is_cell(move.source)) return layout.cells[move.source - kFirstCell] == move.card;
  if (move.source >= layout.rules.rows) return 0;
  const Pile& row = layout.rows[move.source];
  for (int i = row.size - 1; i >= layout.face_down[move.source]; --i) {
    if (row[i] == move.card) return row.size - i;
    if (i == 0 || !builds_on(layout.rules, row[i], row[i - 1])) break;
  }
  return 0;
}

int longest_run(const Layout& layout, int target) {
  const Rules& rules = layout.rules;
  if (rules.runs != Runs::space) return rules.runs == Runs::any ? kRanks : 1;
  int length = 1;
  for (int cell = 0; cell < rules.cells; ++cell) length += !layout.cells[cell];
  for (int row = 0; row < rules.rows && rules.empty_row != EmptyRow::king; ++row) {
    if (row != target && layout.rows[row].empty()) length *= 2;
  }
  return length;
}

bool may_land(const Layout& layout, Move move, int count) {
  const Rules& rules = layout.rules;
  if (move.target == kFoundation) {
    return count == 1 && layout.foundations[suit_of(move.card)] == rank_of(move.card);
  }
  if (is_cell(move.target)) {
    const int cell = move.target - kFirstCell;
    return count == 1 && !is_cell(move.source) && cell < rules.cells && !layout.cells[cell];
  }
  if (move.target >= rules.rows) return false;
  if (count > 1 && count > longest_run(layout, move.target)) return false;
  const Pile& row = layout.rows[move.target];
  if (!row.empty()) return builds_on(rules, move.card, row.top());
  return rank_of(move.card) == kKing || rules.empty_row == EmptyRow::any ||
         (rules.empty_row == EmptyRow::single && count == 1);
}

void draw(Layout& layout) {
  Pile& stock = layout.stock;
  const int count = std::min(stock.size, layout.rules.draw);
  for (int i = 0; i < count; ++i) layout.waste.push(stock[i]);
  std::shift_left(stock.cards.begin(), stock.cards.begin() + stock.size, count);
  stock.size -= count;
}

}  // namespace

bool is_won(const Layout& layout) {
  return std::ranges::count(layout.foundations, kRanks) == kSuits;
}

bool is_legal(const Layout& layout, Move move) {
  if (move == kDraw) return !layout.stock.empty();
  if (move == kRedeal) {
    return layout.stock.empty() && !layout.waste.empty() && layout.rules.redeals != 0;
  }
  const int count = move.source == move.target ? 0 : lifted(layout, move);
  return count > 0 && may_land(layout, move, count);
}

Moves legal_moves(const Layout& layout) {
  const Rules& rules = layout.rules;
  Moves moves;
  const auto offer = [&](Move move) {
    if (is_legal(layout, move)) moves.push_back(move);
  };
  const auto offer_card = [&](Card card, int source) {
    if (!lifted(layout, make_move(card, source, kFoundation))) return;
    offer(make_move(card, source, kFoundation));
    for (int row = 0; row < rules.rows; ++row) offer(make_move(card, source, row));
    for (int cell = 0; cell < rules.cells; ++cell)
      offer(make_move(card, source, kFirstCell + cell));
  };
  for (int row = 0; row < rules.rows; ++row) {
    for (const Card card : layout.rows[row]) offer_card(card, row);
  }
  for (int cell = 0; cell < rules.cells; ++cell) {
    if (const auto card = layout.cells[cell]) offer_card(*card, kFirstCell + cell);
  }
  if (!layout.waste.empty()) offer_card(layout.waste.top(), kWaste);
  for (int suit = 0; suit < kSuits; ++suit) {
    if (const int size = layout.foundations[suit]) offer_card(card_of(size - 1, suit), kFoundation);
  }
  offer(kDraw);
  offer(kRedeal);
  return moves;
}

void play(Layout& layout, Move move) {
  if (move == kDraw) return draw(layout);
  if (move == kRedeal) {
    std::swap(layout.stock, layout.waste);
    if (auto& redeals = layout.rules.redeals) --*redeals;
    return;
  }
  const auto land = [&](Card card) {
    if (is_row(move.target)) {
      layout.rows[move.target].push(card);
    } else if (is_cell(move.target)) {
      layout.cells[move.target - kFirstCell] = card;
    } else {
      ++layout.foundations[suit_of(card)];
    }
  };
  if (is_row(move.source)) {
    Pile& row = layout.rows[move.source];
    int start = row.size - 1;
    while (row[start] != move.card) --start;
    for (int i = start; i < row.size; ++i) land(row[i]);
    row.size = start;
    std::uint8_t& hidden = layout.face_down[move.source];
    if (hidden > 0 && hidden == start) --hidden;
    return;
  }
  if (is_cell(move.source)) {
    layout.cells[move.source - kFirstCell].reset();
  } else if (move.source == kWaste) {
    --layout.waste.size;
  } else {
    --layout.foundations[suit_of(move.card)];
  }
  land(move.card);
}

std::uint64_t perft(const Layout& layout, int depth) {
  if (depth == 0) return 1;
  std::uint64_t lines = 0;
  for (const Move move : legal_moves(layout)) {
    Layout next = layout;
    play(next, move);
    lines += perft(next, depth - 1);
  }
  return lines;
}

}  // namespace solitaire
