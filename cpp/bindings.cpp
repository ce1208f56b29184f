// The only file that knows Python. It trusts nothing that it is given.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <memory>
#include <string_view>
#include <thread>
#include <tuple>

#include "pool.hpp"
#include "solve.hpp"

namespace py = pybind11;

namespace solitaire {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw py::value_error(what);
}

// Lets other Python threads run while it lives.
class Unlocked {
 public:
  Unlocked() : state_(PyEval_SaveThread()) {}
  Unlocked(const Unlocked&) = delete;
  ~Unlocked() { relock(); }

  template <class F>
  bool locked(F action) {
    relock();
    const bool result = action();
    state_ = PyEval_SaveThread();
    return result;
  }

 private:
  // While Python shuts down, asking for its lock ends a daemon thread by unwinding it, which
  // would abort the process in our frames. Such a thread sleeps until the exit instead.
  void relock() {
    struct Sleeper {
      bool unwinding = true;
      ~Sleeper() {
        while (unwinding) std::this_thread::sleep_for(std::chrono::hours(1));
      }
    } sleeper;
    PyEval_RestoreThread(state_);
    sleeper.unwinding = false;
  }

  PyThreadState* state_;
};

Card read_card(py::handle name) {
  constexpr std::string_view kRanks = "A23456789TJQK", kSuitLetters = "CDHS";
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(name.ptr(), &size);
  if (!text) throw py::error_already_set();
  require(size == 2, "no such card");
  std::size_t rank = 0, suit = 0;
  while (rank < kRanks.size() && kRanks[rank] != text[0]) ++rank;
  while (suit < kSuitLetters.size() && kSuitLetters[suit] != text[1]) ++suit;
  require(rank < kRanks.size() && suit < kSuitLetters.size(), "no such card");
  return static_cast<Card>(4 * rank + suit);
}

Pile read_pile(py::handle cards) {
  require(py::isinstance<py::tuple>(cards), "a pile is a tuple of cards");
  Pile pile;
  for (const py::handle name : py::reinterpret_borrow<py::tuple>(cards)) {
    require(pile.size < kDeck, "too many cards");
    pile.push(read_card(name));
  }
  return pile;
}

// The arguments are plain tuples, which _core.pyi describes: they cost less than bound classes,
// and cannot be handed over half made.
using Talon =
    std::tuple<std::array<int, 7>, py::tuple, py::tuple, int, std::optional<int>, int, bool>;
using Cards = std::tuple<py::tuple, std::array<int, kSuits>, std::optional<Talon>>;
using Count = std::optional<std::uint64_t>;
using Settings = std::tuple<Count, std::optional<double>, Count, bool, bool>;

Layout read_layout(const Cards& cards) {
  const auto& [rows, foundations, talon] = cards;
  Layout layout;
  layout.foundations = foundations;
  if (talon) {
    const auto& [face_down, stock, waste, draw, redeals, empty_row, worry_back] = *talon;
    require(0 <= empty_row && empty_row <= 2, "empty_row is out of range");
    std::ranges::copy(face_down, layout.face_down.begin());
    layout.stock = read_pile(stock);
    layout.waste = read_pile(waste);
    layout.stock_rules = {draw, redeals, static_cast<EmptyRow>(empty_row), worry_back};
  }
  require(std::ssize(rows) == layout.row_count(), "wrong number of rows");
  for (std::size_t at = 0; at < rows.size(); ++at) layout.rows[at] = read_pile(rows[at]);
  validate(layout);
  return layout;
}

Options read_options(const Settings& settings) {
  const auto [nodes, seconds, memory, plain, shorten] = settings;
  require(seconds.value_or(0) >= 0, "seconds must be zero or more");
  return {{nodes, seconds, memory}, {plain, shorten}};
}

// Making a solution's moves afresh would cost more than finding them, and would hold the GIL. So
// Python lends a list with a slot for each possible move, and a function that fills one.
using MoveBook = std::tuple<py::list, py::function>;

py::tuple write_moves(const std::vector<Move>& moves, const MoveBook& book) {
  constexpr int kPlaces = kStock + 1;
  const auto& [made, make] = book;
  py::tuple objects(moves.size());
  for (Py_ssize_t i = 0; const auto& [card, source, target] : moves) {
    const auto slot = static_cast<std::size_t>((card * kPlaces + source) * kPlaces + target);
    py::object move = made[slot];
    if (move.is_none()) made[slot] = move = make(card, source, target);
    PyTuple_SET_ITEM(objects.ptr(), i++, move.release().ptr());
  }
  return objects;
}

py::tuple write_answer(const Answer& answer, const MoveBook& book) {
  return py::make_tuple(static_cast<int>(answer.solution.verdict),
                        write_moves(answer.solution.moves, book), answer.nodes, answer.seconds,
                        static_cast<int>(answer.stopped_by));
}

// True too when a signal handler or the event raised, which leaves the error pending.
bool interrupted(py::handle cancel) {
  if (PyErr_CheckSignals() != 0) return true;
  if (cancel.is_none()) return false;
  const auto set =
      py::reinterpret_steal<py::object>(PyObject_CallMethod(cancel.ptr(), "is_set", nullptr));
  return !set || PyObject_IsTrue(set.ptr()) != 0;
}

py::tuple solve_one(const Cards& cards, const Settings& settings, const py::object& cancel,
                    const MoveBook& book) {
  const Layout layout = read_layout(cards);
  const Options options = read_options(settings);
  thread_local Heap heap;
  Answer answer;
  if (interrupted(cancel)) {
    answer.stopped_by = Stop::cancel;
  } else {
    Unlocked python;
    answer = solve(layout, options, heap,
                   [&] { return python.locked([&] { return interrupted(cancel); }); });
  }
  if (PyErr_Occurred()) throw py::error_already_set();
  return write_answer(answer, book);
}

std::unique_ptr<Pool> open_pool(std::size_t threads, const Settings& settings) {
  require(1 <= threads && threads <= 1024, "threads is out of range");
  return std::make_unique<Pool>(threads, read_options(settings));
}

py::list take_answers(Pool& pool, bool more, const MoveBook& book) {
  std::vector<Answer> answers;
  {
    const Unlocked python;
    answers = pool.take(more);
  }
  py::list list;
  for (const Answer& answer : answers) list.append(write_answer(answer, book));
  return list;
}

std::uint64_t count_lines(const Cards& cards, int depth) {
  require(0 <= depth && depth <= 6, "depth is out of range");
  return perft(read_layout(cards), depth);
}

}  // namespace
}  // namespace solitaire

PYBIND11_MODULE(_core, core) {
  using namespace solitaire;
  // Methods take a reference, since pybind11 would pass None to a member pointer as null.
  const py::custom_type_setup only_from_open_pool(
      [](PyHeapTypeObject* type) { type->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION; });
  py::class_<Pool>(core, "Pool", py::is_final(), only_from_open_pool)
      .def("room", [](Pool& pool) { return pool.room(); })
      .def("outstanding", [](Pool& pool) { return pool.outstanding(); })
      .def("submit", [](Pool& pool, const Cards& cards) { pool.submit(read_layout(cards)); })
      .def("take", &take_answers)
      .def("cancel", [](Pool& pool) { pool.cancel(); })
      .def("close", [](Pool& pool) { pool.close(); })
      .def("leak", [](py::handle pool) { pool.inc_ref(); });
  core.def("open_pool", &open_pool);
  core.def("solve", &solve_one);
  core.def("perft", &count_lines);
}
