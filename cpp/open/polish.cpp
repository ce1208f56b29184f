#include "open/polish.hpp"

#include <algorithm>
#include <span>

#include "rules/referee.hpp"

namespace solitaire::open {
namespace {

constexpr std::size_t kLongestDetour = 48;

bool same_rows(const Layout& a, const Layout& b) {
  return std::ranges::equal(a.rows, b.rows, std::ranges::equal);
}

// Plays each card to its target from wherever it now is, leaving out those already there.
bool replay(Layout& layout, std::vector<Move>& moves) {
  std::size_t kept = 0;
  for (Move move : moves) {
    const auto holds_card = [&](const Pile& row) { return std::ranges::count(row, move.card) > 0; };
    if (!holds_card(layout.rows[move.source])) {
      move.source = static_cast<std::uint8_t>(std::ranges::find_if(layout.rows, holds_card) -
                                              layout.rows.begin());
    }
    if (move.source == move.target) continue;
    if (!is_legal(layout, move)) return false;
    play(layout, move);
    moves[kept++] = move;
  }
  moves.resize(kept);
  return true;
}

// The first and the last of these moves play the same card. Looks for fewer moves with the same
// effect: the card waits where it is, or goes at once where it ends up.
std::optional<std::vector<Move>> shortcut(const Layout& before, std::span<const Move> detour) {
  std::vector<Move> late(detour.begin() + 1, detour.end());
  std::vector<Move> early(detour.begin(), detour.end() - 1);
  early.front().target = detour.back().target;
  for (std::vector<Move>* moves : {&late, &early}) {
    Layout tried = before;
    if (!replay(tried, *moves)) continue;
    Layout after = before;
    for (const Move move : detour) play(after, move);
    if (same_rows(tried, after)) return *moves;
  }
  return std::nullopt;
}

// One pass. A shortcut is written at the end of its
// detour, so that nothing has to be shifted however long the solution is.
void sweep(Layout layout, std::vector<Move>& moves, Budget& budget) {
  std::vector<Move> rest = moves;
  std::vector<Move> done;
  for (std::size_t at = 0; at < rest.size();) {
    if (done.size() % 256 == 255) budget.poll();
    const auto ahead = std::span(rest).subspan(at, std::min(kLongestDetour, rest.size() - at));
    const auto again = std::ranges::find(ahead.subspan(1), ahead.front().card, &Move::card);
    if (again != ahead.end()) {
      const auto detour = ahead.first(static_cast<std::size_t>(again - ahead.begin()) + 1);
      if (const auto shorter = shortcut(layout, detour)) {
        std::ranges::copy_backward(*shorter, detour.end());
        at += detour.size() - shorter->size();
        continue;
      }
    }
    play(layout, rest[at]);
    done.push_back(rest[at++]);
  }
  moves = std::move(done);
}

}  // namespace

void polish(const Layout& layout, std::vector<Move>& moves, Budget& budget) {
  for (std::size_t before = SIZE_MAX; moves.size() < before;) {
    before = moves.size();
    sweep(layout, moves, budget);
  }
}

}  // namespace solitaire::open
