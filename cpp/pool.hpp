// Threads that solve a stream of boards and hand the answers back in order.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "solve.hpp"

namespace solitaire {

// The owner submits while there is room, then takes. The workers know nothing of the owner, so
// they never wait for an interpreter's lock.
class Pool {
 public:
  Pool(std::size_t threads, const Options& options);
  ~Pool() { close(); }

  // How many more boards it wants now.
  std::size_t room();
  // Submitted and not yet taken.
  std::size_t outstanding();
  void submit(const Layout& layout);

  // The answers that are next in order, if any. Waits a few milliseconds, to gather them in
  // batches, but not while there is room and the owner has `more` to submit.
  std::vector<Answer> take(bool more);

  // From now on every board is left unsettled.
  void cancel() { cancelled_ = true; }
  // Stops and joins the threads. Only the destructor may follow.
  void close();

 private:
  struct Slot {
    bool done = false;
    Answer answer;
    std::exception_ptr failure;
  };

  void work();
  bool hungry() const;

  const Options options_;
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::condition_variable work_ready_;
  std::condition_variable owner_needed_;
  std::deque<Layout> waiting_;  // The boards of the last slots, not yet begun.
  std::deque<Slot> slots_;
  std::size_t unfinished_ = 0;
  std::size_t backlog_;  // How many boards should be waiting.
  bool closed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace solitaire
