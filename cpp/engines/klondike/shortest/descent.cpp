#include "engines/klondike/shortest/descent.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engines/klondike/moves/easy_effort.hpp"
#include "engines/klondike/shortest/dominance_table.hpp"
#include "engines/klondike/shortest/spelling.hpp"

namespace solitaire::klondike {
namespace {

class Descent {
 public:
  Descent(const ShortGame& game, LowerBound& bound, Moves& win, int cap, std::optional<Beam> beam,
          Budget& budget)
      : game_(game),
        deal_(game.deal()),
        bound_(bound),
        win_(win),
        cap_(cap),
        width_(beam ? beam->width : UINT64_MAX),
        // With worry_back the easy game seldom sticks, and is worth its time only as an estimate.
        plays_easy_(deal_.rules.empty_row == EmptyRow::king &&
                    (beam || !deal_.rules.worry_back || !deal_.start.talon.redeals)),
        budget_(budget),
        trail_(budget),
        layers_{DominanceTable(deal_.rules.draw, budget),
                DominanceTable(deal_.rules.draw, budget)} {
    if (beam) estimate_.emplace(deal_, win, *beam);
  }

  bool run() {
    bool whole = true;
    reach({game_.start(), kNoIndex, kNoIndex, 0, {}, false}, 0);
    for (int left = game_.cards_to_move(game_.start()); left > 0; --left) {
      DominanceTable& layer = layers_[left % 2];
      file_reached();
      const Visit* visit = layer.take();
      for (std::uint64_t room = width_; visit && room; visit = layer.take()) {
        room -= expand(*visit);
        file_reached();
      }
      whole &= !visit;
      layer.clear();
    }
    return whole;
  }

 private:
  struct Link {
    Index parent;
    Step step;
  };

  struct Reached {
    Visit visit;
    DominanceTable* layer;
    std::uint32_t tag;
    int score;
  };

  // False for a dead end.
  bool expand(const Visit& visit) {
    budget_.spend();
    const auto effort = plays_easy_ ? easy_effort(deal_, visit.at) : 0;
    if (!effort) return false;
    const Index here = trail_.add({visit.before, visit.step});
    game_.each_choice(visit.at, [&](Step step, int draws) {
      Visit next{visit.at, here, kNoIndex, visit.moves, step, false};
      next.moves += static_cast<std::uint16_t>(draws + game_.play(next.at, step));
      reach(next, *effort);
    });
    return true;
  }

  void reach(Visit visit, int effort) {
    game_.play_safe(visit.at, [&](Step) { ++visit.moves; });
    const Needs needs = bound_(visit.at);
    if (visit.moves + needs.total() >= cap_) return;
    const int left = game_.cards_to_move(visit.at);
    if (!left) return keep_win(visit);
    // No step lowers the plain score, so a position is seldom outdone after it has been expanded.
    const int score = estimate_ ? (*estimate_)(visit.at, visit.moves, needs, effort) / 2
                                : visit.moves + needs.home;
    DominanceTable& layer = layers_[left % 2];
    reached_.push_back({visit, &layer, layer.prepare(visit.at), score});
  }

  void file_reached() {
    for (const Reached& next : reached_) next.layer->add(next.visit, next.tag, next.score);
    reached_.clear();
  }

  void keep_win(const Visit& visit) {
    const Steps steps = path_to(trail_, trail_.add({visit.before, visit.step}), &Link::step, 0);
    Moves moves = spell_out(game_, steps);
    if (std::ssize(moves) != visit.moves) throw std::logic_error("castle miscounted a solution");
    win_ = std::move(moves);
    cap_ = visit.moves;
  }

  const ShortGame& game_;
  const Deal& deal_;
  LowerBound& bound_;
  Moves& win_;
  int cap_;
  std::uint64_t width_;
  bool plays_easy_;
  std::optional<Estimate> estimate_;
  Budget& budget_;
  List<Link> trail_;  // How each expanded position was reached.
  std::array<DominanceTable, 2> layers_;
  std::vector<Reached> reached_;  // They wait while their slots are fetched.
};

}  // namespace

bool descend(const ShortGame& game, LowerBound& bound, Moves& win, int cap,
             std::optional<Beam> beam, Budget& budget) {
  return Descent(game, bound, win, cap, beam, budget).run();
}

}  // namespace solitaire::klondike
