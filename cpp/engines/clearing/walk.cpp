// Black Hole. With nothing to draw, a win is one walk round the ring of ranks, where edge i joins
// ranks i and i + 1.
//
// The walk enters and leaves a rank once for each of its cards, but for its two ends. That gives
// the sum of the crossings of the two edges at each rank, and since the ring is odd, those sums fix
// each edge. So for each rank that the walk could end on, we know how often it crosses each edge.
// An end is ruled out once an edge is crossed too often for it, or the edges that it still needs
// cannot all be reached, or no card of its rank is left that covers nothing. A state with no end
// left is lost.
#include <algorithm>
#include <optional>

#include "engines/clearing/descent.hpp"
#include "engines/clearing/searches.hpp"
#include "search/table.hpp"

namespace solitaire::clearing {
namespace {

using Ends = std::uint32_t;  // A set of ranks.

constexpr Ends kAnyRank = (1 << kRanks) - 1;
constexpr Tally kEachEdge = 0x1111111111111;
constexpr int kMostCrossings = 2 * kSuits + 1;
constexpr std::uint64_t kFirstTurn = 100;
constexpr std::uint64_t kFirstTurnBack = 130;
constexpr std::uint64_t kUnrest = 20;  // The most that chance adds to a cost.

// Whether the edges that are still to be crossed form one arc, which touches this rank. Going round
// from the rank, that is so if the others form one stretch.
bool are_in_reach(Tally edges, int rank) {
  edges |= edges >> 2;
  const Tally unused = ~(edges | edges >> 1) & kEachEdge;
  const Tally turned = (unused >> 4 * rank | unused << 4 * (kRanks - rank)) & kEachEdge;
  const Tally starts = turned & ~(turned << 4);
  return !(starts & (starts - 1));
}

class Walk : Descent {
 public:
  // The walk leaves from any of the ranks `starts`, and its last card is of one of the `ends`.
  Walk(const Layout& layout, Ends starts, Ends ends, Budget& budget)
      : Descent(layout, budget),
        starts_(starts),
        ends_(ends),
        wrap_(layout.rules.wrap),
        lost_(budget) {}

  // A wrong early card can cost a long search, where another start wins at once. So each turn
  // starts afresh, in a slightly different order, and keeps only what has been proved lost.
  Finding<Moves> run(std::uint64_t nodes) {
    turn_ends_ = budget_.nodes() + nodes;
    for (const int top : each(starts_)) {
      needed_ = {};
      needing_ = {};
      Ends ends = 0;
      for (const int end : each(ends_)) ends |= Ends{plan(top, end)} << end;
      if (wins(places_.start, places_.ranks, top, 0, ends)) return finish(true);
      if (is_turn_over()) {
        unrest_ = kUnrest;
        return Finding<Moves>::inconclusive();
      }
      starts_ ^= Ends{1} << top;
    }
    return finish(false);
  }

 private:
  struct Step {
    std::uint8_t place;
    std::uint8_t edge;
    std::uint16_t ends;
  };

  bool is_turn_over() const { return budget_.nodes() >= turn_ends_; }

  // Works out the crossings of a walk between these ranks. False if there is no such walk.
  bool plan(int top, int end) {
    const auto sum_at = [&](int rank) {
      return 2 * tallied(places_.ranks, rank) + (rank == top) - (rank == end);
    };
    int crossings = 0;  // Of the edge from the King to the Ace, to start with.
    for (int rank = 0; rank < kRanks; ++rank) crossings += rank % 2 ? -sum_at(rank) : sum_at(rank);
    crossings /= 2;
    if ((crossings && !wrap_) || !(places_.bottoms & places_.with_rank[end])) return false;
    for (int edge = 0; edge < kRanks; ++edge) {
      crossings = sum_at(edge) - crossings;
      if (crossings < 0 || crossings > kMostCrossings) return false;
      needed_[end] += static_cast<Tally>(crossings) << 4 * edge;
      needing_[edge][crossings] |= Ends{1} << end;
    }
    return are_in_reach(needed_[end], top);
  }

  // The ends that are left after one more crossing of the edge, to this rank.
  Ends after_crossing(Ends ends, Tally crossed, int edge, int rank) const {
    const int times = tallied(crossed, edge);
    ends &= ~needing_[edge][times];
    for (const int end : each(ends & needing_[edge][times + 1])) {
      if (!are_in_reach(needed_[end] - crossed - one_of(edge), rank)) ends ^= Ends{1} << end;
    }
    return ends;
  }

  // Cards of tall rows and plentiful ranks go first, and those that free a rank that was not free.
  int cost(Rest rest, Rest next, int place, int cards_of_rank, int crossings_left) {
    const Bits freed = next.free & ~rest.free;
    const bool is_new = freed && !(rest.free & places_.with_rank[places_.rank(lowest(freed))]);
    noise_ = noise_ * 0x5851F42D4C957F2D + 1;
    return static_cast<int>((noise_ >> 56) * unrest_ >> 8) - 10 * places_.depth[place] -
           12 * cards_of_rank - 6 * is_new - 8 * crossings_left;
  }

  bool wins(Rest rest, Tally ranks, int top, Tally crossed, Ends ends) {
    if (!rest.left) return true;
    const Key<1> key{rest.left << 4 | static_cast<Bits>(top)};
    if (lost_.contains(key)) return false;
    budget_.spend();

    Choices<Step, 2 * kSuits> choices;
    for (const bool up : {false, true}) {
      const int rank = up ? (top == kKing ? 0 : top + 1) : (top == 0 ? kKing : top - 1);
      const int edge = up ? top : rank;
      const Bits cards = rest.free & places_.with_rank[rank];
      const Ends open = cards ? after_crossing(ends, crossed, edge, rank) : 0;
      if (!open) continue;
      const int crossings_left = tallied(needed_[lowest(open)] - crossed, edge);
      for (const int place : each(worth_playing(places_, cards))) {
        const Rest next = places_.without(rest, place);
        const bool may_end = !next.left || next.left & places_.bottoms & places_.with_rank[rank];
        const Ends kept = may_end ? open : open & ~(Ends{1} << rank);
        if (!kept || (next.left && !(next.free & places_.beside[rank]))) continue;
        lost_.prefetch({next.left << 4 | static_cast<Bits>(rank)});
        choices.add(cost(rest, next, place, tallied(ranks, rank), crossings_left),
                    {static_cast<std::uint8_t>(place), static_cast<std::uint8_t>(edge),
                     static_cast<std::uint16_t>(kept)});
      }
    }
    for (const auto [place, edge, kept] : choices) {
      const int rank = places_.rank(place);
      if (wins(places_.without(rest, place), ranks - one_of(rank), rank, crossed + one_of(edge),
               kept)) {
        return won_by(clearing_of(places_.cards[place]));
      }
      if (is_turn_over()) return false;
    }
    lost_.insert(key);
    return false;
  }

  Ends starts_;
  Ends ends_;
  bool wrap_;
  std::array<Tally, kRanks> needed_{};  // For each end, the crossings of each edge.
  // For each edge and number of crossings, the ends that need just so many.
  std::array<std::array<Ends, kMostCrossings + 2>, kRanks> needing_{};
  Table<Key<1>> lost_;
  std::uint64_t turn_ends_ = 0;
  std::uint64_t noise_ = 0;
  std::uint64_t unrest_ = 0;
};

// Read backwards, a win clears the rows from the bottom, and ends beside the card on the waste.
Walk backwards(Layout layout, Budget& budget) {
  for (Pile& row : layout.rows) std::reverse(row.cards.begin(), row.cards.begin() + row.size);
  Ends ends = 0;
  for (int rank = 0; rank < kRanks; ++rank) {
    ends |= Ends{are_neighbours(layout.rules, rank, rank_of(layout.waste.top()))} << rank;
  }
  return {layout, kAnyRank, ends, budget};
}

}  // namespace

// A board that is lost for want of an ending is slow to refute from the start, and quick from the
// end. So the two directions take turns.
Finding<Moves> search_walk(const Layout& layout, Budget& budget) {
  Walk forward(layout, Ends{1} << rank_of(layout.waste.top()), kAnyRank, budget);
  std::optional<Walk> backward;
  for (std::uint64_t turn = kFirstTurn;; turn += turn / 16) {
    if (Finding<Moves> finding = forward.run(turn); finding.conclusive()) return finding;
    if (turn < kFirstTurnBack || layout.rules.peaks) continue;
    if (!backward) backward.emplace(backwards(layout, budget));
    if (Finding<Moves> finding = backward->run(turn); finding.conclusive()) {
      if (finding.won()) std::ranges::reverse(finding.win());
      return finding;
    }
  }
}

}  // namespace solitaire::clearing
