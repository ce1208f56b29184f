#include "engines/open/shortest/factors.hpp"

namespace solitaire::open {
namespace {

// Fitted by logistic regression, on deals from 5000001, to rank each position of a wide beam's win
// above those that a narrow beam holds at that depth. Each serves the rules that are nearest to the
// game that it was fitted on.
// clang-format off
constexpr Factors
    kCastle        { 193, 114, 120,-125, 116,  60,  17,  62, -11,   0, 486, 189, -30,  26, -25,
                     877,  -5, 507, 272, 507, 239,   2,   0, 118,  29,   2,-207, -21,-106,-294},
    kStronghold    { 223, 179, 103,-128, 147,  46,   5,  80,   3,  -5, 321, 170, -31,  46, -25,
                     711, -10, 719, 297, 377, 256, 440,  44, 132,  49,  25,-150, -73,-106,-177},
    kExiledKings   {  58,  20,  94,-464,  42,  14,  16,-128,   4,  16, 248, 108, -14, 158,  12,
                    -230,  -2, 286, -12, 286, 132,   2,   0,  88,  76,  30,-138,  18,-104,-196},
    kFreeCell      { 333, 363,  41,-130, 325,  -2,  58, -62,  53, -17, 294, 211, -32, 103,  38,
                     148,  14, 838, 128, 383, 299, 415,  61, 175,  46,  17,-172,-179,-134, -19},
    kForeCell      { 104, 134,  41,-404,  90,  28,  70,  47,  14,  -7, 190, 177, -24,  49, -37,
                    -163,  20, 381, -11, 371, 236, 326,  39, 102,  62,   7,-135, -88, -84, -29},
    kBakersGame    { 232, 211, -95,-116, 422,  16,  23,  54,  -1,   4, 131, 213, -26,  94,  23,
                     625,   3, 722, 131, 518, 345, 815,  16, 143,  -1, 113,-245,-116,-346,-219},
    kSeahaven      { 396, 400,  34,-107, 232,  20,  98,  51,  -9,   7,  55, 184, -29, 266, -37,
                    -375,  26, 411,-103, 503, 318, 668,  19, 192,   8, -21,-206,-230,-167,-198},
    kCastleSingly  { 102,  14,  80,-137,  47,  10,  35, -68,   5,  -2, 189, 149, -18, -98,  29,
                     106,   2, 131,-175, 131, 112,   1,   0,  26,  -3,  24,-112,  -3, -19,-166},
    kFreeCellSingly{ 209, 166,  52,-152, 142,  17,  74, -82,  29, -14, -14, 370, -60,  45, -51,
                     149,  -5, 635, 148, 314, 292, 228,  35, 119,  39, -23,-117, -40, -32,  15};
// clang-format on

}  // namespace

const Factors& factors_for(const Rules& rules) {
  const bool kings = rules.empty_row == EmptyRow::king;
  if (rules.build == Build::suit) return kings ? kSeahaven : kBakersGame;
  if (rules.runs == Runs::none && !kings) return rules.cells ? kFreeCellSingly : kCastleSingly;
  if (rules.build == Build::colour) return kings ? kForeCell : kFreeCell;
  return kings ? kExiledKings : rules.cells ? kStronghold : kCastle;
}

}  // namespace solitaire::open
