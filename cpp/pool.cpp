#include "pool.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace solitaire {
namespace {

// How far the other workers may run ahead of one slow board.
constexpr std::size_t kMostOutstanding = 1 << 16;
constexpr std::size_t kMostBacklogPerThread = 128;
constexpr std::size_t kMostTaken = 1024;
constexpr std::chrono::milliseconds kLongestWait{5};

}  // namespace

Pool::Pool(std::size_t threads, const Options& options) : options_(options), backlog_(2 * threads) {
  try {
    for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back([this] { work(); });
  } catch (...) {
    close();
    throw;
  }
}

bool Pool::hungry() const {
  return waiting_.size() <= backlog_ / 2 && slots_.size() < kMostOutstanding;
}

std::size_t Pool::room() {
  const std::lock_guard lock(mutex_);
  return hungry() ? backlog_ - waiting_.size() : 0;
}

std::size_t Pool::outstanding() {
  const std::lock_guard lock(mutex_);
  return slots_.size();
}

void Pool::submit(const Layout& layout) {
  {
    const std::lock_guard lock(mutex_);
    slots_.emplace_back();
    try {
      waiting_.push_back(layout);
    } catch (...) {
      slots_.pop_back();
      throw;
    }
    ++unfinished_;
  }
  work_ready_.notify_one();
}

std::vector<Answer> Pool::take(bool more) {
  std::unique_lock lock(mutex_);
  const auto ready = [&] { return !slots_.empty() && slots_.front().done; };
  owner_needed_.wait_for(lock, kLongestWait,
                         [&] { return unfinished_ == 0 || (more && hungry()); });
  std::vector<Answer> answers;
  for (; ready() && answers.size() < kMostTaken; slots_.pop_front()) {
    if (slots_.front().failure) {
      if (answers.empty()) std::rethrow_exception(slots_.front().failure);
      break;
    }
    answers.push_back(std::move(slots_.front().answer));
  }
  // The look-ahead grows with use: a caller who wants a few results pays for a few boards.
  backlog_ = std::min(backlog_ + answers.size(), kMostBacklogPerThread * threads_.size());
  return answers;
}

void Pool::close() {
  {
    const std::lock_guard lock(mutex_);
    cancelled_ = closed_ = true;
  }
  work_ready_.notify_all();
  for (std::thread& thread : threads_) {
    if (thread.joinable()) thread.join();
  }
}

void Pool::work() {
  Heap heap;
  std::unique_lock lock(mutex_);
  while (true) {
    work_ready_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
    if (closed_) return;
    Slot& slot = slots_[slots_.size() - waiting_.size()];  // A deque's items do not move.
    const Layout layout = waiting_.front();
    waiting_.pop_front();
    if (waiting_.size() == backlog_ / 2 || waiting_.empty()) owner_needed_.notify_one();
    lock.unlock();
    try {
      if (cancelled_) {
        slot.answer.stopped_by = Stop::cancel;
      } else {
        slot.answer = solve(layout, options_, heap, [&] { return cancelled_.load(); });
      }
    } catch (...) {
      slot.failure = std::current_exception();
    }
    lock.lock();
    slot.done = true;
    if (--unfinished_ == 0) owner_needed_.notify_one();
  }
}

}  // namespace solitaire
