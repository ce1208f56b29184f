#include <algorithm>
#include <array>

#include "engines/klondike/position.hpp"
#include "engines/klondike/writing/writing.hpp"
#include "rules/referee.hpp"

namespace solitaire::klondike {
namespace {

// The cards of each row. That tells boards apart, so long as nothing is drawn or turned up.
using RowCards = std::array<Cards, kRows>;

// Plays the move, and returns whether any later move could undo it.
bool follow(Layout& layout, RowCards& rows, Move move) {
  const int hidden = is_row(move.source) ? layout.face_down[move.source] : 0;
  play(layout, move);
  Cards moved = only(move.card);
  if (is_row(move.target)) {
    const Pile& row = layout.rows[move.target];
    for (int i = row.size - 1; row[i] != move.card; --i) moved |= only(row[i]);
    rows[move.target] ^= moved;
  }
  if (!is_row(move.source)) return move.source == kFoundation;
  rows[move.source] ^= moved;
  return layout.face_down[move.source] == hidden;
}

bool same(const RowCards& a, const RowCards& b) {
  Cards difference = 0;
  for (int row = 0; row < kRows; ++row) difference |= a[row] ^ b[row];
  return !difference;
}

}  // namespace

Moves straighten(Layout layout, const Moves& moves) {
  Moves kept;
  kept.reserve(moves.size());
  RowCards rows{};               // Only changes matter, so the start counts as empty.
  std::vector<RowCards> boards;  // Those that a cut may go back to, and the present one.
  boards.reserve(kDeck);
  boards.push_back(rows);
  for (const Move move : moves) {
    const Move last = kept.empty() ? kDraw : kept.back();
    if (last != kDraw && last != kRedeal && last.card == move.card && last.source != move.target &&
        last.target == move.source) {
      kept.back().target = move.target;
      boards.pop_back();
    } else {
      kept.push_back(move);
    }
    if (!follow(layout, rows, move)) boards.clear();
    const auto old = std::ranges::find_if(boards, [&](auto& board) { return same(board, rows); });
    kept.erase(kept.end() - (boards.end() - old), kept.end());
    boards.erase(old, boards.end());
    boards.push_back(rows);
  }
  return kept;
}

}  // namespace solitaire::klondike
