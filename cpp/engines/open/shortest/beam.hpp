// Looks for a cheaper line among the most promising positions of each depth. It proves nothing.
#pragma once

#include <algorithm>
#include <optional>

#include "engines/open/shortest/estimate.hpp"
#include "engines/open/shortest/paid_moves.hpp"

namespace solitaire::open {

class Beam {
 public:
  Beam(const Start& start, LowerBound& bound, const Estimate& estimate, std::size_t width,
       Budget& budget)
      : start_(start),
        bound_(bound),
        estimate_(estimate),
        budget_(budget),
        paid_moves_(start, budget),
        width_(width),
        nodes_(budget, width + 1),
        next_(budget, width + 1),
        offers_(budget, 2 * kShortlist * width),
        seen_(budget, std::bit_ceil(64 * width)),
        crowds_(budget, std::bit_ceil(32 * width)),
        trail_(budget) {
    std::fill_n(&seen_[0], seen_.size(), std::uint16_t{0});
  }

  // The known line is kept in the beam. So when all else dies in a tight spot, the beam starts
  // afresh from where that line has got through. The root must not be over.
  std::optional<Line> beat(const Keyed& root, const Line& known) {
    const int to_beat = cost_of(known);
    nodes_[0] = {root, 0, kNoIndex};
    std::size_t size = 1;
    for (const PaidMove& paid : known) {
      offered_ = serial_ = 0;
      cutoff_ = INT64_MAX;
      next_[0] = follow(0, paid);
      is_new(next_[0].position);
      for (std::uint32_t at = 0; at < size; ++at) {
        if (const auto last = expand(at, to_beat)) {
          return path_to(trail_, follow(at, *last).step, &Step::paid);
        }
      }
      choose();
      for (size = 1; size <= offered_; ++size) {
        next_[size] = follow(offers_[size - 1].from, offers_[size - 1].paid);
      }
      std::swap(nodes_, next_);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kShortlist = 3;  // Times the width.
  static constexpr int kCrowding = 250;         // On the scale of the estimate.
  static constexpr std::int64_t kPoint = std::int64_t{1} << 32;

  static constexpr auto by_rank = [](const auto& a, const auto& b) { return a.rank < b.rank; };

  struct Node {
    Keyed position;
    int cost;
    std::uint32_t step;  // In the trail.
  };
  struct Offer {
    std::int64_t rank;  // The estimate, and in the lower half a number that breaks ties.
    PaidMove paid;
    std::uint32_t from;
    std::uint32_t kind;  // A hash of its progress.
  };
  struct Step {
    PaidMove paid;
    Index parent;
  };

  // Makes offers of a node's successors. Gives a paid move that wins, if there is one.
  std::optional<PaidMove> expand(std::uint32_t at, int to_beat) {
    const Node& node = nodes_[at];
    const Tally before = bound_.tally(node.position);
    const bool has_slack = node.cost + bound_(before) + 1 < to_beat;
    const Cards cards = has_slack ? kAllCards : bound_.helpful(before, node.position);
    std::optional<PaidMove> last;
    paid_moves_.each_from(node.position, cards, [&](const Keyed& from, Move move) {
      const PaidMove paid{from.home, move};
      const Tally tally = bound_.after(before, from, move);
      const int cost = node.cost + paid.cost(), rings = bound_.to_break(tally.suspects);
      if (cost + tally.forced + rings >= to_beat) return;
      Keyed next = from;
      pay(start_, next, move);
      const bool is_first = is_new(next);
      if (!is_first && tally.forced + rings > 0) return;
      send_home<Position>(start_, next);
      if (next.won()) last = paid;
      if (!is_first) return;
      // A move that has been paid for weighs as one that will have to be.
      const std::int64_t rank = estimate_(next, cost + tally.forced, rings) * kPoint + ++serial_;
      if (rank > cutoff_) return;
      const auto kind = static_cast<std::uint32_t>(Table<Key<1>>::hash({next.progress}) >> 32);
      offers_[offered_++] = {rank, paid, at, kind};
      if (offered_ == offers_.size()) keep_best(kShortlist * width_);
    });
    return last;
  }

  bool is_new(const Keyed& position) {
    const std::uint64_t hash = Table<Key<3>>::hash(position.key);
    const auto print = static_cast<std::uint16_t>(hash >> 48 | 1);
    const auto slot = static_cast<std::size_t>(hash >> 20) & (seen_.size() - 1);
    return std::exchange(seen_[slot], print) != print;
  }

  void keep_best(std::size_t most) {
    if (offered_ <= most) return;
    budget_.poll();
    std::nth_element(&offers_[0], &offers_[most], &offers_[0] + offered_, by_rank);
    cutoff_ = offers_[offered_ = most].rank;
  }

  // Positions with the same progress mostly share their fate, so each counts for less the more of
  // them are ahead of it.
  void choose() {
    keep_best(kShortlist * width_);
    std::sort(&offers_[0], &offers_[0] + offered_, by_rank);
    std::fill_n(&crowds_[0], crowds_.size(), std::uint8_t{0});
    for (std::size_t at = 0; at < offered_; ++at) {
      std::uint8_t& crowd = crowds_[offers_[at].kind & (crowds_.size() - 1)];
      offers_[at].rank += static_cast<int>(std::bit_width(crowd)) * kCrowding * kPoint;
      if (crowd < UINT8_MAX) ++crowd;
    }
    keep_best(width_);
    std::sort(&offers_[0], &offers_[0] + offered_, by_rank);
  }

  Node follow(std::uint32_t from, const PaidMove& paid) {
    Node node = nodes_[from];
    take(start_, node.position, paid);
    node.cost += paid.cost();
    node.step = trail_.add({paid, node.step});
    return node;
  }

  const Start& start_;
  LowerBound& bound_;
  const Estimate& estimate_;
  Budget& budget_;
  PaidMoves paid_moves_;
  const std::size_t width_;
  Block<Node> nodes_, next_;
  Block<Offer> offers_;
  Block<std::uint16_t> seen_;   // Fingerprints of the latest positions.
  Block<std::uint8_t> crowds_;  // How many offers there are of each kind.
  List<Step> trail_;
  std::size_t offered_ = 0;
  std::uint32_t serial_ = 0;
  std::int64_t cutoff_ = 0;  // No offer of a higher rank will be chosen.
};

}  // namespace solitaire::open
