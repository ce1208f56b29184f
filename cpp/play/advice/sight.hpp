// The solver's position, with the cards that the player has not seen.
//
// The Deal beside it is one guess at where those cards lie. It says which card turns up next, and
// no choice depends on it before then.
#pragma once

#include <optional>

#include "engines/klondike/steps.hpp"

namespace solitaire::players {

using klondike::Deal;
using klondike::Places;
using klondike::Position;
using klondike::Step;
using klondike::To;

struct Sight {
  Position at;
  Cards unseen;
  Places unknown;  // Where the talon has unseen cards.
};

// A step or, without one, drawing until an unseen card shows.
using Action = std::optional<Step>;

// `unseen` is in the order of rules/twins.hpp.
Sight first_sight(const Deal& deal, const Layout& layout, Cards unseen);

// The places that draws can bring to the top without showing an unseen card.
Places within_reach(const Deal& deal, const Sight& sight);

inline bool can_draw_unseen(const Sight& sight) {
  return sight.unknown & (sight.at.talon.redeals ? sight.at.talon.cards : sight.at.talon.stock());
}

// Returns the unseen cards that the action shows. They stay unseen until `learn`.
Cards act(const Deal& deal, Sight& sight, Action action);
void learn(const Deal& deal, Sight& sight, Cards shown);

}  // namespace solitaire::players
