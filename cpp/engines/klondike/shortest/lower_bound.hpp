// A number of moves that no win from a position can do without.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "engines/klondike/shortest/costed_position.hpp"
#include "search/storage.hpp"

namespace solitaire::klondike {

// Each part counts other moves than the rest, so they add up.
struct Needs {
  int home;     // One for each card that is not there.
  int draws;    // Through the stock.
  int rows;     // Unmoved cards of the rows that cannot go straight home.
  int parents;  // Cards that must come to the rows to hold those.
  int waste;    // For the cards of the waste that lie on a lower one of their suit.

  int total() const { return home + draws + rows + parents + waste; }
};

class LowerBound {
 public:
  LowerBound(const Deal& deal, Budget& budget)
      : deal_(deal), row_builds_(budget, sets_of_heads(deal)) {
    std::memset(&row_builds_[0], kUnknown, row_builds_.size());
    row_builds_[0] = 0;
    for (const int ace : each(kAces)) {
      for (const int card : each(suit_from(ace))) lower_[card] = suit_from(ace) & (only(card) - 1);
    }
    std::uint32_t unit = 1;
    for (const int head : each(deal.start.heads)) {
      for (const int card : each(only(head) | beneath(deal, head))) {
        const Cards under = beneath(deal, card), held_by = under & parents(either(only(card)));
        unit_[card] = unit;
        digit_[card] = unit * height(deal, card);
        if (under & lower_[card]) blocking_ |= only(card);
        if (held_by & kFirstTwins) over_first_ |= only(card);
        if (held_by & ~kFirstTwins) over_second_ |= only(card);
      }
      unit *= height(deal, head) + 1;
    }
  }

  Needs operator()(const CostedPosition& at) {
    const int draw = deal_.rules.draw;
    std::uint32_t index = 0;
    for (const int head : each(at.heads)) index += digit_[head];
    Needs needs{count(kAllCards & ~at.home), draws_for(count(at.talon.stock()), draw),
                row_builds(at.heads, at.unmoved & ~deal_.talon_cards, index), 0, 0};

    // One of each pair comes from the talon, or else comes back from home and goes there again.
    const Cards pairs = deal_.rules.empty_row == EmptyRow::king ? lacking_parents(at) : 0;
    const Cards in_talon = either(at.unmoved & deal_.talon_cards);
    needs.parents = count((pairs & kFirstTwins) | (pairs & ~in_talon));

    // Such a card is built, or is still there at a redeal with the lower one, to be drawn again.
    const Cards late = out_of_order(at);
    needs.waste = count(late) - count(either(late) & pairs & kFirstTwins);
    if (at.talon.redeals) needs.waste = std::min(needs.waste, 1 + draws_for(needs.waste + 1, draw));
    return needs;
  }

 private:
  static constexpr std::uint8_t kUnknown = 255;
  static constexpr int kStuck = 100;

  // How many of the row's cards each need a step, from this one down.
  static std::uint32_t height(const Deal& deal, int card) {
    return static_cast<std::uint32_t>(count((only(card) | beneath(deal, card)) & ~deal.grounded));
  }

  static std::size_t sets_of_heads(const Deal& deal) {
    std::size_t sets = 1;
    for (const int head : each(deal.start.heads)) sets *= height(deal, head) + 1;
    return sets;
  }

  // The fewest builds that clear the rows in a game with only their unmoved cards. A head goes home
  // once no lower card of its suit is among them, and can be built unless both parents are face
  // down. Going home at once is best there, as it makes nothing harder.
  int row_builds(Cards heads, Cards unmoved, std::uint32_t index) {
    std::uint8_t& known = row_builds_[index];
    if (known != kUnknown) return known;
    const auto without = [&](int head) {
      const Cards under = deal_.under[head], gone = only(head) | (under & deal_.grounded);
      return row_builds((heads | under) & ~gone, unmoved & ~gone, index - unit_[head]);
    };
    for (const int head : each(heads)) {
      if (!(unmoved & lower_[head])) return known = static_cast<std::uint8_t>(without(head));
    }
    const Cards stuck =
        deal_.rules.empty_row == EmptyRow::king ? children(both(unmoved & ~heads)) : 0;
    int fewest = kStuck;
    for (const int head : each(heads & ~stuck)) fewest = std::min(fewest, 1 + without(head));
    return known = static_cast<std::uint8_t>(fewest);
  }

  // The pairs of which a card must come to the rows. A blocking card must be built, and a parent
  // beneath it is of no use. A parent that comes needs one in its turn.
  Cards lacking_parents(const CostedPosition& at) const {
    const Cards in_rows = kAllCards & ~at.home & ~(at.unmoved & deal_.talon_cards);
    const Cards held = (children(either(in_rows & kFirstTwins)) & ~over_first_) |
                       (children(either(in_rows & ~kFirstTwins)) & ~over_second_);
    Cards pairs = 0;
    for (Cards more = parents(either(blocking_ & at.unmoved & ~held)); more;) {
      pairs |= more;
      more = parents(more) & ~either(in_rows);
    }
    return pairs;
  }

  Cards out_of_order(const CostedPosition& at) const {
    Cards under = 0, late = 0;
    for (const int place : each(at.talon.waste())) {
      const int card = deal_.talon[place];
      late |= Cards{(under & lower_[card]) != 0} << card;
      under |= only(card);
    }
    return late;
  }

  const Deal& deal_;
  // The heads of the rows, as the digits of one number.
  std::array<std::uint32_t, kDeck> digit_{};
  std::array<std::uint32_t, kDeck> unit_{};
  std::array<Cards, kDeck> lower_{};  // Of the card's suit.
  Cards blocking_ = 0;                // The cards dealt above a lower one of their suit.
  Cards over_first_ = 0;              // Those dealt above their first parent, and their second.
  Cards over_second_ = 0;
  Block<std::uint8_t> row_builds_;
};

}  // namespace solitaire::klondike
