#include "play/grade.hpp"

#include "engines/engine.hpp"
#include "play/grading/ordinary.hpp"
#include "play/grading/standard.hpp"

namespace solitaire::players {

double hardness(const Layout& layout) {
  if (!engine_for(layout).is_graded) throw Unanswerable();
  constexpr std::array<Temper, 8> kInTheOpen{
      {{4, 6}, {8, 6}, {16, 6}, {32, 8}, {60, 6}, {100, 8}, {180, 6}, {300, 8}}};
  constexpr std::array<Temper, 8> kWithStock{{{1, 4, 4},
                                              {1, 16, 8},
                                              {1, 8, 3},
                                              {2, 16, 5},
                                              {2, 4, 12},
                                              {3, 12, 4},
                                              {3, 8, 6},
                                              {4, 12, 16}}};
  const bool has_stock = layout.rules.stock != Stock::none;
  const auto& tempers = has_stock ? kWithStock : kInTheOpen;
  const int games = has_stock ? 64 : 24;

  const Layout standard = in_standard_order(layout);
  const GraderBoard start(standard);
  if (!start.cost()) return 0;
  Ordinary player(standard);
  int shortfall = 0;
  for (int game = 0; game < games; ++game) {
    // Half of a loss is for losing, and half for the work left undone.
    const int left = player.play(start, tempers[game % tempers.size()]);
    if (left) shortfall += start.cost() + left;
  }
  return static_cast<double>(shortfall) / (2.0 * games * start.cost());
}

}  // namespace solitaire::players
