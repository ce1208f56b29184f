// One board for all those that differ only in the order of their suits, rows and cells.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "rules/layout.hpp"

namespace solitaire::players {

inline Layout with_suits(Layout layout, const std::array<int, kSuits>& suits) {
  const auto rename = [&](Card& card) { card = card_of(rank_of(card), suits[suit_of(card)]); };
  const auto rename_all = [&](Pile& pile) {
    std::for_each_n(pile.cards.begin(), pile.size, rename);
  };
  std::ranges::for_each(layout.rows, rename_all);
  rename_all(layout.stock);
  rename_all(layout.waste);
  for (auto& cell : layout.cells) {
    if (cell) rename(*cell);
  }
  const auto foundations = layout.foundations;
  for (int suit = 0; suit < kSuits; ++suit) layout.foundations[suits[suit]] = foundations[suit];
  return layout;
}

// Rows by their first card, and full cells before free ones. Only what is empty can tie.
inline void sort_places(Layout& layout) {
  std::vector<std::pair<int, int>> order;
  for (int row = 0; row < layout.rules.rows; ++row) {
    order.emplace_back(layout.rows[row].empty() ? kDeck : layout.rows[row][0], row);
  }
  std::ranges::sort(order);
  const Layout given = layout;
  for (int row = 0; row < layout.rules.rows; ++row) {
    layout.rows[row] = given.rows[order[row].second];
    layout.face_down[row] = given.face_down[order[row].second];
  }
  std::ranges::sort(layout.cells, {}, [](auto cell) { return cell.value_or(kDeck); });
}

inline std::vector<int> spelled(const Layout& layout) {
  std::vector<int> text;
  const auto spell = [&](const Pile& pile) {
    text.insert(text.end(), pile.begin(), pile.end());
    text.push_back(kDeck);
  };
  std::ranges::for_each(layout.rows, spell);
  spell(layout.stock);
  spell(layout.waste);
  text.insert(text.end(), layout.face_down.begin(), layout.face_down.end());
  for (const auto cell : layout.cells) text.push_back(cell.value_or(kDeck));
  return text;
}

// Of the orders of suits that play alike, the one that spells the board lowest.
inline Layout in_standard_order(const Layout& layout) {
  std::optional<std::pair<std::vector<int>, Layout>> best;
  std::array suits{0, 1, 2, 3};
  do {
    if (layout.rules.build == Build::colour && is_red(suits[1]) != is_red(suits[2])) continue;
    Layout other = with_suits(layout, suits);
    sort_places(other);
    if (auto text = spelled(other); !best || text < best->first) best.emplace(text, other);
  } while (std::ranges::next_permutation(suits).found);
  return best->second;
}

}  // namespace solitaire::players
