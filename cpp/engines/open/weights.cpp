#include "engines/open/weights.hpp"

namespace solitaire::open {
namespace {

// Fitted by an evolution strategy to the work and the moves of the first search, on deals from
// 5000001. Each serves the rules that are nearest to the game that it was fitted on.
// clang-format off
constexpr Weights
    kCastle     {127, 67,-42, 169, 49,-19,  4,177, 21, 172, 17, -4,  0, -40, -1, 17,111, 23,  3, 16, 22,1361},
    kStronghold {134, 95, 18, 148, 82,-56,  3,301, 17,  60, 11, 35,  0, 199,  9, 28, 76, 42,  5, 21, 18, 627},
    kExiledKings{ 65, 93, 80,  64,-80,-55, 17,120,  9,  85,  3,-42,-12,  76, -5, 15, 61, 64,  7, 24, 19, 360},
    kFewCells   { 99, 63, 32, 123,-24, 28, 19,203, 23,  85, 24,120, 23,  98, -8, 21, -6, 36,  3,  8, 19, 993},
    kForeCell   {122, 78, 28,  73,-10,  4, 21,264,  7,  76,  0, 93, 32, 108, 16, 18, 11, 37,  1, 29, 34, -93},
    kBakersGame {109, 24,-44, 318,282,339, 10,357, 28, 165, 15, 35, 48, -52,  8, -9, 36, 59, -3, 60,  1, 589},
    kSeahaven   {100, 80, 14, -42, 26, 44, 17,280,  5,  66,  7, 12,100, 131,-15,  9, 12, 88,  9, 53, 36, 395},
    kEightOff   {168,103, 24,-198,300,467, 44,193, 13, 143,  2, 74,151, 198, -4, 23,-31,143, 28, 67,  2,-100},
    kFreeCell   {140, 66,-80, 132,244,167, 14,171, 31, 154, 20,118, 25, 159, -4, 22, 46, 55,  7, 13, 47,2219,
                 Mobility{482, 122, -94, 111, 218, 286, -161}};
// clang-format on

}  // namespace

const Weights& weights_for(const Rules& rules) {
  const bool kings = rules.empty_row == EmptyRow::king;
  if (rules.build == Build::suit) return kings ? kSeahaven : kBakersGame;
  if (rules.build == Build::colour) return kings ? kForeCell : kFewCells;
  return kings ? kExiledKings : rules.cells ? kStronghold : kCastle;
}

const Weights& weights_for_best_first(const Rules& rules) {
  const Weights& usual = weights_for(rules);
  if (&usual == &kFewCells && is_roomy(rules)) return kFreeCell;
  return &usual == &kSeahaven && rules.cells >= 8 ? kEightOff : usual;
}

}  // namespace solitaire::open
