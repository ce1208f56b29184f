// What a caller may ask of a plan.
#pragma once

namespace solitaire {

struct Strategy {
  bool plain = false;  // The exact depth-first search alone.
  bool shorten = false;
};

}  // namespace solitaire
