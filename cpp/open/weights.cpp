#include "open/weights.hpp"

namespace solitaire::open {
namespace {

// Fitted by an evolution strategy to the nodes and the moves of the first search, on deals from
// 5000001. Each serves the rules that are nearest to the game that it was fitted on.
// clang-format off
constexpr Weights
    kCastle     {127, 67,-42, 169, 49,-19,  4,177, 21, 172, 17, -4,  0, -40, -1, 17,111, 23,  3, 16, 22,1361},
    kStronghold {134, 95, 18, 148, 82,-56,  3,301, 17,  60, 11, 35,  0, 199,  9, 28, 76, 42,  5, 21, 18, 627},
    kExiledKings{ 65, 93, 80,  64,-80,-55, 17,120,  9,  85,  3,-42,-12,  76, -5, 15, 61, 64,  7, 24, 19, 360},
    kFreeCell   { 99, 63, 32, 123,-24, 28, 19,203, 23,  85, 24,120, 23,  98, -8, 21, -6, 36,  3,  8, 19, 993},
    kForeCell   {122, 78, 28,  73,-10,  4, 21,264,  7,  76,  0, 93, 32, 108, 16, 18, 11, 37,  1, 29, 34, -93},
    kBakersGame { 70, -4, 33, 322,-27,-24,  8,258, 15, 111,  7, 60, 58,  79,  4,  7, 33, -8, -1, 40, 11, 200},
    kSeahaven   { 42, 86,  7, -25, 34,-52, 16,205, -4,  34,  3, 22,143,  79, -5,  4,-48, 34,  7, 38, 16, 601};
// clang-format on

}  // namespace

const Weights& weights_for(const Rules& rules) {
  const bool kings = rules.empty_row == EmptyRow::king;
  if (rules.build == Build::suit) return kings ? kSeahaven : kBakersGame;
  if (rules.build == Build::colour) return kings ? kForeCell : kFreeCell;
  return kings ? kExiledKings : rules.cells ? kStronghold : kCastle;
}

}  // namespace solitaire::open
