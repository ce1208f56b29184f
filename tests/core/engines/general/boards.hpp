// Late boards under any mix of the rules, and a search of them that prunes nothing.
#pragma once

#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_set>

#include "support.hpp"

namespace support {

inline Rules any_rules(Random& random) {
  const auto one_in = [&](int n) { return random.between(1, n) == 1; };
  Rules rules;
  rules.rows = random.between(3, 4);
  rules.cells = one_in(5);
  rules.build = static_cast<Build>(random.between(0, 2));
  rules.empty_row = static_cast<EmptyRow>(random.between(0, 3));
  rules.runs = static_cast<Runs>(random.between(0, 5));
  rules.whole_suits = one_in(12);
  rules.worry_back = !rules.whole_suits && one_in(3);
  rules.stock = static_cast<Stock>(random.between(0, 3));
  if (rules.stock == Stock::waste) {
    rules.draw = one_in(2) ? 1 : random.between(2, 4);
    rules.redeals = one_in(3) ? std::nullopt : std::optional(random.between(0, 3));
  }
  rules.decks = 1 + one_in(3);
  rules.suits = random.pick<int>({4, 4, 4, 2, 1});
  rules.both_ways = one_in(3);
  rules.wrap = one_in(3);
  rules.reserve = one_in(2) ? Reserve::none : static_cast<Reserve>(random.between(1, 2));
  return rules;
}

// The cards of a few suits are left, so that they meet, and often a whole suit with its base card.
inline std::vector<Card> leave_cards(Layout& layout, Random& random) {
  const Rules& rules = layout.rules;
  std::ranges::fill_n(layout.foundations.begin(), rules.foundations(), kRanks);
  const auto any_foundation = [&]() -> int& {
    return layout.foundations[random.between(0, rules.foundations() - 1)];
  };
  if (rules.whole_suits || random.between(0, 4) == 0) any_foundation() = 0;
  if (rules.whole_suits && random.between(0, 1)) any_foundation() = 0;
  const int wanted = rules.whole_suits ? 0 : random.between(8, 15);
  while (cards_left(layout) < wanted) {
    int& size = any_foundation();
    size -= std::min(size, random.between(1, 3));
  }
  std::vector<Card> cards;
  for (int at = 0; at < rules.foundations(); ++at) {
    const int suit = rules.suit_of_foundation(at);
    for (int later = at + 1; later < rules.foundations(); ++later) {
      if (rules.suit_of_foundation(later) != suit) continue;
      int &mine = layout.foundations[at], &other = layout.foundations[later];
      if (mine < other) std::swap(mine, other);
    }
    for (int height = layout.foundations[at]; height < kRanks; ++height) {
      cards.push_back(card_of((*layout.base + height) % kRanks, suit));
    }
  }
  random.shuffle(cards);
  return cards;
}

inline Layout late_board(const Rules& rules, Random& random) {
  Layout layout;
  layout.rules = rules;
  if (!rules.whole_suits && random.between(0, 2) == 0) layout.base = random.between(0, kKing);
  std::vector<Card> cards = leave_cards(layout, random);
  const auto deal = [&](Pile& pile, int count) {
    for (; count > 0 && !cards.empty(); --count, cards.pop_back()) pile.push(cards.back());
  };
  for (int row = 0; row < rules.rows; ++row) deal(layout.rows[row], 1);
  if (rules.reserve != Reserve::none) deal(layout.reserve, random.between(0, 3));
  if (rules.stock != Stock::none) deal(layout.stock, random.between(1, 6));
  if (rules.stock == Stock::waste) deal(layout.waste, random.between(0, 2));
  // Shuffled cards seldom lie in runs, and whole suits are seldom won without them.
  const int in_runs = rules.whole_suits ? random.between(2, 4) : random.between(-2, 3);
  while (!cards.empty()) {
    Pile& row = layout.rows[random.between(0, rules.rows - 1)];
    for (deal(row, 1); random.between(0, 4) < in_runs; deal(row, 1)) {
      const auto next = std::ranges::find_if(cards, [&](Card card) {
        return rules.whole_suits ? card + kSuits == row.top() : builds_on(rules, card, row.top());
      });
      if (next == cards.end()) break;
      std::swap(*next, cards.back());
    }
  }
  const bool hides = random.between(0, 2) == 0;
  for (int row = 0; row < rules.rows && hides; ++row) {
    layout.face_down[row] = static_cast<std::uint8_t>(random.between(0, layout.rows[row].size - 1));
  }
  for (int moves = random.between(0, 3); moves > 0; --moves) play_at_random(layout, random);
  validate(layout);
  return layout;
}

// Every card, dealt so that all can go straight home if the right base is chosen.
inline Layout sorted_board(const Rules& rules, Random& random) {
  Layout layout;
  layout.rules = rules;
  layout.base.reset();
  const int base = random.between(0, kKing);
  std::vector<int> order;
  for (int at = 0; at < kDeck * rules.decks; ++at) order.push_back(at % rules.foundations());
  random.shuffle(order);
  std::array<int, kMostDecks * kSuits> dealt{};
  for (int turn = 0; const int at : order) {
    Pile& row = layout.rows[turn < rules.rows ? turn++ : random.between(0, rules.rows - 1)];
    row.push(card_of((base + kKing - dealt[at]++) % kRanks, rules.suit_of_foundation(at)));
  }
  for (int row = 0; row < rules.rows; ++row) {
    layout.face_down[row] = static_cast<std::uint8_t>(random.between(0, layout.rows[row].size - 1));
  }
  validate(layout);
  return layout;
}

// Rows from the bottom up with "/" between them, then any "stock" and "reserve". The rest is home.
inline Layout board_of(const Rules& rules, const std::string& text, int base = 0) {
  Layout layout;
  layout.rules = rules;
  layout.base = base;
  std::ranges::fill_n(layout.foundations.begin(), rules.foundations(), kRanks);
  std::array<Cards, kMostDecks * kSuits> away{};
  Pile* pile = layout.rows.data();
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (word.size() != 2) {
      pile = word == "/" ? pile + 1 : word == "stock" ? &layout.stock : &layout.reserve;
      continue;
    }
    const Card card = card_of(static_cast<int>(std::string_view("A23456789TJQK").find(word[0])),
                              static_cast<int>(std::string_view("CDHS").find(word[1])));
    pile->push(card);
    int at = rules.foundations() - 1;
    while (rules.suit_of_foundation(at) != suit_of(card) || away[at] >> card & 1) --at;
    away[at] |= only(card);
    --layout.foundations[at];
  }
  validate(layout);
  return layout;
}

inline std::string spelled(const Layout& layout) {
  std::string text(layout.foundations.begin(), layout.foundations.end());
  const auto spell = [&](const Pile& pile) { text.append(pile.begin(), pile.end()) += '|'; };
  for (int row = 0; row < layout.rules.rows; ++row) {
    spell(layout.rows[row]);
    text += static_cast<char>(layout.face_down[row]);
  }
  for (const Pile* pile : {&layout.stock, &layout.waste, &layout.reserve}) spell(*pile);
  for (const auto cell : layout.cells) text += static_cast<char>(cell.value_or(kDeck));
  text += static_cast<char>(layout.base.value_or(kRanks));
  return text + static_cast<char>(layout.rules.redeals.value_or(0));
}

// Whether the board can be won; none if that takes too many boards.
inline std::optional<bool> wins_by_any_play(const Layout& start, std::size_t most_boards) {
  std::unordered_set<std::string> seen{spelled(start)};
  std::vector<Layout> stack{start};
  while (!stack.empty()) {
    const Layout board = stack.back();
    stack.pop_back();
    if (is_won(board)) return true;
    if (seen.size() > most_boards) return std::nullopt;
    Moves moves = legal_moves(board);
    std::ranges::stable_partition(moves, [](Move move) { return move.target != kFoundation; });
    for (const Move move : moves) {
      Layout next = board;
      play(next, move);
      if (seen.insert(spelled(next)).second) stack.push_back(next);
    }
  }
  return false;
}

}  // namespace support
