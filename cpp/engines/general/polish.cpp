#include "engines/general/polish.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "rules/referee.hpp"

namespace solitaire::general {
namespace {

bool plays(Layout& layout, std::optional<Move> move) {
  if (!move) return true;
  if (!is_legal(layout, *move)) return false;
  play(layout, *move);
  return true;
}

bool plays(Layout& layout, std::span<const Move> moves) {
  return std::ranges::all_of(moves, [&](Move move) { return plays(layout, move); });
}

// Where a card goes from a to b and later on to c, it goes straight to c instead, at either time;
// or stays, if c is a. The referee decides whether the rest still wins.
bool takes_short_cut(const Layout& before, Moves& win, Moves::iterator first) {
  if (first->source == kStock || first->target == kStock) return false;
  const auto second = std::find_if(first + 1, win.end(), [&](Move move) {
    return move.card == first->card && move.source == first->target && move.source != kStock;
  });
  if (second == win.end()) return false;
  const auto wins = [&](std::optional<Move> early, std::optional<Move> late) {
    Layout layout = before;
    return plays(layout, early) && plays(layout, {first + 1, second}) && plays(layout, late) &&
           plays(layout, {second + 1, win.end()}) && is_won(layout);
  };
  const Move direct = make_move(first->card, first->source, second->target, first->copy);
  if (direct.source == direct.target) {
    if (!wins({}, {})) return false;
    win.erase(second);
    win.erase(first);
  } else if (is_legal(before, direct) && wins(direct, {})) {
    *first = direct;
    win.erase(second);
  } else if (wins({}, direct)) {
    *second = direct;
    win.erase(first);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void polish(const Layout& layout, Moves& win, Budget& budget) {
  for (std::size_t length = 0; length != win.size();) {
    length = win.size();
    Layout before = layout;
    for (std::size_t at = 0, tries = 1; at < win.size(); ++tries) {
      if (tries % 64 == 0) budget.poll();
      const auto first = win.begin() + static_cast<std::ptrdiff_t>(at);
      if (!takes_short_cut(before, win, first)) play(before, win[at++]);
    }
  }
}

}  // namespace solitaire::general
