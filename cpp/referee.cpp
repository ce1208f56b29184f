#include "referee.hpp"

#include <algorithm>

namespace solitaire {
namespace {

// How many cards the move would lift; 0 if it cannot lift its card.
int lifted(const Layout& layout, Move move) {
  if (move.source == kWaste) return !layout.waste.empty() && layout.waste.top() == move.card;
  if (move.source == kFoundation) {
    return layout.stock_rules && layout.stock_rules->worry_back &&
           layout.foundations[suit_of(move.card)] == rank_of(move.card);
  }
  if (move.source >= layout.row_count()) return 0;
  const Pile& row = layout.rows[move.source];
  for (int i = row.size - 1; i >= layout.face_down[move.source]; --i) {
    if (row[i] == move.card) return row.size - i;
    if (i == 0 || !builds_on(layout, row[i], row[i - 1])) break;
  }
  return 0;
}

bool may_land(const Layout& layout, Move move, int count) {
  if (move.target == kFoundation) {
    return count == 1 && layout.foundations[suit_of(move.card)] + 1 == rank_of(move.card);
  }
  if (move.target >= layout.row_count()) return false;
  const Pile& row = layout.rows[move.target];
  if (!row.empty() && !builds_on(layout, move.card, row.top())) return false;
  if (!layout.stock_rules) {
    return count == 1 ||
           count <= 1 << (std::ranges::count_if(layout.rows, &Pile::empty) - row.empty());
  }
  const EmptyRow rule = layout.stock_rules->empty_row;
  return !row.empty() || rank_of(move.card) == kKing || rule == EmptyRow::any ||
         (rule == EmptyRow::single && count == 1);
}

void draw(Layout& layout) {
  Pile& stock = layout.stock;
  const int count = std::min(stock.size, layout.stock_rules->draw);
  for (int i = 0; i < count; ++i) layout.waste.push(stock[i]);
  std::shift_left(stock.cards.begin(), stock.cards.begin() + stock.size, count);
  stock.size -= count;
}

}  // namespace

bool builds_on(const Layout& layout, Card card, Card under) {
  return rank_of(card) + 1 == rank_of(under) &&
         !(layout.stock_rules && is_red(card) == is_red(under));
}

bool is_won(const Layout& layout) {
  return std::ranges::count(layout.foundations, kKing) == kSuits;
}

bool is_legal(const Layout& layout, Move move) {
  if (move == kDraw) return !layout.stock.empty();
  if (move == kRedeal) {
    return layout.stock.empty() && !layout.waste.empty() && layout.stock_rules->redeals != 0;
  }
  const int count = move.source == move.target ? 0 : lifted(layout, move);
  return count > 0 && may_land(layout, move, count);
}

std::vector<Move> legal_moves(const Layout& layout) {
  std::vector<Move> moves;
  const auto offer = [&](Move move) {
    if (is_legal(layout, move)) moves.push_back(move);
  };
  const auto offer_card = [&](Card card, int source) {
    offer(make_move(card, source, kFoundation));
    for (int row = 0; row < layout.row_count(); ++row) offer(make_move(card, source, row));
  };
  for (int row = 0; row < layout.row_count(); ++row) {
    for (const Card card : layout.rows[row]) offer_card(card, row);
  }
  if (!layout.waste.empty()) offer_card(layout.waste.top(), kWaste);
  for (int suit = 0; suit < kSuits; ++suit) {
    if (const int top = layout.foundations[suit]) offer_card(card_of(top, suit), kFoundation);
  }
  offer(kDraw);
  offer(kRedeal);
  return moves;
}

void play(Layout& layout, Move move) {
  if (move == kDraw) return draw(layout);
  if (move == kRedeal) {
    std::swap(layout.stock, layout.waste);
    if (auto& redeals = layout.stock_rules->redeals) --*redeals;
    return;
  }
  const auto land = [&](Card card) {
    if (move.target == kFoundation) {
      ++layout.foundations[suit_of(card)];
    } else {
      layout.rows[move.target].push(card);
    }
  };
  if (move.source == kWaste) {
    --layout.waste.size;
    land(move.card);
  } else if (move.source == kFoundation) {
    --layout.foundations[suit_of(move.card)];
    land(move.card);
  } else {
    Pile& row = layout.rows[move.source];
    int start = row.size - 1;
    while (row[start] != move.card) --start;
    for (int i = start; i < row.size; ++i) land(row[i]);
    row.size = start;
    int& hidden = layout.face_down[move.source];
    if (hidden > 0 && hidden == start) --hidden;
  }
}

}  // namespace solitaire
