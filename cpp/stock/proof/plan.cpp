#include "stock/proof/plan.hpp"

namespace solitaire::stock {

std::optional<Proof> prove(const Layout&, Budget&) { return std::nullopt; }

}  // namespace solitaire::stock
