// What a player knows. The cards that are out of sight are not in it, so nothing can peek.
#pragma once

#include <vector>

#include "rules/layout.hpp"

namespace solitaire::players {

inline constexpr Card kUnknown = kDeck;

class View {
 public:
  // The layout has kUnknown for each card not seen: face down, in the stock or under the top of
  // the waste. Throws std::invalid_argument unless the missing cards make it a position.
  explicit View(const Layout& layout);

  // The cards that are nowhere in sight, lowest first.
  const std::vector<Card>& unseen() const { return unseen_; }

  // One board that this may be a view of. The cards fill the rows, and then the waste and stock.
  Layout filled(const std::vector<Card>& cards) const;

 private:
  Layout layout_;
  std::vector<Card> unseen_;
};

}  // namespace solitaire::players
