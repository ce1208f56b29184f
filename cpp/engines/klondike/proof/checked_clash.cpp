#include "engines/klondike/proof/checked_clash.hpp"

#include <bit>

namespace solitaire::klondike {
namespace {

constexpr std::size_t kEnoughClashes = 8;  // To choose a fork from.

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

bool is_impossible(const Rules& rules, const CheckedClash& clash) {
  const Cards pinned = clash.rising ? suit_to(lowest(clash.rising)) : 0;
  return !has_room(rules, clash.loose, kAllCards & ~(clash.unseen | clash.gone), clash.rows,
                   rules.worry_back ? clash.gone & ~pinned : 0);
}

// Forgets all that it can: fewer moves make fewer cases, and fewer reliefs longer waits.
CheckedClash essence(const Rules& rules, CheckedClash clash) {
  const auto forget = [&](Cards CheckedClash::* fact, Cards cards) {
    CheckedClash less = clash;
    less.*fact &= ~cards;
    less.rising &= less.gone;
    if (!is_impossible(rules, less)) return false;
    clash = less;
    return true;
  };
  if (!forget(&CheckedClash::gone, kAllCards)) {
    forget(&CheckedClash::rising, kAllCards);
    for (const int top : each(clash.tops())) forget(&CheckedClash::gone, suit_to(top));
  }
  for (const int card : each(clash.loose)) forget(&CheckedClash::loose, only(card));
  for (const int top : each(clash.tops())) {
    for (Cards suit = suit_to(top); suit && forget(&CheckedClash::gone, std::bit_floor(suit));) {
      suit ^= std::bit_floor(suit);
    }
  }
  if (!clash.gone) clash.unseen &= parents(either(clash.loose));
  for (const int card : each(clash.unseen)) forget(&CheckedClash::unseen, only(card));
  while (clash.rows > 0) {
    CheckedClash less = clash;
    --less.rows;
    if (!is_impossible(rules, less)) break;
    clash = less;
  }
  return clash;
}

// The card has landed, and has not yet given up its old place.
CheckedClash moment(const EasyState& at, Step step, Cards excused) {
  const Cards card = only(step.card), up = step.to == To::home ? card : 0;
  const Cards loose = (at.moved & ~at.home) | (card ^ up);
  return {loose & ~excused, kAllCards & ~(at.seen | card), at.home | up, up, at.rows()};
}

// The first move that is real, or else the first of all.
Step choose(const Rules& rules, const EasyState& at, EasyMoves can, Cards excused) {
  for (const To to : {To::home, To::parent}) {
    for (const int card : each(to == To::home ? can.up : can.build)) {
      if (!is_impossible(rules, moment(at, {card, to}, excused))) return {card, to};
    }
  }
  return can.up ? Step(lowest(can.up), To::home) : Step(lowest(can.build), To::parent);
}

}  // namespace

std::vector<Wait> waits_for(const CheckedClash& clash, const EasyState& start) {
  const Relief relief{clash.unseen, clash.loose | clash.rising, clash.rows};
  std::vector<Wait> waits;
  for (const int card : each(clash.tops() & ~start.home)) waits.push_back({card, true, relief});
  for (const int card : each(clash.loose & ~start.moved)) waits.push_back({card, false, relief});
  return waits;
}

std::vector<Sighting> find_clashes(const Relaxed& game, std::span<const Wait> waits,
                                   const Claim& claim, std::span<const Cards> escape,
                                   EasyState& at) {
  const Rules& rules = game.deal.rules;
  std::vector<Sighting> found;
  Cards excused = 0;  // The cards of the clashes so far take up no more room.
  Cards hand = escape.front();
  auto next = escape.begin() + 1;
  for (at = game.start; claim.holds(at.seen, at.home) && found.size() < kEnoughClashes;) {
    const EasyMoves can = game.allowed(at, waits);
    if (!((can.up | can.build) & (at.seen | hand))) hand |= *next++;
    const Cards reach = at.seen | hand;
    const Step step = choose(rules, at, {can.up & reach, can.build & reach}, excused);
    const Cards card = only(step.card);
    for (CheckedClash clash; is_impossible(rules, clash = moment(at, step, excused));) {
      clash = essence(rules, clash);
      found.push_back({clash, lowest(clash.loose) / 2, step});
      excused |= clash.loose;
    }
    game.play(at, step.to == To::home ? EasyMoves{card, 0} : EasyMoves{0, card});
  }
  return found;
}

}  // namespace solitaire::klondike
