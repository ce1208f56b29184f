#include "open/proof/plan.hpp"

namespace solitaire::open {

std::optional<Proof> prove(const Layout&, Budget&) { return std::nullopt; }

}  // namespace solitaire::open
