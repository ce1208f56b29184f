// The rules that a test can turn off, to hold each against the search without it.
#pragma once

namespace solitaire::klondike {

// The quick test is the easy game, and the thorough one adds short searches by ordering.
enum class DeadEnds { ignored, quick, thorough };

struct Pruning {
  bool safe_steps = true;
  bool spare_home = true;  // A deal with a reserve has it in any case.
  bool idle_bottoms = true;
  bool merged_wastes = true;
  DeadEnds dead_ends = DeadEnds::quick;
  int thorough_after = 1'000;  // Positions. Most searches end sooner.
  bool learning = true;
};

}  // namespace solitaire::klondike
