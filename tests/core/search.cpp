// The budget, the table, the queue and the traversals, on a game of numbers.
#include <concepts>
#include <set>

#include "check.hpp"
#include "search/best_first.hpp"
#include "search/depth_first.hpp"

using namespace solitaire;

namespace {

// From n to 2n and 2n + 1, up to `size`, and back to n / 2.
struct Tree {
  using State = std::uint64_t;
  using Key = solitaire::Key<1>;

  State size;
  State goal;
  bool complete = true;
  std::set<State> expanded = {};

  Key key(State state) const { return {state}; }
  bool won(State state) const { return state == goal; }
  bool is_complete() const { return complete; }
  int score(State state) const { return static_cast<int>(state % 2000) - 10; }
  void expand(State state, auto emit) {
    expanded.insert(state);
    for (const State next : {state / 2, 2 * state, 2 * state + 1}) {
      if (1 <= next && next <= size) emit(next);
    }
  }
};

// Guesses that 2n is better than 2n + 1.
struct GuessedTree : Tree {
  using Step = State;

  int taken = 0;

  int score(State) const { return 0; }
  bool take(State& state, Step odd) {
    state = 2 * state + odd;
    ++taken;
    return true;
  }
  void expand(State state, auto emit) {
    expanded.insert(state);
    if constexpr (std::invocable<decltype(emit), Step, int>) {
      for (int odd = 0; odd < 2 && 2 * state < size; ++odd) emit(Step(odd), odd);
    }
  }
};

Stop stop_of(auto action) {
  try {
    action();
  } catch (const Stopped& stopped) {
    return stopped.reason;
  }
  return Stop::none;
}

template <template <class> class Traversal>
void check_traversal() {
  Heap heap;
  Budget budget({}, heap);
  Tree lost{5000, 0};
  Traversal<Tree> search(lost, budget, 1);
  CHECK(search.run(100) == Outcome::paused && budget.nodes() == 100);
  CHECK(!conclude(search).conclusive());
  CHECK(search.run() == Outcome::exhausted && budget.nodes() == 5000);
  CHECK(conclude(search).refuted());
  lost.complete = false;
  CHECK(!conclude(search).conclusive());

  Tree winnable{5000, 21};
  Traversal<Tree> second(winnable, budget, 1);
  CHECK(second.run() == Outcome::won &&
        conclude(second).win() == std::vector<std::uint64_t>{1, 2, 5, 10, 21});

  Budget few({1234, {}, {}}, heap);
  CHECK(stop_of([&] { Traversal<Tree>(lost, few, 1).run(); }) == Stop::nodes &&
        few.nodes() == 1234);
}

}  // namespace

TEST(depth_first_pauses_wins_exhausts_and_stops) { check_traversal<DepthFirst>(); }
TEST(best_first_pauses_wins_exhausts_and_stops) { check_traversal<BestFirst>(); }

TEST(best_first_takes_a_guessed_step_only_in_its_turn_and_loses_none) {
  Heap heap;
  Budget budget({}, heap);
  GuessedTree near{{1023, 512}};
  BestFirst search(near, budget, 1);
  CHECK(search.run() == Outcome::won && near.taken == 9 && search.win().size() == 10);
  GuessedTree lost{{1023, 0}};
  CHECK(BestFirst(lost, budget, 1).run() == Outcome::exhausted && lost.expanded.size() == 1023);
}

TEST(depth_first_misses_no_state_when_its_table_fills) {
  Heap heap;
  Budget budget({{}, {}, 110 << 10}, heap);  // Room for 6,144 keys at most.
  Tree tree{8000, 0};
  CHECK(DepthFirst(tree, budget, 1).run() == Outcome::exhausted);
  CHECK(tree.expanded.size() == 8000 && budget.peak_memory() <= 110 << 10);

  Tree vast{1 << 30, 0};
  CHECK(stop_of([&] { DepthFirst(vast, budget, 1).run(); }) == Stop::memory);
}

TEST(queue_gives_the_best_score_first_and_of_equals_the_newest) {
  Heap heap;
  Budget budget({}, heap);
  Queue queue(budget);
  std::set<std::pair<int, int>> expected;
  for (int item = 0; item < 20'000; ++item) {
    const int score = item * 7919 % 1201 - 50;  // Some are out of range, at either end.
    queue.push(static_cast<Index>(item), score);
    expected.emplace(std::clamp(score, 0, kWorstScore), -item);
    if (item % 3'001 == 3'000) {
      queue.clear();
      expected.clear();
    }
    for (int pops = item % 1'000 == 999 ? 1'000 : item % 3 == 0; pops > 0 && !expected.empty();
         --pops) {
      CHECK(-static_cast<int>(queue.pop()) == expected.extract(expected.begin()).value().second);
    }
    CHECK(queue.empty() == expected.empty());
  }
}

TEST(table_tells_apart_keys_that_differ_in_one_bit) {
  Heap heap;
  Budget budget({}, heap);
  Table<Key<3>, int> table(budget);
  for (const bool first_time : {true, false}) {
    for (int i = 0; i < 128 * 400; ++i) {
      Key<3> key{1 + static_cast<std::uint64_t>(i / 128)};
      key[1 + i % 128 / 64] = std::uint64_t{1} << i % 64;
      const auto [value, is_new] = table.emplace(key);
      CHECK(is_new == first_time && std::exchange(value, i) == (first_time ? 0 : i));
    }
  }
}

TEST(table_forgets_only_what_it_is_told_to) {
  Heap heap;
  Budget budget({}, heap);
  Table<Key<1>> table(budget);
  for (std::uint64_t n = 1; n <= 49'000; ++n) table.insert({n});
  table.forget([](const Key<1>& key) { return key[0] % 3 == 0; });
  for (std::uint64_t n = 1; n <= 49'000; ++n) CHECK(table.contains({n}) == (n % 3 != 0));
}

TEST(an_allocation_that_the_system_refuses_is_a_memory_stop) {
  Heap heap;
  Budget budget({}, heap);
  CHECK(stop_of([&] { Block<char>(budget, SIZE_MAX / 2); }) == Stop::memory);
}

#if SIZE_MAX == UINT32_MAX
TEST(a_list_grows_until_the_addresses_run_out) {
  Heap heap;
  Budget budget({}, heap);
  List<std::array<char, 4096>> list(budget);
  const auto fill = [&] {
    while (true) list.push({});
  };
  CHECK(stop_of(fill) == Stop::memory);
  CHECK(budget.peak_memory() > std::uint64_t{3} << 29);
}
#endif

TEST(a_block_whose_bytes_would_wrap_is_a_memory_stop) {
  Heap heap;
  Budget budget({}, heap);
  CHECK(stop_of([&] { Block<std::uint64_t>(budget, SIZE_MAX / 8 + 2); }) == Stop::memory);
}
