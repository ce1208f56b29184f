#include "engines/open/suits/route.hpp"

#include "search/best_first.hpp"

namespace solitaire::open {
namespace {

// Walks within a region to one of its arrangements, arriving with suits in a given box. All suits
// here are in the labels of the region, so only a round trip changes them.
class Walk {
 public:
  struct State {
    Index node, edge;
    Relabelling suits;
    int steps;
  };
  using Key = solitaire::Key<2>;

  Walk(const Graph& graph, const Regions& regions, Index goal, const Box& needed)
      : graph_(graph), regions_(regions), goal_(goal), needed_(needed) {
    const Box trips = regions.all_trips(regions.of(goal));
    for (int rank = 0; rank < kRanks; ++rank) {
      if (trips[rank] == 1) continue;
      std::array<Permutations::Set, Permutations::kCount> cures{};
      for (const int trip : each(trips[rank])) {
        const int back = kPermutations.inverse(trip);
        for (const int p : each(kPermutations.each_then(needed[rank], back)))
          cures[p] |= 1u << trip;
      }
      for (int p = 0; p < Permutations::kCount; ++p) {
        alike_[rank][p] =
            static_cast<std::uint8_t>(std::ranges::find(cures, cures[p]) - cures.begin());
      }
    }
  }

  bool is_complete() const { return false; }
  bool won(const State& state) const { return state.node == goal_ && !wrong_ranks(state); }
  int score(const State& state) const {
    return state.steps + kWrongRank * count(wrong_ranks(state));
  }

  Key key(State state) const {
    for (int rank = 0; rank < kRanks; ++rank) {
      state.suits.ranks[rank] = alike_[rank][state.suits.ranks[rank]];
    }
    return {state.node + std::uint64_t{1}, state.suits.packed()};
  }

  template <class Emit>
  void expand(const State& state, Emit emit) const {
    for (const Index index : graph_.edges_from(state.node)) {
      const Edge& edge = graph_.edge(index);
      if (regions_.of(edge.to) != regions_.of(goal_)) continue;
      emit(State{edge.to, index, state.suits.then(regions_.between(edge)), state.steps + 1});
    }
  }

 private:
  static constexpr int kWrongRank = 40;

  unsigned wrong_ranks(const State& state) const { return needed_.lacks(state.suits); }

  const Graph& graph_;
  const Regions& regions_;
  Index goal_;
  Box needed_;
  // Two ways for a rank to lie are alike if the same round trips put them right.
  std::array<std::array<std::uint8_t, Permutations::kCount>, kRanks> alike_{};
};

// The suits before an edge that give one of these after it.
Box before(const Graph& graph, const Edge& edge, Box box) {
  if (edge.needs_real()) box.keep_real(edge.real);
  return box.then(graph.relabelling(edge).inverse());
}

}  // namespace

// Working back from the win finds what each exit needs, which is nothing at most ranks: a rank
// that a later region can put right is left to that one.
std::vector<Index> route(const Graph& graph, const Regions& regions, std::vector<Index> exits,
                         const std::vector<Index>& ending, Budget& budget) {
  Box needed = Box::everything();
  for (std::size_t i = ending.size(); --i > 0;)
    needed = before(graph, graph.edge(ending[i]), needed);
  exits.push_back(ending.front());
  std::vector<Box> needs(exits.size());
  for (std::size_t i = exits.size(); i-- > 0;) {
    const Edge& edge = graph.edge(exits[i]);
    needs[i] = before(graph, edge, needed).then(regions.labels(edge.from).inverse());
    needed = needs[i].closed(regions.groups(regions.of(edge.from)));
    if (i > 0) needed = needed.then(regions.labels(graph.edge(exits[i - 1]).to));
  }

  std::vector<Index> path;
  Walk::State at{0, kNoIndex, {}, 0};
  for (std::size_t i = 0; i < exits.size(); ++i) {
    const Edge& exit = graph.edge(exits[i]);
    Walk walk(graph, regions, exit.from, needs[i]);
    const auto states = run_for(BestFirst(walk, budget, at)).win();
    for (std::size_t step = 1; step < states.size(); ++step) path.push_back(states[step].edge);
    path.push_back(exits[i]);
    if (i + 1 < exits.size())
      at = {exit.to, exits[i], states.back().suits.then(regions.between(exit)), 0};
  }
  path.insert(path.end(), ending.begin() + 1, ending.end());
  return path;
}

}  // namespace solitaire::open
