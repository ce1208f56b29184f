// A quick proof that a position is lost.
#pragma once

#include "beetle/position.hpp"

namespace solitaire::beetle {

// `counted` is as in Pruning.
bool is_dead_end(const Deal& deal, const Position& at, Cards counted);

}  // namespace solitaire::beetle
