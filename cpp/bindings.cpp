// The only file that knows Python. It trusts nothing that it is given.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <climits>
#include <memory>
#include <string_view>
#include <thread>
#include <tuple>

#include "pool.hpp"
#include "rules/referee.hpp"
#include "rules/validity.hpp"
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

// A Board and its Rules are read by the names of their attributes, made once to save time.
struct Names {
  static py::handle name(const char* text) {
    PyObject* interned = PyUnicode_InternFromString(text);
    if (!interned) throw py::error_already_set();
    return interned;
  }

  py::handle rules = name("rules"), rows = name("rows"), cells = name("cells"),
             foundations = name("foundations"), face_down = name("face_down"),
             stock = name("stock"), waste = name("waste"), pass_number = name("pass_number"),
             build = name("build"), empty_row = name("empty_row"), runs = name("runs"),
             worry_back = name("worry_back"), has_stock = name("has_stock"), draw = name("draw"),
             passes = name("passes"), heap = name("castle.heap");
};

const Names& names() {
  static const Names made;
  return made;
}

std::string_view read_text(py::handle value) {
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (!text) throw py::error_already_set();
  return {text, static_cast<std::size_t>(size)};
}

int read_number(py::handle value, int most) {
  int overflow = 0;
  require(PyLong_Check(value.ptr()), "expected a whole number");
  const long number = PyLong_AsLongAndOverflow(value.ptr(), &overflow);
  require(0 <= number && number <= most, "a number is out of range");
  return static_cast<int>(number);
}

// The words are in the order of the enum.
template <class Enum>
Enum read_choice(py::handle value, std::array<std::string_view, 3> words) {
  const auto word = std::ranges::find(words, read_text(value));
  require(word != words.end(), "a rule has an unknown value");
  return static_cast<Enum>(word - words.begin());
}

Card read_card(py::handle name) {
  static constexpr auto kIndexes = [] {  // Suits come after the ranks, and 0 is neither.
    std::array<std::uint8_t, 256> indexes{};
    for (std::uint8_t at = 0; const char letter : std::string_view("A23456789TJQKCDHS")) {
      indexes[static_cast<unsigned char>(letter)] = ++at;
    }
    return indexes;
  }();
  const std::string_view text = read_text(name);
  require(text.size() == 2, "no such card");
  const int rank = kIndexes[static_cast<unsigned char>(text[0])] - 1;
  const int suit = kIndexes[static_cast<unsigned char>(text[1])] - 1 - kRanks;
  require(0 <= rank && rank < kRanks && suit >= 0, "no such card");
  return card_of(rank, suit);
}

// Calls `read` with the index and the item, and returns how many there are.
template <class Read>
int read_tuple(py::handle tuple, int most, Read read) {
  require(PyTuple_Check(tuple.ptr()), "expected a tuple");
  require(PyTuple_GET_SIZE(tuple.ptr()) <= most, "a tuple is too long");
  const int size = static_cast<int>(PyTuple_GET_SIZE(tuple.ptr()));
  for (int at = 0; at < size; ++at) read(at, py::handle(PyTuple_GET_ITEM(tuple.ptr(), at)));
  return size;
}

void read_pile(py::handle cards, Pile& pile) {
  read_tuple(cards, kDeck, [&](int, py::handle card) { pile.push(read_card(card)); });
}

Rules read_rules(py::handle board) {
  const Names& name = names();
  const py::object rules = py::getattr(board, name.rules);
  const auto field = [&](py::handle which) { return py::getattr(rules, which); };
  std::optional<int> redeals;
  if (const py::object passes = field(name.passes); !passes.is_none()) {
    redeals =
        read_number(passes, INT_MAX) - read_number(py::getattr(board, name.pass_number), INT_MAX);
  }
  return {.rows = read_number(field(name.rows), kMostRows),
          .cells = read_number(field(name.cells), kMostCells),
          .build = read_choice<Build>(field(name.build), {"any", "colour", "suit"}),
          .empty_row = read_choice<EmptyRow>(field(name.empty_row), {"king", "single", "any"}),
          .runs = read_choice<Runs>(field(name.runs), {"none", "space", "any"}),
          .worry_back = read_number(field(name.worry_back), 1) == 1,
          .has_stock = read_number(field(name.has_stock), 1) == 1,
          .draw = read_number(field(name.draw), kDeck),
          .redeals = redeals};
}

Layout read_layout(py::handle board) {
  const Names& name = names();
  const auto field = [&](py::handle which) { return py::getattr(board, which); };
  Layout layout;
  layout.rules = read_rules(board);
  const int rows = read_tuple(field(name.rows), kMostRows,
                              [&](int at, py::handle row) { read_pile(row, layout.rows[at]); });
  require(rows == layout.rules.rows, "wrong number of rows");
  read_tuple(field(name.face_down), rows, [&](int at, py::handle hidden) {
    layout.face_down[at] = static_cast<std::uint8_t>(read_number(hidden, kDeck));
  });
  read_tuple(field(name.cells), kMostCells, [&](int at, py::handle card) {
    if (!card.is_none()) layout.cells[at] = read_card(card);
  });
  read_tuple(field(name.foundations), kSuits, [&](int suit, py::handle size) {
    layout.foundations[suit] = read_number(size, kRanks);
  });
  read_pile(field(name.stock), layout.stock);
  read_pile(field(name.waste), layout.waste);
  validate(layout);
  return layout;
}

// A plain tuple, which _core.pyi describes: it costs less than a bound class, and cannot be
// handed over half made.
using Count = std::optional<std::uint64_t>;
using Settings = std::tuple<Count, std::optional<double>, Count, bool, bool, bool>;

Options read_options(const Settings& settings) {
  const auto [nodes, seconds, memory, plain, shorten, verdict_only] = settings;
  require(seconds.value_or(0) >= 0, "seconds must be zero or more");
  return {{nodes, seconds, memory}, {plain, shorten, verdict_only}};
}

// Making a solution's moves afresh would cost more than finding them, and would hold the GIL. So
// Python lends a list with a slot for each possible move, and a function that fills one.
using MoveBook = std::tuple<py::list, py::function>;

py::tuple write_moves(const std::vector<Move>& moves, const MoveBook& book) {
  // A list's own accessor borrows its item, which is unsafe where Python has no GIL.
  const auto made = py::reinterpret_borrow<py::sequence>(std::get<0>(book));
  const py::function& make = std::get<1>(book);
  py::tuple objects(moves.size());
  for (Py_ssize_t i = 0; const auto& [card, source, target] : moves) {
    const auto slot = static_cast<std::size_t>((card * kPlaces + source) * kPlaces + target);
    py::object move = made[slot];
    if (move.is_none()) made[slot] = move = make(card, source, target);
    PyTuple_SET_ITEM(objects.ptr(), i++, move.release().ptr());
  }
  return objects;
}

// Without a book, the number of moves stands in their place.
py::tuple write_answer(const Answer& answer, const std::optional<MoveBook>& book) {
  const py::object moves =
      book ? py::object(write_moves(answer.moves, *book)) : py::int_(answer.moves.size());
  return py::make_tuple(static_cast<int>(answer.verdict), moves, answer.nodes, answer.seconds,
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

// Python keeps it for the thread, since MinGW frees a thread_local before destroying it. It is
// shared because Python drops that copy as it exits, while a daemon thread may still be solving.
std::shared_ptr<Heap> thread_heap() {
  using Shared = std::shared_ptr<Heap>;
  PyObject* const state = PyThreadState_GetDict();
  if (!state) throw std::bad_alloc();
  const py::handle key = names().heap;
  if (PyObject* kept = PyDict_GetItem(state, key.ptr())) {
    return *py::reinterpret_borrow<py::capsule>(kept).get_pointer<Shared>();
  }
  const Shared heap = std::make_shared<Heap>();
  py::handle{state}[key] =
      py::capsule(new Shared(heap), [](void* kept) { delete static_cast<Shared*>(kept); });
  return heap;
}

py::tuple solve_one(py::handle board, const Settings& settings, const py::object& cancel,
                    const std::optional<MoveBook>& book) {
  const Layout layout = read_layout(board);
  const Options options = read_options(settings);
  const std::shared_ptr<Heap> heap = thread_heap();
  Answer answer;
  if (interrupted(cancel)) {
    answer.stopped_by = Stop::cancel;
  } else {
    Unlocked python;
    answer = solve(layout, options, *heap,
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

std::uint64_t count_lines(py::handle board, int depth) {
  require(0 <= depth && depth <= 6, "depth is out of range");
  return perft(read_layout(board), depth);
}

}  // namespace
}  // namespace solitaire

PYBIND11_MODULE(_core, core, py::mod_gil_not_used()) {
  using namespace solitaire;
  names();
  // Methods take a reference, since pybind11 would pass None to a member pointer as null.
  const py::custom_type_setup only_from_open_pool(
      [](PyHeapTypeObject* type) { type->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION; });
  py::class_<Pool>(core, "Pool", py::is_final(), only_from_open_pool)
      .def("room", [](Pool& pool) { return pool.room(); })
      .def("outstanding", [](Pool& pool) { return pool.outstanding(); })
      .def("submit", [](Pool& pool, py::handle board) { pool.submit(read_layout(board)); })
      .def("take", &take_answers)
      .def("cancel", [](Pool& pool) { pool.cancel(); })
      .def("close", [](Pool& pool) { pool.close(); })
      .def("leak", [](py::handle pool) { pool.inc_ref(); });
  core.def("open_pool", &open_pool);
  core.def("solve", &solve_one);
  core.def("perft", &count_lines);
}
