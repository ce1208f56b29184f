// Seeded boards for the beetle tests.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <random>
#include <vector>

#include "referee.hpp"
#include "solve.hpp"

namespace beetle_tests {

using namespace solitaire;

// BEETLE_EFFORT=100 tries a hundred times the boards.
inline int effort() {
  const char* text = std::getenv("BEETLE_EFFORT");
  return text ? std::max(std::atoi(text), 1) : 1;
}

// The standard's distributions differ between libraries; its engines do not.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

  void shuffle(std::vector<Card>& cards) {
    for (int i = static_cast<int>(cards.size()) - 1; i > 0; --i) {
      std::swap(cards[i], cards[between(0, i)]);
    }
  }

 private:
  std::mt19937 engine_;
};

// What is left of `passes` 1, 2, 3, a huge count and no limit, with every other field.
inline std::vector<StockRules> all_rules() {
  std::vector<StockRules> all;
  for (const std::optional<int> redeals : {std::optional(0), {1}, {2}, {999'999'999}, {}}) {
    for (const int draw : {1, 2, 3}) {
      for (const EmptyRow empty_row : {EmptyRow::king, EmptyRow::single, EmptyRow::any}) {
        for (const bool worry_back : {false, true}) {
          all.push_back({draw, redeals, empty_row, worry_back});
        }
      }
    }
  }
  return all;
}

inline constexpr StockRules kBeetle{};
inline constexpr StockRules kKlondike{3, std::nullopt, EmptyRow::king, true};

inline std::vector<Card> cards_not_home(const Layout& layout, Random& random) {
  std::vector<Card> cards;
  for (Card card = 0; card < kDeck; ++card) {
    if (rank_of(card) > layout.foundations[suit_of(card)]) cards.push_back(card);
  }
  random.shuffle(cards);
  return cards;
}

inline Layout whole_deal(const StockRules& rules, Random& random) {
  Layout layout;
  layout.stock_rules = rules;
  int row = 0;
  for (const Card card : cards_not_home(layout, random)) {
    if (row == 7) {
      layout.stock.push(card);
      continue;
    }
    layout.face_down[row] = layout.rows[row].size;
    layout.rows[row].push(card);
    row += layout.rows[row].size > row;
  }
  return layout;
}

// About `left` cards in any shape that is valid: uneven foundations, runs, any card on the floor,
// a waste that is no multiple of the draw. Low cards are buried, so that many boards are lost.
inline Layout late_board(const StockRules& rules, int left, Random& random) {
  Layout layout;
  layout.stock_rules = rules;
  layout.foundations.fill(kKing);
  std::array<int, kSuits> pace{};
  for (int& each : pace) each = random.between(1, 6);
  while (left > 0) {
    const int suit = random.between(0, 3);
    if (!layout.foundations[suit] || random.between(1, 6) > pace[suit]) continue;
    --layout.foundations[suit];
    --left;
  }

  std::vector<Card> cards = cards_not_home(layout, random);
  const int size = static_cast<int>(cards.size()), blur = random.between(2, 30);
  std::array<int, kDeck> lateness{};
  for (const Card card : cards) {
    lateness[card] = rank_of(card) - layout.foundations[suit_of(card)] + random.between(0, blur);
  }
  std::ranges::stable_sort(cards, {}, [&](Card card) { return lateness[card]; });

  const bool roomy = random.between(0, rules.empty_row == EmptyRow::king ? 2 : 9) == 0;
  const int rows = roomy ? random.between(3, 6) : 7, talon_share = random.between(0, 5);
  std::vector<Card> talon;
  for (int i = 0; i < size; ++i) {
    // The last cards go round the rows, to leave none empty by chance.
    const int at = size - i <= rows ? size - i - 1 : random.between(0, random.between(0, rows - 1));
    Pile& row = layout.rows[at];
    if ((size - i > rows && talon.size() < 20 && random.between(0, 9) < talon_share) ||
        row.size == 7) {
      talon.push_back(cards[i]);
      continue;
    }
    if (!row.empty() && !(builds_on(layout, cards[i], row.top()) && random.between(0, 3))) {
      layout.face_down[at] = row.size;
    }
    row.push(cards[i]);
  }
  if (talon.size() > 24) return late_board(rules, size, random);
  random.shuffle(talon);
  const int waste = random.between(0, 1) * random.between(0, static_cast<int>(talon.size()));
  for (const Card card : talon)
    (layout.waste.size < waste ? layout.waste : layout.stock).push(card);

  for (int plays = random.between(-3, 4); plays > 0; --plays) {
    const std::vector<Move> moves = legal_moves(layout);
    if (moves.empty()) break;
    play(layout, moves[random.between(0, static_cast<int>(moves.size()) - 1)]);
  }
  validate(layout);
  return layout;
}

inline Answer answer(const Layout& layout, const Options& options = {}) {
  static Heap heap;
  return solve(layout, options, heap);
}

inline Verdict verdict(const Layout& layout) { return answer(layout).solution.verdict; }

// Swaps two cards that are in no run.
inline void perturb(Layout& layout, Random& random) {
  std::vector<Card*> cards;
  const auto offer = [&](Pile& pile, int count) {
    for (int i = 0; i < count; ++i) cards.push_back(&pile.cards[i]);
  };
  for (int row = 0; row < 7; ++row) {
    const int hidden = layout.face_down[row];
    offer(layout.rows[row], hidden + (layout.rows[row].size == hidden + 1));
  }
  offer(layout.stock, layout.stock.size);
  offer(layout.waste, layout.waste.size);
  const int last = static_cast<int>(cards.size()) - 1;
  if (last < 0) return;
  Card* const one = cards[random.between(0, last)];
  std::swap(*one, *cards[random.between(0, last)]);
}

// Pairs of boards one swap apart, of which the solver wins one and loses the other. An unsound
// rule shows on boards that are only just winnable.
inline std::vector<Layout> tight_boards(const StockRules& rules, int pairs, int fewest, int most,
                                        Random& random) {
  std::vector<Layout> boards;
  while (static_cast<int>(boards.size()) < 2 * pairs) {
    Layout board = late_board(rules, random.between(fewest, most), random);
    const Verdict before = verdict(board);
    for (int swaps = 0; swaps < 8; ++swaps) {
      Layout next = board;
      perturb(next, random);
      if (verdict(next) != before) {
        boards.insert(boards.end(), {board, next});
        break;
      }
      board = next;
    }
  }
  return boards;
}

}  // namespace beetle_tests
