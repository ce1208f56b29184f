// The search by ordering, over the checker's own easy game and clashes, keeping its reasons.
#pragma once

#include "engines/klondike/ordering/conflict_search.hpp"
#include "engines/klondike/proof/argument.hpp"
#include "engines/klondike/proof/trial.hpp"

namespace solitaire::klondike {

// It sets out to show the given claim. When a line with no clash gets past that, it follows the
// draws through more of the talon, up to `most_drawn` cards, and after that it widens the claim.
// Neither spoils a lemma. Each nogood is a lemma, and has the same number.
class Prover {
 public:
  Prover(const Relaxed& game, const Claim& claim, int most_drawn, Budget& budget)
      : game_(game),
        claim_(claim),
        most_drawn_(is_talon_open(game.deal.rules) ? 0 : most_drawn),
        drawn_(game.talon.regroups(game.deal.rules.draw) ? 0 : most_drawn_),
        budget_(budget),
        argument_(budget) {}

  // None if such a line wins, or after about `nodes`.
  std::optional<CostedProof> run(std::uint64_t nodes) {
    Activity activity;
    if (ConflictSearch(*this, activity, budget_).run(nodes) != Outcome::exhausted)
      return std::nullopt;
    return argument_.write(game_, claim_, budget_);
  }

  int drawn() const { return drawn_; }

  // The rest is for the ConflictSearch.
  void impose(const Wait& wait, std::size_t place) {
    waits_.resize(place);
    waits_.push_back(wait);
  }

  // Whether play that obeys the waits gets beyond the claim.
  bool play() {
    for (EasyState end{};;) {
      const std::vector<Cards> escape = try_waits();
      if (escape.empty()) return false;
      sightings_ = find_clashes(game_, waits_, claim_, escape, end);
      if (!sightings_.empty() || !give_way(end)) return true;
    }
  }

  const std::vector<Sighting>& clashes() const { return sightings_; }

  void waits_for(const Sighting& sighting, std::vector<Wait>& waits) const {
    waits = klondike::waits_for(sighting.clash, game_.start);
  }

  // Drops each wait without which the game still sticks, the newest first. The very newest is
  // needed, unless the game has changed since it escaped without that one.
  WaitSet blame(Budget& budget) {
    WaitSet blamed = hindrances_;
    const bool needs_newest = !waits_.empty() && cases_[waits_.size() - 1].changes == changes_;
    for (std::size_t place = waits_.size() - needs_newest; place-- > 0;) {
      if (!blamed[place]) continue;
      const WaitSet others = WaitSet(blamed).reset(place);
      const std::vector<Wait> waits = waits_at(others);
      const Trial trial(game_, waits, drawn_, claim_, budget);
      if (!trial.sticks()) continue;
      for (std::size_t at = 0, listed = 0; at < waits_.size(); ++at) {
        blamed[at] = others[at] && trial.hindrances()[listed++];
      }
    }
    argument_.add_stuck(waits_at(blamed), drawn_);
    return blamed;
  }

  void open_cases(const Sighting& sighting, std::size_t size) {
    cases_.resize(waits_.size());
    cases_.push_back({sighting.clash, changes_, size, std::vector<Index>(size)});
  }

  void close_case(std::size_t place, std::size_t number, Index lemma) {
    Cases& cases = cases_[place];
    cases.premises[number] = lemma;
    if (--cases.open == 0) argument_.add_cases(cases.clash, cases.premises);
  }

 private:
  static constexpr int kTalonGrowth = 3;

  struct Cases {
    CheckedClash clash;
    int changes;
    std::size_t open;
    std::vector<Index> premises;
  };

  std::vector<Cards> try_waits() {
    const Trial trial(game_, waits_, drawn_, claim_, budget_);
    hindrances_ = trial.hindrances();
    return trial.escape();
  }

  bool give_way(const EasyState& end) {
    ++changes_;
    if (drawn_ < most_drawn_ && game_.talon.cards >> drawn_) {
      drawn_ += kTalonGrowth;
      return true;
    }
    claim_.widen(end.seen, end.home);
    return end.seen != kAllCards;
  }

  std::vector<Wait> waits_at(const WaitSet& places) const {
    std::vector<Wait> waits;
    for (std::size_t place = 0; place < waits_.size(); ++place) {
      if (places[place]) waits.push_back(waits_[place]);
    }
    return waits;
  }

  const Relaxed& game_;
  Claim claim_;
  int most_drawn_;
  int drawn_;
  int changes_ = 0;  // To the claim or the cards drawn.
  Budget& budget_;
  Argument argument_;
  std::vector<Wait> waits_;
  std::vector<Cases> cases_;  // One for each wait.
  std::vector<Sighting> sightings_;
  WaitSet hindrances_;
};

}  // namespace solitaire::klondike
