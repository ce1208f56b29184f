#include "engines/general/weights.hpp"

namespace solitaire::general {

// Each line was fitted by random search for the fewest nodes, on deals of the games named that are
// numbered from 600,000 to 1,700,000.
Weights weights_for(const Rules& rules) {
  // Spider, Mrs Mop, Spiderette and Will o' the Wisp.
  if (rules.whole_suits) return {4, 8, 1, 10, 22, 5, 4, 6, 6, 1, 1, 2, 2, 7};
  // Gypsy and Easthaven.
  if (rules.deals_to_rows()) return {6, 11, 1, 11, 3, 8, 3, 4, 6, 1, 2, 3, 9, 4};
  // Forty Thieves.
  if (rules.stock == Stock::waste && rules.redeals)
    return {4, 5, 2, 5, 3, 5, 3, 4, 19, 4, 1, 2, 2, 7};
  // Flower Garden and Baker's Dozen.
  if (rules.build == Build::any) return {5, 6, 3, 6, 15, 4, 6, 3, 6, 3, 12, 3, 2, 18};
  // Yukon, Northwest Territory, Canfield and King Albert.
  return {9, 12, 4, 9, 3, 12, 6, 9, 5, 2, 11, 3, 8, 24};
}

}  // namespace solitaire::general
