// Shorter wins, and bounds on the shortest, for any game that a Frontier can search.
//
// Such a game is made from a layout and a budget. Its `start` and `take` return how many literal
// moves they make, its `bound` counts moves that no win from a state can do without, and `write`
// spells out a win. Whatever it leaves out, it must keep one of the shortest wins.
#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "rules/referee.hpp"
#include "search/frontier.hpp"

namespace solitaire {

// The game in which a win must take at most so many moves.
template <class G>
class Hurried {
 public:
  struct State {
    std::int64_t moves;
    typename G::State at;
  };
  using Step = typename G::Step;

  // With no width, the search is complete.
  Hurried(const Layout& layout, int most_moves, std::size_t width, Budget& budget)
      : game_(layout, budget),
        most_moves_(most_moves),
        is_beam_(width),
        root_(root_of(game_)),
        frontier_(*this, budget, root_, course(layout.rules, width)) {}

  int least_moves() { return length(root_); }

  Finding<Moves> run(std::uint64_t nodes = kToTheEnd) {
    return run_for(frontier_, nodes).written([&](const auto& steps) {
      return std::optional(game_.write(steps));
    });
  }

  // The complete search goes by the bound alone, so that it seldom comes to a state again sooner.
  template <class Emit>
  void steps(const State& state, Emit emit) {
    game_.steps(state.at, [&](Step step, int score, std::size_t stage) {
      State next = state;
      take(next, step);
      const int moves = length(next);
      if (moves > most_moves_) return;
      if (!is_beam_) return emit(step, moves, 0);
      emit(step, score + kMoveWeight * (moves - first_length_), stage);
    });
  }

  void take(State& state, Step step) { state.moves += game_.take(state.at, step); }
  bool won(const State& state) const { return game_.won(state.at) && state.moves <= most_moves_; }
  bool hopeless(const State& state) { return game_.hopeless(state.at); }
  bool is_complete() const { return true; }
  std::uint64_t hash(const State& state) const { return game_.hash(state.at); }
  std::uint64_t outline(const State& state) const { return game_.outline(state.at); }

  // A position is searched again if it is reached in fewer moves.
  bool same(const State& stored, const State& state) const {
    return stored.moves <= state.moves && game_.same(stored.at, state.at);
  }

  std::span<std::byte> bytes(State& state) const {
    const std::span<std::byte> own = game_.bytes(state.at);
    return {reinterpret_cast<std::byte*>(&state), own.data() + own.size()};
  }

 private:
  static constexpr int kMoveWeight = 10;  // In a beam, beside the game's own score.

  // A beam needs no end to its patience, since it runs out of moves.
  static Course course(const Rules& rules, std::size_t width) {
    return {
        .width = width, .patience = INT_MAX, .alike = width && rules.decks > 1 ? width / 8 + 1 : 0};
  }

  static State root_of(G& game) {
    State state{};
    state.moves = game.start(state.at);
    return state;
  }

  int length(const State& state) { return static_cast<int>(state.moves) + game_.bound(state.at); }

  G game_;
  const int most_moves_;
  const bool is_beam_;
  const State root_;
  const int first_length_ = length(root_);
  Frontier<Hurried> frontier_;
};

// One beam for a shorter win. Where that finds none, as is usual in a hard game, other beams keep
// more and more of the win's start and look for a shorter end. True if none is shorter.
template <class G>
bool shorten_by_beams(const Layout& start, Moves& win, std::size_t width, Budget& budget) {
  constexpr std::size_t kParts = 4;
  for (std::size_t part = 0; part < kParts; ++part) {
    const std::size_t kept = win.size() * part / kParts;
    Layout layout = start;
    for (const Move move : std::span(win).first(kept)) play(layout, move);
    const int most_moves = static_cast<int>(win.size() - kept) - 1;
    const Finding<Moves> end = Hurried<G>(layout, most_moves, width, budget).run();
    if (end.refuted()) return !part;
    if (!end.won()) continue;
    win.resize(kept);
    win.insert(win.end(), end.win().begin(), end.win().end());
    if (!part) break;
  }
  return false;
}

// Ever wider beams take turns with complete searches, each of which raises the bound or shortens
// the win. When memory runs out, the complete search gives way.
template <class G>
void close_the_gap(const Layout& layout, Moves& win, int& lower_bound, Budget& budget) {
  const auto is_open = [&] { return lower_bound < std::ssize(win); };
  lower_bound = Hurried<G>(layout, 0, 0, budget).least_moves();
  std::unique_ptr<Hurried<G>> proof;
  int aim = 0, stride = 1;
  std::uint64_t nodes = 0, nodes_before = 0;  // Of this complete search, and of the last.
  const auto prove = [&](std::uint64_t until) {
    while (is_open() && budget.nodes() < until) {
      if (!proof || aim >= std::ssize(win)) {
        aim = std::min(lower_bound + stride, static_cast<int>(win.size())) - 1;
        nodes = 0;
        proof.reset();
        proof = std::make_unique<Hurried<G>>(layout, aim, 0, budget);
      }
      const std::uint64_t start = budget.nodes();
      const Finding<Moves> finding = proof->run(until - start);
      nodes += budget.nodes() - start;
      if (finding.won()) win = finding.win();
      if (!finding.refuted()) continue;
      lower_bound = aim + 1;
      // Each search repeats the last, so it should be a few times as large.
      stride = nodes < 2 * nodes_before   ? stride + 1
               : nodes > 8 * nodes_before ? (stride + 1) / 2
                                          : stride;
      nodes_before = nodes;
      proof.reset();
    }
    return true;
  };
  bool has_room = true;
  std::uint64_t turn = 2'000;
  for (std::size_t width = 128; is_open(); width = std::min<std::size_t>(2 * width, 1 << 30)) {
    has_room = has_room && within_memory([&] { return prove(budget.nodes() + turn); });
    if (!has_room) proof.reset();
    const std::uint64_t start = budget.nodes();
    const auto beams = [&] { return is_open() && shorten_by_beams<G>(layout, win, width, budget); };
    std::optional<bool> is_shortest = proof ? within_memory(beams) : beams();
    if (!is_shortest) {
      proof.reset();
      has_room = false;
    }
    if (is_shortest == true) lower_bound = static_cast<int>(win.size());
    turn = std::max(2 * turn, 2 * (budget.nodes() - start));
  }
}

}  // namespace solitaire
