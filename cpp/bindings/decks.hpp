// An array of decks in, and arrays of answers out. Python's lock is taken only to ask whether to
// stop.
#pragma once

#include <atomic>
#include <future>

#include "bindings/solving.hpp"
#include "rules/dealing.hpp"

namespace solitaire::bindings {

// The fields of a Dealing.
using DealingFields =
    std::tuple<py::object, std::vector<std::vector<std::size_t>>, std::optional<int>,
               std::optional<Card>, bool, bool, bool, bool, bool>;

inline Dealing read_dealing(const DealingFields& fields) {
  return std::apply(
      [](py::handle sample, const auto&... rest) { return Dealing{read_layout(sample), rest...}; },
      fields);
}

// Read in place, whatever the strides. A code has one byte that is not zero, so neither the size of
// the integers nor the order of their bytes matters.
inline Pile read_deck(const py::buffer_info& decks, py::ssize_t line) {
  const auto* item = static_cast<const Card*>(decks.ptr) + line * decks.strides[0];
  Pile deck;
  for (py::ssize_t at = 0; at < decks.shape[1]; ++at) {
    Card code = 0;
    for (py::ssize_t byte = 0; byte < decks.itemsize; ++byte) {
      code |= item[at * decks.strides[1] + byte];
    }
    deck.push(code);
  }
  return deck;
}

template <class T>
T* column(const py::buffer_info& buffer, py::ssize_t size) {
  require(buffer.item_type_is_equivalent_to<T>() && buffer.ndim == 1 && buffer.size == size &&
              buffer.strides[0] == buffer.itemsize,
          "an array for the answers has the wrong type or shape");
  return static_cast<T*>(buffer.ptr);
}

// Fills in the verdicts, nodes and lengths. `progress` is told how many decks are done. With no
// threads, this one does the work.
inline void solve_decks(const DealingFields& fields, const py::buffer& array,
                        const Settings& settings, std::size_t threads,
                        const std::array<py::buffer, 3>& answers, const py::object& cancel,
                        const py::object& progress) {
  constexpr std::chrono::milliseconds kBetweenChecks{10};
  constexpr int kChecksBetweenReports = 10;
  const Dealing dealing = read_dealing(fields);
  const Options options = read_options(settings);
  const py::buffer_info decks = array.request();
  require(decks.ndim == 2 && decks.shape[1] <= kMostCards, "the decks have the wrong shape");
  require(threads <= 1024, "threads is out of range");
  const py::ssize_t count = decks.shape[0];
  const py::buffer_info held[] = {answers[0].request(true), answers[1].request(true),
                                  answers[2].request(true)};
  auto* const verdicts = column<std::int8_t>(held[0], count);
  auto* const nodes = column<std::int64_t>(held[1], count);
  auto* const lengths = column<std::int32_t>(held[2], count);

  std::atomic<py::ssize_t> next = 0, done = 0;
  std::atomic<bool> stopped = interrupted(cancel);
  const auto work = [&](const std::function<bool()>& is_stopped) {
    Heap heap;
    try {
      for (py::ssize_t line; !is_stopped() && (line = next++) < count;) {
        const Answer answer =
            solve(deal(dealing, read_deck(decks, line)), options, heap, is_stopped);
        verdicts[line] =
            answer.verdict == Verdict::unsettled ? 2 : answer.verdict == Verdict::winnable;
        nodes[line] = static_cast<std::int64_t>(answer.nodes);
        lengths[line] = static_cast<std::int32_t>(answer.moves.size());
        done += answer.stopped_by != Stop::cancel;
      }
    } catch (...) {
      stopped = true;
      throw;
    }
  };
  // An error is left pending, as by `interrupted`.
  const auto report_fails = [&] {
    return !progress.is_none() && !py::reinterpret_steal<py::object>(
                                      PyObject_CallFunction(progress.ptr(), "n", done.load()));
  };
  std::vector<std::future<void>> workers;
  {
    Unlocked python;
    auto due = std::chrono::steady_clock::now();
    const std::function<bool()> watch = [&, checks = std::uint64_t{0}]() mutable {
      const auto now = std::chrono::steady_clock::now();
      if (stopped || now < due) return stopped.load();
      due = now + kBetweenChecks;
      const bool reports = ++checks % kChecksBetweenReports == 0;
      if (python.locked([&] { return interrupted(cancel) || (reports && report_fails()); })) {
        stopped = true;
      }
      return stopped.load();
    };
    if (!threads) work(watch);
    try {
      workers.reserve(threads);
      while (workers.size() < threads && std::ssize(workers) < count) {
        workers.push_back(std::async(std::launch::async, work, [&] { return stopped.load(); }));
      }
    } catch (...) {  // Those that started can do it all.
      if (workers.empty()) throw;
    }
    for (const auto& worker : workers) {
      while (worker.wait_for(kBetweenChecks) == std::future_status::timeout) watch();
    }
  }
  if (PyErr_Occurred() || report_fails()) throw py::error_already_set();
  for (auto& worker : workers) worker.get();
}

// Whether the core deals the board from this deck, to hold it against Python's dealing.
inline bool deals(const DealingFields& fields, const std::vector<Card>& codes, py::handle board) {
  require(codes.size() <= kMostCards, "a deck is too long");
  Pile deck;
  for (const Card code : codes) deck.push(code);
  const Layout ours = deal(read_dealing(fields), deck), theirs = read_layout(board);
  const auto same = [](const Pile& one, const Pile& other) {
    return std::ranges::equal(one, other);
  };
  return std::ranges::equal(ours.rows, theirs.rows, same) && same(ours.stock, theirs.stock) &&
         same(ours.waste, theirs.waste) && same(ours.reserve, theirs.reserve) &&
         ours.cells == theirs.cells && ours.foundations == theirs.foundations &&
         ours.face_down == theirs.face_down && ours.base == theirs.base;
}

inline void bind_decks(py::module_& core) {
  core.def("solve_decks", &solve_decks);
  core.def("deals", &deals);
}

}  // namespace solitaire::bindings
