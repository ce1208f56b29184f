// Proofs of loss.
#pragma once

#include "bindings/calling.hpp"
#include "prove.hpp"

namespace solitaire::bindings {

inline py::object prove_lost(py::handle board, const Allowance& allowance,
                             const py::object& cancel) {
  const Layout layout = read_layout(board);
  const Limits limits = read_limits(allowance);
  const auto proof = call(cancel, [&](Heap& heap, auto cancelled) {
                       return prove(layout, limits, heap, cancelled);
                     }).value_or(std::nullopt);
  if (!proof) return py::none();
  const Reach& reach = proof->reach;
  return py::make_tuple(proof->method, proof->body, reach.foundations, reach.most_home,
                        reach.buried);
}

inline void bind_proving(py::module_& core) { core.def("prove", &prove_lost); }

}  // namespace solitaire::bindings
