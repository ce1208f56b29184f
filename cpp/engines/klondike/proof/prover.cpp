#include "engines/klondike/proof/prover.hpp"

#include <algorithm>
#include <numeric>

#include "engines/klondike/proof/trial.hpp"

namespace solitaire::klondike {
namespace {

constexpr int kTalonGrowth = 3;
constexpr std::size_t kMostCases = 26;  // The checker names them by letter.

}  // namespace

Prover::Prover(const Relaxed& game, const Claim& claim, int most_drawn, Budget& budget)
    : game_(game),
      claim_(claim),
      most_drawn_(is_talon_open(game.deal.rules) ? 0 : most_drawn),
      drawn_(game.talon.regroups(game.deal.rules.draw) ? 0 : most_drawn_),
      budget_(budget),
      nogoods_(budget),
      argument_(budget) {}

std::optional<CostedProof> Prover::run(std::uint64_t nodes) {
  last_node_ = budget_.nodes() + nodes;
  return refute(changes_) ? argument_.write(game_, claim_, budget_) : std::nullopt;
}

// Why play that obeys the waits stays within the claim. `changes` is as it was when the easy game
// escaped without the newest wait.
std::optional<Prover::Reason> Prover::refute(int changes) {
  while (budget_.nodes() < last_node_) {
    std::optional<Trial> trial(std::in_place, game_, waits_, drawn_, claim_, budget_);
    const WaitSet hindrances = trial->hindrances();
    const std::vector<Cards> escape = trial->escape();
    trial.reset();  // Its table may be large.
    if (escape.empty()) {
      return stuck(hindrances, waits_.size() - (changes == changes_ && !waits_.empty()));
    }
    EasyState end{};
    const std::vector<Sighting> sightings = find_clashes(game_, waits_, claim_, escape, end);
    if (!sightings.empty()) return split(most_pressing(sightings));
    if (!give_way(end)) break;
  }
  return std::nullopt;
}

bool Prover::give_way(const EasyState& end) {
  ++changes_;
  if (drawn_ < most_drawn_ && game_.talon.cards >> drawn_) {
    drawn_ += kTalonGrowth;
    return true;
  }
  claim_.widen(end.seen, end.home);
  return end.seen != kAllCards;
}

std::optional<Prover::Reason> Prover::split(const Sighting& sighting) {
  const std::size_t place = waits_.size();
  const std::vector<Wait> cases = waits_for(sighting.clash, game_.start);
  if (place + 1 == kMostWaits || cases.size() > kMostCases) return std::nullopt;

  // The likeliest cure is to hold back the move that completed the clash.
  std::vector<std::size_t> order(cases.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_partition(order, [&](std::size_t i) {
    return cases[i].card == sighting.last.card && cases[i].up == (sighting.last.to == To::home);
  });

  const int changes = changes_;
  std::vector<Index> premises(cases.size());
  WaitSet blame;
  for (const std::size_t i : order) {
    std::optional<Reason> reason;
    if (const auto known = nogoods_.impose(cases[i], place)) {
      reason = Reason{nogoods_.completed(), *known};
    } else {
      waits_.push_back(cases[i]);
      reason = refute(changes);
      waits_.pop_back();
    }
    if (!reason || !reason->blame[place]) return reason;  // It serves for the other cases too.
    premises[i] = reason->lemma;
    blame |= reason->blame.reset(place);
  }
  activity_.add(sighting.pair);
  nogoods_.learn(blame);
  return Reason{argument_.add_cases(sighting.clash, premises), blame};
}

// Drops each of the first `doubtful` waits without which the game still sticks, the newest first.
Prover::Reason Prover::stuck(WaitSet blame, std::size_t doubtful) {
  for (std::size_t place = doubtful; place-- > 0;) {
    if (!blame[place]) continue;
    const WaitSet others = WaitSet(blame).reset(place);
    const std::vector<Wait> waits = waits_at(others);
    const Trial trial(game_, waits, drawn_, claim_, budget_);
    if (!trial.sticks()) continue;
    for (std::size_t at = 0, listed = 0; at < waits_.size(); ++at) {
      blame[at] = others[at] && trial.hindrances()[listed++];
    }
  }
  nogoods_.learn(blame);
  return {argument_.add_stuck(waits_at(blame), drawn_), blame};
}

// As Ordering chooses: a clash that the nogoods leave no choice in; otherwise one with few cases at
// a pair that has failed often; of equals, the earliest.
const Sighting& Prover::most_pressing(const std::vector<Sighting>& sightings) {
  const Sighting* best = nullptr;
  double best_urgency = 0;
  for (const Sighting& sighting : sightings) {
    const auto choices = static_cast<double>(std::ranges::count_if(
        waits_for(sighting.clash, game_.start),
        [&](const Wait& wait) { return !nogoods_.impose(wait, waits_.size()); }));
    if (choices < 2) return sighting;
    const double urgency = activity_.at(sighting.pair) / (choices * choices * choices);
    if (urgency > best_urgency || !best) {
      best = &sighting;
      best_urgency = urgency;
    }
  }
  return *best;
}

std::vector<Wait> Prover::waits_at(const WaitSet& places) const {
  std::vector<Wait> waits;
  for (std::size_t place = 0; place < waits_.size(); ++place) {
    if (places[place]) waits.push_back(waits_[place]);
  }
  return waits;
}

}  // namespace solitaire::klondike
