#include "open/shortest/plan.hpp"

namespace solitaire::open {

void shortest(const Layout& layout, Moves&, int& lower_bound, Budget&) {
  lower_bound = kDeck;
  for (const int home : layout.foundations) lower_bound -= home;
}

}  // namespace solitaire::open
