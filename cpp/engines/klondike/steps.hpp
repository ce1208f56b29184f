// Which steps a position allows, and what they do.
#pragma once

#include "engines/klondike/position.hpp"

namespace solitaire::klondike {

// Where each card could go, were it within reach.
struct Openings {
  Cards home;
  Cards parent;
  Cards floor;
  Cards bare;  // Not covered, or uncovered by a slide.
  int empty_rows;
};

// Under empty_row "any", moves between the floor and a parent can always be taken back. So
// every run is thought of as lying on a parent if there is one for it, and which cards stand on
// the floor follows from the counts. Under "king" the same count finds just the loose Kings.
// Under "single" a run cannot return to the floor, so the position says what stands there.
inline Openings openings(const Deal& deal, const Position& at) {
  const Cards loose = at.loose(), shown = loose | at.heads;
  const Cards room = outnumber(shown, (loose & ~at.floor) << 4);
  const Cards next = playable(at.home), bare = (room | ~shown) & kAllCards;
  const EmptyRow rule = deal.rules.empty_row;
  const int used = rule == EmptyRow::king     ? count(at.heads | (loose & kKings))
                   : rule == EmptyRow::single ? count(at.heads | at.floor)
                                              : count(at.heads) + excess(loose, shown >> 4);
  Openings can{next & bare, children(room), 0, bare, kRows - used};
  if (used == kRows) return can;
  can.floor = kKings;
  if (rule == EmptyRow::king) return can;
  can.floor |= rule == EmptyRow::single || deal.singly ? bare : kAllCards;
  // A covered card goes home once the run on it has moved to the floor.
  if (rule == EmptyRow::any) can.home |= deal.singly ? next & parents(room) : next;
  return can;
}

// The foundation tops, if they may come back.
inline Cards returnable(const Deal& deal, const Position& at) {
  return deal.rules.worry_back ? at.home & ~opposite(at.home >> 4) : 0;
}

// Whether the step is legal, if draws can reach its card.
inline bool fits(const Deal& deal, const Position& at, Step step) {
  const Cards card = only(step.card);
  if (deal.rules.empty_row == EmptyRow::king && step.to != To::floor) {  // Spares counting rows.
    const Cards shown = at.loose() | at.heads, room = outnumber(shown, at.loose() << 4);
    if (!(card & (step.to == To::home ? playable(at.home) & (room | ~shown) : children(room)))) {
      return false;
    }
  } else {
    const Openings can = openings(deal, at);
    if (!(card & (step.to == To::home     ? can.home
                  : step.to == To::parent ? can.parent
                                          : can.floor))) {
      return false;
    }
  }
  if (card & (at.heads | (at.unmoved & deal.talon_cards) | returnable(deal, at))) return true;
  if (!(card & at.loose())) return false;
  if (step.to == To::home) return true;
  return deal.rules.empty_row == EmptyRow::single && !(card & at.floor) == (step.to == To::floor);
}

// Whether the card is one that draws must reach.
inline bool needs_drawing(const Deal& deal, const Position& at, Step step) {
  return only(step.card) & at.unmoved & deal.talon_cards & ~deal.reserve;
}

inline bool is_legal(const Deal& deal, const Position& at, Step step) {
  if (!fits(deal, at, step)) return false;
  if (!needs_drawing(deal, at, step)) return true;
  const Places reach =
      at.talon.in_this_pass(deal.rules.draw) | at.talon.in_next_pass(deal.rules.draw);
  return reach >> deal.place[step.card] & 1;
}

// All of a step but its draws.
inline void move_card(const Deal& deal, Position& at, Step step) {
  const Cards card = only(step.card);
  const Cards under = card & at.heads ? deal.under[step.card] : 0, standing = under & deal.grounded;
  at.heads = (at.heads & ~card) | (under ^ standing);
  at.unmoved &= ~(card | standing);
  at.home = step.to == To::home ? at.home | card : at.home & ~card;
  if (deal.rules.empty_row == EmptyRow::single) {
    at.floor = (step.to == To::floor ? at.floor | card : at.floor & ~card) | standing;
  }
}

inline void play(const Deal& deal, Position& at, Step step) {
  if (needs_drawing(deal, at, step)) at.talon.take(deal.place[step.card], deal.rules.draw);
  move_card(deal, at, step);
}

}  // namespace solitaire::klondike
