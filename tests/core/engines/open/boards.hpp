// Seeded boards for the tests of open games, and a search that knows only the literal rules.
#pragma once

#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <unordered_set>

#include "engines/open/start.hpp"
#include "support.hpp"

namespace open_tests {

using namespace support;

inline std::vector<Rules> every_combination() {
  std::vector<Rules> all;
  for (int rows = 4; rows <= open::kMostRows; ++rows) {
    for (int cells = 0; cells <= kMostCells; ++cells) {
      for (int rest = 0; rest < 3 * 2 * 3 * 2; ++rest) {
        all.push_back({.rows = rows,
                       .cells = cells,
                       .build = static_cast<Build>(rest % 3),
                       .empty_row = rest / 3 % 2 ? EmptyRow::king : EmptyRow::any,
                       .runs = static_cast<Runs>(rest / 6 % 3),
                       .worry_back = rest / 18 == 1});
      }
    }
  }
  return all;
}

// With little room, so that many boards are lost and searches are small.
inline Rules tight_rules(Random& random) {
  static const std::vector<Rules> all = every_combination();
  Rules rules = random.pick(all);
  rules.rows = random.between(4, 6);
  rules.cells = random.between(0, rules.build == Build::suit ? 4 : 2);
  return rules;
}

// Foundations from `low` to `high`, and the other cards shuffled out to the rows and some of the
// cells. One board in four is lopsided: it may have empty rows, or nearly every card in one row.
inline Layout random_board(Random& random, int low, int high, const Rules& rules = {}) {
  Layout layout;
  layout.rules = rules;
  for (int suit = 0; suit < kSuits; ++suit) layout.foundations[suit] = random.between(low, high);
  std::vector<Card> cards = cards_not_home(layout, random);
  for (int cell = random.between(0, std::min(rules.cells, 3)); cell < rules.cells && !cards.empty();
       ++cell) {
    layout.cells[cell] = cards.back();
    cards.pop_back();
  }
  const int lopsided = random.between(0, 3) == 0 ? 1 + random.between(0, 8) : 0;
  for (int i = 0; const Card card : cards) {
    const int row = !lopsided                         ? i++ % rules.rows
                    : random.between(0, 9) < lopsided ? 0
                                                      : random.between(0, rules.rows - 1);
    layout.rows[row].push(card);
  }
  return layout;
}

// After a few moves, so that it has runs.
inline Layout played_board(Random& random, int low, int high, const Rules& rules) {
  Layout layout = random_board(random, low, high, rules);
  for (int moves = random.between(0, 11); moves > 0; --moves) play_at_random(layout, random);
  return layout;
}

// Like the middle of a game: uneven foundations, long runs, and perhaps an empty row. A few of the
// lowest cards lie at the bottom, so that the runs have to be moved about.
inline Layout built_board(Random& random, int low, const Rules& rules) {
  Layout layout;
  layout.rules = rules;
  const int high = std::min(low + random.between(0, 6), kRanks);
  for (int suit = 0; suit < kSuits; ++suit) layout.foundations[suit] = random.between(low, high);
  std::vector<Card> cards = cards_not_home(layout, random);
  const auto take = [&](auto at) {
    const Card card = *at;
    cards.erase(at);
    return card;
  };
  for (int sunk = random.between(0, 4); sunk > 0 && !cards.empty(); --sunk) {
    const Card card = take(std::ranges::min_element(cards, {}, rank_of));
    layout.rows[random.between(0, 1)].push(card);
  }
  for (int cell = random.between(0, std::min(rules.cells, 3)); cell < rules.cells && !cards.empty();
       ++cell) {
    layout.cells[cell] = take(cards.begin());
  }
  const int order = random.between(0, 9), rows = rules.rows - (random.between(0, 2) == 0);
  for (int i = 0; !cards.empty(); ++i) {
    Pile& row = layout.rows[i % rows];
    const bool builds = !row.empty() && random.between(0, 9) < order;
    const auto child = std::ranges::find_if(
        cards, [&](Card card) { return builds && builds_on(rules, card, row.top()); });
    row.push(take(child == cards.end() ? cards.begin() : child));
  }
  return layout;
}

// Rows are separated by slashes; the cards left out are at home.
inline Layout board_of(const std::string& text) {
  Layout layout;
  layout.foundations = {kRanks, kRanks, kRanks, kRanks};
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

// What each card lies on. Equal for boards that differ only in the order of their rows and cells.
inline std::string spelled(const Layout& layout) {
  std::string under(kDeck, 'h');
  for (const Pile& row : layout.rows) {
    for (int i = 0; i < row.size; ++i) under[row[i]] = i ? static_cast<char>(row[i - 1]) : 'f';
  }
  for (const auto& cell : layout.cells) {
    if (cell) under[*cell] = 'c';
  }
  return under;
}

// Tries every legal move. No verdict if that takes more than `most` positions.
inline std::optional<Verdict> unpruned(const Layout& root, std::size_t most) {
  std::unordered_set<std::string> seen;
  const auto wins = [&](const auto& again, const Layout& layout) {
    if (is_won(layout)) return true;
    if (seen.size() == most || !seen.insert(spelled(layout)).second) return false;
    Moves moves = legal_moves(layout);
    std::ranges::stable_partition(moves, [](Move move) { return move.target == kFoundation; });
    for (const Move move : moves) {
      Layout next = layout;
      play(next, move);
      if (again(again, next)) return true;
      if (seen.size() == most) break;
    }
    return false;
  };
  if (wins(wins, root)) return Verdict::winnable;
  return seen.size() < most ? std::optional(Verdict::lost) : std::nullopt;
}

}  // namespace open_tests
