#include "engines/klondike/ordering/clash.hpp"

namespace solitaire::klondike {
namespace {

// The instant at which a card has landed but what it lay on is still face down.
//
// With worry_back, a card that has been home may be down again, so a crowd is a clash only if no
// cards that come back can cure it. A loose card that is going home has not yet left its parent.
class Moment {
 public:
  Moment(const Deal& deal, const EasyGame& game, Step step, Cards& listed)
      : step_(step),
        worry_back_(deal.rules.worry_back),
        up_(step.to == To::home ? only(step.card) : 0),
        home_(game.home() | up_),
        loose_((game.loose() | (only(step.card) & ~up_)) & ~(worry_back_ ? 0 : up_)),
        seen_(game.seen() | only(step.card)),
        rows_(game.rows()),
        listed_(listed) {}

  void find_clashes(std::vector<Clash>& clashes) {
    if (step_.to == To::floor && rows_ + count(loose_ & kKings) == kRows + 1) {
      const Cards kings = loose_ & kKings;
      clashes.push_back({kings, 0, {0, kings, rows_}, 0, kPairs - 1, step_});
    }
    for (const int card : each(crowded(0) & kFirstTwins)) {
      Clash clash{.relief = {}, .pair = card / 2, .last = step_};
      if (!explain_crowd(either(only(card)), 0, clash)) continue;
      // Of one suit, the highest card goes home last.
      for (const int up : each(clash.up)) {
        if (clash.up & suit_from(up) & ~only(up)) clash.up ^= only(up);
      }
      clashes.push_back(clash);
      listed_ |= either(only(card));
    }
  }

 private:
  // The pairs not yet listed that have too many children, were these cards to come back.
  Cards crowded(Cards down) const {
    return outnumber((loose_ | down) << 4, (seen_ & ~home_) | down) & kAllCards & ~listed_;
  }

  // Whether the pair can have no more room than it has; if so, adds the reasons to the clash.
  bool explain_crowd(Cards pair, Cards down, Clash& clash) const {
    clash.built |= loose_ & children(pair);
    clash.up |= down & children(pair);
    clash.relief.home |= loose_ & children(pair);
    clash.relief.seen |= pair & ~seen_;
    for (const int card : each(pair & home_ & ~down)) {
      if (!worry_back_) {
        clash.up |= only(card);
      } else if (suit_from(card) & up_) {  // It lies under the card now going home, or is that one.
        clash.rising = up_;
        clash.up |= up_;
      } else if (!explain_no_return(pair, down | (home_ & suit_from(card)), clash)) {
        return false;
      }
    }
    return true;
  }

  // Whether these cards cannot all be down, for want of room at or above the pair, or of rows.
  bool explain_no_return(Cards pair, Cards down, Clash& clash) const {
    for (const int card : each(crowded(down) & -(pair & -pair) & kFirstTwins)) {
      Clash extended = clash;
      if (!explain_crowd(either(only(card)), down, extended)) continue;
      clash = extended;
      return true;
    }
    if (!(down & kKings) || rows_ + count((loose_ | down) & kKings) <= kRows) return false;
    clash.built |= loose_ & kKings;
    clash.up |= down & kKings;
    clash.relief.home |= loose_ & kKings;
    clash.relief.rows = rows_;
    return true;
  }

  Step step_;
  bool worry_back_;
  Cards up_;
  Cards home_;
  Cards loose_;
  Cards seen_;
  int rows_;
  Cards& listed_;
};

}  // namespace

void waits_for(const Clash& clash, const Position& start, std::vector<Wait>& waits) {
  waits.clear();
  const auto add = [&](int card, bool up) {
    Relief until = clash.relief;
    if (clash.rising && !(up && only(card) == clash.rising)) until = {.home = clash.rising};
    until.home &= ~only(card);
    waits.push_back({card, up, until});
  };
  for (const int card : each(clash.up & ~start.home)) add(card, true);
  for (const int card : each(clash.built & start.unmoved)) add(card, false);
}

void find_clashes(const Deal& deal, const EasyGame& game, Step step, Cards& listed,
                  std::vector<Clash>& clashes) {
  Moment(deal, game, step, listed).find_clashes(clashes);
}

}  // namespace solitaire::klondike
