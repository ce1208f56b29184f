// Advice on a view, and the hardness of a board.
#pragma once

#include "bindings/calling.hpp"
#include "play/advise.hpp"
#include "play/grade.hpp"

namespace solitaire::bindings {

// A View has the attributes of a Board, with None for each unknown card.
inline players::View read_view(py::handle view) {
  const Names& name = names();
  const auto field = [&](py::handle which) { return py::getattr(view, which); };
  const auto read_partly = [](py::handle cards, Pile& pile) {
    read_tuple(cards, kDeck, [&](int, py::handle card) {
      pile.push(card.is_none() ? players::kUnknown : read_card(card));
    });
  };
  Layout layout;
  layout.rules = read_rules(view);
  read_tuple(field(name.rows), kMostRows,
             [&](int at, py::handle row) { read_partly(row, layout.rows[at]); });
  read_tuple(field(name.face_down), kMostRows, [&](int at, py::handle hidden) {
    layout.face_down[at] = static_cast<std::uint8_t>(read_number(hidden, kDeck));
  });
  read_tuple(field(name.foundations), kSuits, [&](int suit, py::handle size) {
    layout.foundations[suit] = read_number(size, kRanks);
  });
  read_partly(field(name.stock), layout.stock);
  read_partly(field(name.waste), layout.waste);
  return players::View(layout);
}

inline py::tuple advise_on(py::handle given, const Allowance& allowance, const py::object& cancel,
                           const MoveBook& book) {
  const players::View view = read_view(given);
  const Limits limits = read_limits(allowance);
  const auto advice = call(cancel, [&](Heap& heap, auto cancelled) {
                        return players::advise(view, limits, heap, cancelled);
                      }).value_or(players::Advice{.moves = {}, .stopped_by = Stop::cancel});
  return py::make_tuple(write_moves(advice.moves, book), advice.chance,
                        static_cast<int>(advice.stopped_by));
}

inline double hardness_of(py::handle board) {
  const Layout layout = read_layout(board);
  const Unlocked python;
  return players::hardness(layout);
}

inline void bind_playing(py::module_& core) {
  core.def("advise", &advise_on);
  core.def("hardness", &hardness_of);
}

}  // namespace solitaire::bindings
