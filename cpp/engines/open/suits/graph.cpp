#include "engines/open/suits/graph.hpp"

#include "engines/open/suits/commuting.hpp"

namespace solitaire::open {
namespace {

// Puts the floor runs in an order that depends only on their kin and lengths.
void sort_floor(const Start& start, Position& position) {
  const auto shape = [&](Cards run) {
    return run ? start.kin.one(highest(run)) << 4 | static_cast<Cards>(lowest_rank(run)) : 0;
  };
  std::array<int, kMostRows> floor;
  int count = 0;
  for (int row = 0; row < start.rules.rows; ++row) {
    floor[count] = row;
    count += !position.heights[row];
  }
  for (int next = 1; next < count; ++next) {
    const Cards run = position.runs[floor[next]], mine = shape(run);
    int at = next;
    for (; at > 0 && shape(position.runs[floor[at - 1]]) > mine; --at) {
      position.runs[floor[at]] = position.runs[floor[at - 1]];
    }
    position.runs[floor[at]] = run;
  }
}

// With the floor sorted, the outline gives each row's base. This adds the rank of its top card.
Key<3> key_of(const Start& start, const Position& position) {
  static_assert(4 * kMostRows <= 64 && kRanks < 16);
  std::uint64_t tops = 0;
  for (int row = 0; row < start.rules.rows; ++row) {
    tops = tops << 4 | static_cast<Cards>(lowest_rank(position.runs[row] | kKings << 4));
  }
  return {position.progress, position.floors, tops};
}

// The places that the lowest safe card may be in, if there are several.
Cards unsure_places(const Start& start, const Position& position, int card) {
  const Cards kin = start.kin.of_card(card) & position.open;
  if (kin == only(card)) return 0;
  const Cards loose = kin & ~position.fixed();
  return loose & only(card) && loose != only(card) ? loose : 0;
}

// Makes the step with its label standing for `real`. The tidying stops at a safe card whose place
// depends on the assignment: sending that one home is the next step.
template <class P>
void take(const Start& start, P& position, Move step, int real) {
  if (real != step.card) {
    const Cards pair = only(real) | only(step.card);
    for (const int place : {position.place_of(real), int{step.source}}) {
      (place == kCell ? position.cells : position.runs[place]) ^= pair;
    }
    step.card = static_cast<Card>(real);
  }
  make(start, position, step);
  while (const Cards safe = position.safe & position.open) {
    if (unsure_places(start, position, lowest(safe))) break;
    shift(start, position, lowest(safe), position.place_of(lowest(safe)), kFoundation);
  }
  if (!(position.safe & position.open)) empty_cells(start, position);
  sort_floor(start, position);
}

}  // namespace

Graph::Graph(const Start& start, Prospects& prospects, Budget& budget, const Position& root)
    : start_(start), prospects_(prospects), numbers_(budget), nodes_(budget), edges_(budget) {
  nodes_.push({root});
  sort_floor(start_, nodes_[0].position);
  numbers_.emplace(key_of(start_, position(0))).first = {0, true};
}

// All the slots are asked for before any is read, so that their cache misses overlap.
void Graph::expand(Index from) {
  const Position& at = position(from);
  successors_.clear();
  if (const Cards safe = at.safe & at.open) {
    for (const int label : each(unsure_places(start_, at, lowest(safe)))) {
      offer(at, make_move(label, at.place_of(label), kFoundation), lowest(safe));
    }
  } else {
    const Cards wanted = start_.kin.wanted(at.home);
    const Cards loose = wanted & at.open ? at.open & ~at.fixed() : 0;
    Commuting commuting;
    if (const Index by = came_by(from); by != kNoIndex && !edge(by).progresses) {
      commuting = {start_, position(edge(by).from), edge(by).step};
    }
    each_step(start_, at, wanted | (start_.kin.of(wanted & loose) & loose), [&](Move step) {
      if (commuting.spares(at, step)) return;
      const bool unsure = step.target == kFoundation && (loose & only(step.card));
      const Cards reals = unsure ? start_.kin.of_card(step.card) & wanted & loose : only(step.card);
      for (const int real : each(reals)) offer(at, step, real);
    });
  }
  if (edges_.size() + successors_.size() >= kNoIndex) throw Stopped{Stop::memory};
  nodes_[from].first_edge = static_cast<Index>(edges_.size());
  for (const Successor& next : successors_) link(from, next);
  nodes_[from].end_edge = static_cast<Index>(edges_.size());
}

void Graph::offer(const Position& from, Move step, int real) {
  Successor& next = successors_.emplace_back(from, step, static_cast<Card>(real));
  Position& to = next.position;
  take(start_, to, step, real);
  if (to.progress != from.progress && !(to.safe & to.open) && prospects_.hopeless(to)) {
    return successors_.pop_back();
  }
  numbers_.prefetch(next.key = key_of(start_, to));
}

void Graph::link(Index from, const Successor& next) {
  const auto [number, is_new] = numbers_.emplace(next.key);
  const bool reaches = !number.is_reached && next.real == next.step.card;
  const Index came_by = reaches ? static_cast<Index>(edges_.size()) : kNoIndex;
  if (is_new) {
    number.node = size();
    nodes_.push({next.position, came_by});
  } else if (reaches) {
    nodes_[number.node] = {next.position, came_by};
  }
  number.is_reached |= reaches;
  const bool progresses = next.position.progress != position(from).progress;
  edges_.push({from, number.node, next.step, next.real, progresses, reaches});
}

void Graph::reach(Index index, const Relabelling& suits) {
  const Edge& by = edge(index);
  const Relabelling after = suits.then(relabelling(by));
  Node& node = nodes_[by.to];
  const auto relabel = [&](Cards& cards) {
    for (const int label : each(std::exchange(cards, 0))) cards |= only(after(label));
  };
  std::ranges::for_each(node.position.runs, relabel);
  relabel(node.position.cells);
  node.came_by = index;
  numbers_.find(key_of(start_, node.position))->is_reached = true;
}

// Each label at the end takes the place of one in `next`, where two may have been swapped.
Relabelling Graph::relabelling(const Edge& edge) const {
  Position next = position(edge.from);
  take(start_, next, edge.step, edge.real);
  const Position& to = position(edge.to);
  Relabelling whole;
  if (edge.real == edge.step.card && next.runs == to.runs) return whole;

  std::array<Permutations::Suits, kRanks> places;
  places.fill({0, 1, 2, 3});
  unsigned changed = 1u << rank_of(edge.real);
  const auto match = [&](Cards now, Cards before) {
    for (Cards old = before & ~now; const int label : each(now & ~before)) {
      places[rank_of(label)][suit_of(label)] = static_cast<std::uint8_t>(suit_of(lowest(old)));
      changed |= 1u << rank_of(label);
      old &= old - 1;
    }
  };
  for (int row = 0; row < start_.rules.rows; ++row) match(to.runs[row], next.runs[row]);
  match(to.cells, next.cells);
  auto& swapped = places[rank_of(edge.real)];
  std::iter_swap(std::ranges::find(swapped, suit_of(edge.real)),
                 std::ranges::find(swapped, suit_of(edge.step.card)));
  for (const int rank : each(changed)) whole.ranks[rank] = kPermutations.number(places[rank]);
  return whole;
}

Placings Graph::write(const std::vector<Index>& path) const {
  Placings placings;
  Relabelling suits;
  for (const Index index : path) {
    const Edge& edge = edges_[index];
    const auto to_real = [&](std::uint8_t& label) {
      if (label >= kDeck) return;
      label = suits(label == edge.real        ? edge.step.card
                    : label == edge.step.card ? edge.real
                                              : label);
    };
    Scribe scribe{nodes_[edge.from].position, {}};
    take(start_, scribe, edge.step, edge.real);
    for (Placing placing : scribe.placings) {
      to_real(placing.card);
      to_real(placing.onto);
      placings.push_back(placing);
    }
    suits = suits.then(relabelling(edge));
  }
  return placings;
}

}  // namespace solitaire::open
