// Every row that a search has met, stored once. A row is a card on a shorter row, so a number names
// it exactly, and what the search asks of it is worked out only when it is first met.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engines/general/weights.hpp"
#include "rules/referee.hpp"
#include "search/table.hpp"

namespace solitaire::general {

using RowId = std::uint32_t;

// A base that is still to be chosen.
inline constexpr int kNoBase = kRanks;

struct Row {
  RowId under = 0;
  std::uint32_t outline = 0;  // A hash of the cards that do not fit the ones under them.
  std::uint16_t cost = 0;
  Card card = 0;
  std::uint8_t size = 0;
  std::uint8_t face_down = 0;
  std::uint8_t run = 0;     // The top cards that hold together.
  std::uint8_t suited = 0;  // The top cards that are face up and fall by one in one suit.
  std::uint8_t base = 0;
  std::array<std::uint8_t, kSuits> lowest{kRanks, kRanks, kRanks, kRanks};  // By height at home.
};

class Rows {
 public:
  Rows(const Rules& rules, const Weights& weights, Budget& budget)
      : rules_(rules), weights_(weights), rows_(budget), ids_(budget) {
    for (std::uint8_t base = 0; base <= kNoBase; ++base) rows_.push({.base = base});
    for (Card under = 0; under < kDeck; ++under) {
      const int rank = rank_of(under);
      for (const int at : each(of_rank((rank + 1) % kRanks) | of_rank((rank + kKing) % kRanks))) {
        const auto card = static_cast<Card>(at);
        if (!builds_on(rules, card, under)) continue;
        builders_[under] |= only(card);
        hosts_[card] |= only(under);
      }
    }
  }

  // A row's cost depends on the base, so each base has its own empty row.
  static RowId empty(int base) { return static_cast<RowId>(base); }

  const Row& operator[](RowId id) const { return rows_[id]; }

  // The cards that may be built on each, and those on which each may be built.
  const std::array<Cards, kDeck>& hosts() const { return hosts_; }
  const std::array<Cards, kDeck>& builders() const { return builders_; }

  RowId with(RowId under, Card card, bool face_down = false) {
    const auto [id, is_new] =
        ids_.emplace({std::uint64_t{under} << 8 | card << 2 | face_down << 1 | 1});
    if (!is_new) return id;
    if (rows_.size() == UINT32_MAX) throw Stopped{Stop::memory};
    Row row = rows_[under];
    const bool joins = row.size > row.face_down;
    row.run = joins && holds_to(rules_, card, row.card) ? row.run + 1 : 1;
    row.suited = joins && card + kSuits == row.card ? row.suited + 1 : 1;
    if (!joins || !builds_on(rules_, card, row.card)) {
      const int name = row.size || face_down ? card + kDeck * face_down : 2 * kDeck;
      row.outline = (row.outline + name + 1) * 0x9E3779B1;
    }
    weigh(row, card);
    row.under = under;
    row.face_down += face_down;
    if (face_down) row.cost = static_cast<std::uint16_t>(row.cost + weights_.down);
    id = static_cast<RowId>(rows_.size());
    rows_.push(row);
    return id;
  }

  // What is left when the cards on this row have gone: its top card turns up.
  RowId uncovered(RowId id) {
    const Row& row = rows_[id];
    return row.size && row.face_down == row.size ? with(row.under, row.card) : id;
  }

  // Puts the card on a row that is only wanted for its cost.
  void weigh(Row& row, Card card) const {
    const int height = height_at_home(card, row.base % kRanks);
    std::uint8_t& lowest = row.lowest[suit_of(card)];
    int cost = weights_.row + (kKing - height) * weights_.floor / 4;
    if (row.size) {
      const bool fits = builders_[row.card] >> card & 1;
      cost = !fits ? weights_.misfit : suit_of(card) != suit_of(row.card) ? weights_.off_suit : 0;
      const int blocked = std::ranges::min(row.lowest);
      if (height > blocked) cost += weights_.blocking + (kKing - blocked) * weights_.burying / 8;
      cost += (!fits && row.face_down) * weights_.on_hidden;
      cost += (height > lowest) * weights_.kin_block;
    }
    lowest = static_cast<std::uint8_t>(std::min<int>(lowest, height));
    row.cost = static_cast<std::uint16_t>(row.cost + cost);
    row.card = card;
    ++row.size;
  }

 private:
  const Rules rules_;
  const Weights weights_;
  std::array<Cards, kDeck> builders_{}, hosts_{};
  List<Row> rows_;
  Table<Key<1>, RowId> ids_;
};

}  // namespace solitaire::general
