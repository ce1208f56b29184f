// Seeded boards for the castle tests, and a search that knows only the literal rules.
#pragma once

#include <optional>
#include <set>
#include <sstream>
#include <string>

#include "support.hpp"

namespace open_tests {

using namespace support;

// Foundations from `low` to `high`, and the other cards shuffled out to the rows. One board in
// four is lopsided: it may have empty rows, or nearly every card in one row.
inline Layout random_board(Random& random, int low, int high) {
  Layout layout;
  for (int& top : layout.foundations) top = random.between(low, high);
  const std::vector<Card> cards = cards_not_home(layout, random);
  const int lopsided = random.between(0, 3) == 0 ? 1 + random.between(0, 8) : 0;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const int row = !lopsided ? i % 8 : random.between(0, 9) < lopsided ? 0 : random.between(0, 7);
    layout.rows[row].push(cards[i]);
  }
  return layout;
}

// Rows are separated by slashes; the cards left out are at home.
inline Layout board_of(const std::string& text) {
  Layout layout;
  layout.foundations.fill(kRanks);
  std::istringstream words(text);
  int row = 0;
  for (std::string word; words >> word; row += word == "/") {
    if (word == "/") continue;
    const int rank = static_cast<int>(std::string("A23456789TJQK").find(word[0]));
    const int suit = static_cast<int>(std::string("CDHS").find(word[1]));
    layout.rows[row].push(card_of(rank, suit));
    layout.foundations[suit] = std::min(layout.foundations[suit], rank);
  }
  validate(layout);
  return layout;
}

// Equal for boards that differ only in the order of their rows.
inline std::string spelled(const Layout& layout) {
  std::multiset<std::string> rows;
  for (const Pile& row : layout.rows) rows.emplace(row.begin(), row.end());
  std::string text;
  for (const std::string& row : rows) text += row + '\x7f';
  return text;
}

// Tries every legal move. No verdict if that takes more than `most` positions.
inline std::optional<Verdict> unpruned(const Layout& root, std::size_t most) {
  std::set<std::string> seen{spelled(root)};
  std::vector<Layout> stack{root};
  while (!stack.empty() && seen.size() < most) {
    const Layout layout = stack.back();
    stack.pop_back();
    if (is_won(layout)) return Verdict::winnable;
    std::vector<Move> moves = legal_moves(layout);
    std::ranges::stable_partition(moves, [](Move move) { return move.target != kFoundation; });
    for (const Move move : moves) {
      Layout next = layout;
      play(next, move);
      if (seen.insert(spelled(next)).second) stack.push_back(next);
    }
  }
  return stack.empty() ? std::optional(Verdict::lost) : std::nullopt;
}

}  // namespace open_tests
