// Runs a search without Python's lock, and hands back its moves.
#pragma once

#include <chrono>
#include <memory>
#include <thread>

#include "bindings/reading.hpp"

namespace solitaire::bindings {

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

// True too when a signal handler or the event raised, which leaves the error pending.
inline bool interrupted(py::handle cancel) {
  if (PyErr_CheckSignals() != 0) return true;
  if (cancel.is_none()) return false;
  const auto set =
      py::reinterpret_steal<py::object>(PyObject_CallMethod(cancel.ptr(), "is_set", nullptr));
  return !set || PyObject_IsTrue(set.ptr()) != 0;
}

// Python keeps it for the thread, since MinGW frees a thread_local before destroying it. It is
// shared because Python drops that copy as it exits, while a daemon thread may still be solving.
inline std::shared_ptr<Heap> thread_heap() {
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

// Calls `search` with the thread's heap and with what tells it to stop. None if that was so
// already.
template <class Search>
auto call(const py::object& cancel, Search search) {
  const std::shared_ptr<Heap> heap = thread_heap();
  std::optional<decltype(search(*heap, std::function<bool()>()))> found;
  if (!interrupted(cancel)) {
    Unlocked python;
    found = search(*heap, [&] { return python.locked([&] { return interrupted(cancel); }); });
  }
  if (PyErr_Occurred()) throw py::error_already_set();
  return found;
}

// Making a solution's moves afresh would cost more than finding them, and would hold the GIL. So
// Python lends a list with a slot for each usual move, and a function that fills one.
using MoveBook = std::tuple<py::list, py::function>;

inline py::tuple write_moves(const std::vector<Move>& moves, const MoveBook& book) {
  // A list's own accessor borrows its item, which is unsafe where Python has no GIL.
  const auto made = py::reinterpret_borrow<py::sequence>(std::get<0>(book));
  const py::function& make = std::get<1>(book);
  py::tuple objects(moves.size());
  for (Py_ssize_t i = 0; const auto& [card, source, target, copy] : moves) {
    const auto slot = static_cast<std::size_t>((card * kPlaces + source) * kPlaces + target);
    py::object move = copy ? make(card, source, target, copy) : made[slot];
    if (move.is_none()) made[slot] = move = make(card, source, target, 0);
    PyTuple_SET_ITEM(objects.ptr(), i++, move.release().ptr());
  }
  return objects;
}

}  // namespace solitaire::bindings
