// What the building rule means for sets of cards.
#pragma once

#include <array>

#include "rules/rules.hpp"
#include "rules/twins.hpp"

namespace solitaire::open {

// Cards are kin if they build alike: the four of a rank, the two of a rank and colour, or a card
// alone, as the game builds in any suit, by colour or by suit. The searches number the cards so
// that kin are neighbours, and a card's parents, which it can lie on, are four bits higher.
class Kin {
 public:
  explicit Kin(const Rules& rules)
      : by_colour_(rules.build == Build::colour),
        worry_back_(rules.worry_back),
        size_(by_colour_                  ? 2
              : rules.build == Build::any ? 4
                                          : 1),
        twins_(size_ > 1 ? kFirstTwins : 0),
        pairs_(size_ > 2 ? kFirstPairs : 0) {}

  int number(Card card) const { return by_colour_ ? index_of(card) : card; }
  Card card(int number) const { return by_colour_ ? card_at(number) : static_cast<Card>(number); }

  // The cards and all their kin.
  Cards of(Cards cards) const {
    cards |= (cards & twins_) << 1 | (cards >> 1 & twins_);
    return cards | (cards & pairs_) << 2 | (cards >> 2 & pairs_);
  }

  Cards of_card(int card) const { return ((Cards{1} << size_) - 1) << (card & -size_); }

  // The bits of a card's kin can hold a count of them. This is a count of one.
  Cards one(int card) const { return only(card & -size_); }
  // A count of one for all kin, which serves to pick a card of each.
  Cards ones() const { return ~(twins_ << 1 | pairs_ << 2); }

  // What each foundation takes next. A full one wants a card past the Kings.
  Cards wanted(Cards home) const { return (across(home) << 4 | kAces) & ~home; }
  Cards tops(Cards home) const { return home & ~across(home >> 4); }

  // A wanted card is safe at home if its children and grandchildren are each home or wanted.
  // Those, and all below them in their suits, have their own children among them, and each can go
  // home the moment it is free. So copy any win, but send these cards home where it would put them
  // elsewhere, and never bring one back: no other card could have lain on them. Without worry_back
  // it is also enough that the children are home, since nothing can ever lie on the card.
  // Whatever covers a safe card is safe too, so the lowest safe card in the open is uncovered.
  Cards safe(Cards home) const {
    const Cards next = wanted(home), unready = of(~(home | next));
    const Cards with_children = worry_back_ ? ~Cards{0} : of(~home) << 4;
    return next & ~((unready << 4 | unready << 8) & with_children);
  }

 private:
  // From the suits of one rank to the same suits in the next.
  Cards across(Cards cards) const { return by_colour_ ? opposite(cards) : cards; }

  bool by_colour_;
  bool worry_back_;
  int size_;
  Cards twins_;
  Cards pairs_;
};

// How many cards each suit has home.
inline std::array<int, kSuits> foundations_of(const Kin& kin, Cards home) {
  std::array<int, kSuits> sizes{};
  for (const int number : each(home)) ++sizes[suit_of(kin.card(number))];
  return sizes;
}

}  // namespace solitaire::open
