#include "engines/klondike/proof/crowd.hpp"

#include <bit>

namespace solitaire::klondike {
namespace {

constexpr std::size_t kEnoughCrowds = 8;  // To choose a fork from.

// The card and the lower ones of its suit.
constexpr Cards suit_to(int card) {
  const int ace = (card & 3) ^ (card >> 1 & 2);
  return (suit_from(ace) & ~suit_from(card)) | only(card);
}

// Whether the loose cards all find a parent or a row, if need be after `spare` ones come back.
bool has_room(const Rules& rules, Cards loose, Cards shown, int rows, Cards spare) {
  Cards wanted = outnumber(loose << 4, shown) & kAllCards;
  if (rules.empty_row == EmptyRow::king) {
    if (rows + count_kings(loose) > kRows) return false;
    if (!wanted) return true;
    wanted = either(only(highest(wanted)));
  } else if (rows + excess(loose, shown >> 4) <= kRows) {
    return true;
  }
  for (const int card : each(wanted & spare)) {
    const Cards down = spare & suit_from(card);
    if (has_room(rules, loose | down, shown | down, rows, spare ^ down)) return true;
    spare &= ~suit_to(card);
  }
  return false;
}

bool is_impossible(const Rules& rules, const Crowd& crowd) {
  const Cards pinned = crowd.rising ? suit_to(lowest(crowd.rising)) : 0;
  return !has_room(rules, crowd.loose, kAllCards & ~(crowd.unseen | crowd.gone), crowd.rows,
                   rules.worry_back ? crowd.gone & ~pinned : 0);
}

// Forgets all that it can: fewer moves make fewer cases, and fewer reliefs longer waits.
Crowd essence(const Rules& rules, Crowd crowd) {
  const auto forget = [&](Cards Crowd::* fact, Cards cards) {
    Crowd less = crowd;
    less.*fact &= ~cards;
    less.rising &= less.gone;
    if (!is_impossible(rules, less)) return false;
    crowd = less;
    return true;
  };
  if (!forget(&Crowd::gone, kAllCards)) {
    forget(&Crowd::rising, kAllCards);
    for (const int top : each(crowd.tops())) forget(&Crowd::gone, suit_to(top));
  }
  for (const int card : each(crowd.loose)) forget(&Crowd::loose, only(card));
  for (const int top : each(crowd.tops())) {
    for (Cards suit = suit_to(top); suit && forget(&Crowd::gone, std::bit_floor(suit));) {
      suit ^= std::bit_floor(suit);
    }
  }
  if (!crowd.gone) crowd.unseen &= parents(either(crowd.loose));
  for (const int card : each(crowd.unseen)) forget(&Crowd::unseen, only(card));
  while (crowd.rows > 0) {
    Crowd less = crowd;
    --less.rows;
    if (!is_impossible(rules, less)) break;
    crowd = less;
  }
  return crowd;
}

// The card has landed, and has not yet given up its old place.
Crowd moment(const Progress& at, Step step, Cards excused) {
  const Cards card = only(step.card), up = step.to == To::home ? card : 0;
  const Cards loose = (at.moved & ~at.home) | (card ^ up);
  return {loose & ~excused, kAllCards & ~(at.seen | card), at.home | up, up, at.rows()};
}

// The first move that is real, or else the first of all.
Step choose(const Rules& rules, const Progress& at, EasyMoves can, Cards excused) {
  for (const To to : {To::home, To::parent}) {
    for (const int card : each(to == To::home ? can.up : can.build)) {
      if (!is_impossible(rules, moment(at, {card, to}, excused))) return {card, to};
    }
  }
  return can.up ? Step(lowest(can.up), To::home) : Step(lowest(can.build), To::parent);
}

}  // namespace

std::vector<Wait> waits_for(const Crowd& crowd, const Progress& start) {
  const Relief relief{crowd.unseen, crowd.loose | crowd.rising, crowd.rows};
  std::vector<Wait> waits;
  for (const int card : each(crowd.tops() & ~start.home)) waits.push_back({card, true, relief});
  for (const int card : each(crowd.loose & ~start.moved)) waits.push_back({card, false, relief});
  return waits;
}

std::vector<Sighting> find_crowds(const Relaxed& game, std::span<const Wait> waits,
                                  const Bounds& bounds, std::span<const Cards> escape,
                                  Progress& at) {
  const Rules& rules = game.deal.rules;
  std::vector<Sighting> found;
  Cards excused = 0;  // The cards of the crowds so far take up no more room.
  Cards hand = escape.front();
  auto next = escape.begin() + 1;
  for (at = game.start; bounds.hold(at.seen, at.home) && found.size() < kEnoughCrowds;) {
    const EasyMoves can = game.allowed(at, waits);
    if (!((can.up | can.build) & (at.seen | hand))) hand |= *next++;
    const Cards reach = at.seen | hand;
    const Step step = choose(rules, at, {can.up & reach, can.build & reach}, excused);
    const Cards card = only(step.card);
    for (Crowd crowd; is_impossible(rules, crowd = moment(at, step, excused));) {
      crowd = essence(rules, crowd);
      found.push_back({crowd, lowest(crowd.loose) / 2, step});
      excused |= crowd.loose;
    }
    game.play(at, step.to == To::home ? EasyMoves{card, 0} : EasyMoves{0, card});
  }
  return found;
}

}  // namespace solitaire::klondike
