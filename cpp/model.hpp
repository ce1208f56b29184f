// What goes into a solve and what comes out, for every game.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace solitaire {

// 4 * (rank - 1) + suit, with ranks 1..13 and suits clubs, diamonds, hearts, spades.
using Card = std::uint8_t;

inline constexpr int kKing = 13;
inline constexpr int kSuits = 4;
inline constexpr int kDeck = 52;

constexpr int rank_of(int card) { return card / 4 + 1; }
constexpr int suit_of(int card) { return card % 4; }
constexpr bool is_red(int card) { return suit_of(card) == 1 || suit_of(card) == 2; }
constexpr Card card_of(int rank, int suit) { return static_cast<Card>(4 * (rank - 1) + suit); }

// A place is a row, from 0, or one of these.
inline constexpr int kFoundation = 8;
inline constexpr int kWaste = 9;
inline constexpr int kStock = 10;

// A move as a player makes it. The card is the deepest one moved.
struct Move {
  Card card;
  std::uint8_t source;
  std::uint8_t target;

  bool operator==(const Move&) const = default;
};

constexpr Move make_move(int card, int source, int target) {
  return {static_cast<Card>(card), static_cast<std::uint8_t>(source),
          static_cast<std::uint8_t>(target)};
}

inline constexpr Move kDraw = make_move(0, kStock, kWaste);
inline constexpr Move kRedeal = make_move(0, kWaste, kStock);

// Cards in order, the top one last. Held in place, so that a layout copies without allocating.
struct Pile {
  std::array<Card, kDeck> cards{};
  int size = 0;

  bool empty() const { return size == 0; }
  Card operator[](int i) const { return cards[static_cast<unsigned>(i)]; }
  Card top() const { return (*this)[size - 1]; }
  void push(Card card) { cards[static_cast<unsigned>(size++)] = card; }
  const Card* begin() const { return cards.data(); }
  const Card* end() const { return cards.data() + size; }
};

enum class EmptyRow { king, single, any };

struct StockRules {
  int draw = 1;
  std::optional<int> redeals = 0;  // Still allowed; none means no limit.
  EmptyRow empty_row = EmptyRow::king;
  bool worry_back = false;
};

// A board, card for card. With stock rules it has seven rows, and eight without.
struct Layout {
  std::array<Pile, 8> rows{};
  std::array<int, kSuits> foundations{};
  std::array<int, 8> face_down{};
  Pile stock;  // First draw first.
  Pile waste;
  std::optional<StockRules> stock_rules;

  int row_count() const { return stock_rules ? 7 : 8; }
};

enum class Verdict { winnable, lost, unsettled };

struct Solution {
  Verdict verdict = Verdict::unsettled;
  std::vector<Move> moves;
};

struct Strategy {
  bool plain = false;  // The exact depth-first search alone.
  bool shorten = false;
};

}  // namespace solitaire
