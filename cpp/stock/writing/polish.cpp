#include "stock/writing/polish.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "stock/steps.hpp"

namespace solitaire::stock {
namespace {

// A position, with the true top of the waste and the moves made so far, slides apart.
struct Progress {
  Position at;
  int turned;
  int moves = 0;
};

bool is_in_talon(const Deal& deal, const Progress& now, Step step) {
  return only(step.card) & now.at.unmoved & deal.talon_cards;
}

// The draws and redeal that a legal step needs.
int draws_for(const Deal& deal, const Progress& now, Step step) {
  if (!is_in_talon(deal, now, step)) return 0;
  const int draw = deal.rules.draw, place = deal.place[step.card];
  const int size = count(now.at.talon), waste = count(now.at.talon & places_before(now.turned));
  const int wanted = count(now.at.talon & places_before(place + 1));
  const auto draws = [&](int cards) { return (cards + draw - 1) / draw; };
  if (wanted >= waste && ((wanted - waste) % draw == 0 || wanted == size)) {
    return draws(wanted - waste);
  }
  return draws(size - waste) + 1 + draws(wanted);
}

bool advance(const Deal& deal, Progress& now, Step step) {
  if (!is_legal(deal, now.at, step)) return false;
  now.moves += 1 + draws_for(deal, now, step);
  if (is_in_talon(deal, now, step)) now.turned = deal.place[step.card];
  play(deal, now.at, step);
  return true;
}

class Polisher {
 public:
  Polisher(const Deal& deal, const Layout& layout, Steps steps)
      : deal_(deal), start_{deal.start, layout.waste.size}, steps_(std::move(steps)) {
    moves_ = moves_to_win(start_, steps_, 0).value();
  }

  // Whether any step was dropped.
  bool drop_steps() {
    const std::size_t before = steps_.size();
    Progress now = start_;
    for (std::size_t i = 0; i < steps_.size();) {
      if (!drop_step(now, i)) advance(deal_, now, steps_[i++]);
    }
    return steps_.size() < before;
  }

  void spare_draws() {
    Progress now = start_;
    for (std::size_t i = 0; i < steps_.size(); advance(deal_, now, steps_[i++])) {
      int draws = draws_for(deal_, now, steps_[i]);
      for (std::size_t later = i + 1; draws && later < steps_.size(); ++later) {
        const Step step = steps_[later];
        if (!is_legal(deal_, now.at, step) || draws_for(deal_, now, step) >= draws) continue;
        draft_ = steps_;
        std::rotate(place(i), place(later), place(later + 1));
        if (keep_draft(now, i)) draws = draws_for(deal_, now, step);
      }
    }
  }

  const Steps& steps() const { return steps_; }

 private:
  // Of a card's two steps in a row: makes the second at once, or only the second, or neither.
  bool drop_step(const Progress& now, std::size_t i) {
    std::size_t next = i + 1;
    while (next < steps_.size() && steps_[next].card != steps_[i].card) ++next;
    if (next == steps_.size()) return false;
    const auto without = [&](std::size_t one) {
      draft_ = steps_;
      draft_.erase(place(one));
    };
    without(next);
    draft_[i] = steps_[next];
    if (keep_draft(now, i)) return true;
    without(i);
    if (keep_draft(now, i)) return true;
    if (only(steps_[i].card) & now.at.unmoved) return false;
    without(next);
    draft_.erase(place(i));
    return keep_draft(now, i);
  }

  Steps::iterator place(std::size_t i) { return draft_.begin() + static_cast<std::ptrdiff_t>(i); }

  std::optional<int> moves_to_win(Progress now, const Steps& steps, std::size_t from) const {
    for (std::size_t i = from; i < steps.size(); ++i) {
      if (!advance(deal_, now, steps[i])) return std::nullopt;
    }
    return now.at.home == kAllCards ? std::optional(now.moves) : std::nullopt;
  }

  bool keep_draft(const Progress& now, std::size_t from) {
    const auto moves = moves_to_win(now, draft_, from);
    if (!moves || *moves > moves_) return false;
    moves_ = *moves;
    std::swap(steps_, draft_);
    return true;
  }

  const Deal& deal_;
  Progress start_;
  Steps steps_;
  Steps draft_;
  int moves_;
};

}  // namespace

Steps polish(const Deal& deal, const Layout& layout, Steps steps) {
  Polisher polisher(deal, layout, std::move(steps));
  if (deal.start.redeals) polisher.spare_draws();
  while (polisher.drop_steps()) continue;
  return polisher.steps();
}

}  // namespace solitaire::stock
