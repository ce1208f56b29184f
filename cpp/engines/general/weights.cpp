#include "engines/general/weights.hpp"

namespace solitaire::general {

Weights weights_for(const Rules& rules) {
  if (rules.whole_suits) return {0, 2, 0, 8, 6, 10, 4, 8, 8, 0, 0, 0, 0, 8};
  return {2, 2, 2, 1, 0, 2, 1, 1, 1, 0, 0, 0, 0, 4};
}

}  // namespace solitaire::general
