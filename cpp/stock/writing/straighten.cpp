#include "stock/writing/straighten.hpp"

#include <algorithm>

#include "rules/referee.hpp"

namespace solitaire::stock {
namespace {

bool same_table(const Layout& a, const Layout& b) {
  return a.foundations == b.foundations && a.face_down == b.face_down &&
         std::ranges::equal(a.rows, b.rows, std::ranges::equal);
}

}  // namespace

std::vector<Move> straighten(const Layout& layout, const std::vector<Move>& moves) {
  std::vector<Move> kept;
  kept.reserve(moves.size());
  // The boards that a cut may go back to, and the present one.
  std::vector<Layout> boards;
  boards.reserve(kDeck);
  boards.push_back(layout);
  for (Move move : moves) {
    if (move == kDraw || move == kRedeal) {
      boards.erase(boards.begin(), boards.end() - 1);
      play(boards.back(), kept.emplace_back(move));
      continue;
    }
    if (boards.size() > 1 && kept.back().card == move.card && kept.back().target == move.source) {
      const Move direct{move.card, kept.back().source, move.target};
      if (is_legal(boards.end()[-2], direct)) {
        move = direct;
        kept.pop_back();
        boards.pop_back();
      }
    }
    play(boards.emplace_back(boards.back()), kept.emplace_back(move));
    for (int back = 1; back < std::ssize(boards) && kept.end()[-back].source != kWaste; ++back) {
      if (!same_table(boards.end()[-back - 1], boards.back())) continue;
      kept.erase(kept.end() - back, kept.end());
      boards.erase(boards.end() - back, boards.end());
      break;
    }
  }
  return kept;
}

}  // namespace solitaire::stock
