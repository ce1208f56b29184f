#include "stock/writing/straighten.hpp"

#include <algorithm>

#include "rules/referee.hpp"

namespace solitaire::stock {
namespace {

bool same_table(const Layout& a, const Layout& b) {
  return a.foundations == b.foundations && a.face_down == b.face_down &&
         std::ranges::equal(a.rows, b.rows, std::ranges::equal);
}

bool uses_talon(Move move) { return move.source == kStock || move.source == kWaste; }

}  // namespace

std::vector<Move> straighten(const Layout& layout, const std::vector<Move>& moves) {
  std::vector<Move> kept;
  std::vector<Layout> boards{layout};  // Before each kept move, and after the last.
  boards.reserve(moves.size() + 1);
  for (Move move : moves) {
    if (!uses_talon(move) && !kept.empty() && kept.back().card == move.card &&
        kept.back().target == move.source) {
      const Move direct{move.card, kept.back().source, move.target};
      if (is_legal(boards[kept.size() - 1], direct)) {
        move = direct;
        kept.pop_back();
        boards.pop_back();
      }
    }
    kept.push_back(move);
    boards.push_back(boards.back());
    play(boards.back(), move);
    for (std::size_t i = kept.size(); i-- > 0 && !uses_talon(kept[i]);) {
      if (!same_table(boards[i], boards.back())) continue;
      kept.resize(i);
      boards.resize(i + 1);
      break;
    }
  }
  return kept;
}

}  // namespace solitaire::stock
