#include "stock/ordering/clash.hpp"

namespace solitaire::stock {
namespace {

// The instant at which a card has landed but what it lay on is still face down.
class Moment {
 public:
  Moment(const Deal& deal, const EasyGame& game, Step step)
      : step_(step),
        up_(step.to == To::home ? only(step.card) : 0),
        home_(game.home() | up_),
        loose_((game.loose() | only(step.card)) & ~up_),
        seen_(game.seen() | only(step.card)),
        rows_(game.rows()),
        worry_back_(deal.rules.worry_back),
        gone_(home_) {}

  // Adds the clashes of pairs that have none yet.
  void find_clashes(Cards& listed, std::vector<Clash>& clashes) {
    if (step_.to == To::floor && rows_ + count(loose_ & kKings) == kRows + 1) {
      const Cards kings = loose_ & kKings;
      clashes.push_back({kings, 0, {0, kings, rows_}, 0, kPairs - 1, step_});
    }
    if (worry_back_ && (crowded() & ~listed)) gone_ = pinned();
    for (const int card : each(crowded() & ~listed & kFirstTwins)) {
      Clash clash{.relief = {}, .pair = card / 2, .last = step_};
      explain_crowd(either(only(card)), clash);
      clashes.push_back(clash);
      listed |= either(only(card));
    }
  }

 private:
  Cards crowded() const { return outnumber(loose_ << 4, seen_ & ~gone_) & kAllCards; }

  Cards without_room(Cards gone) const {
    return ~(children(outnumber(seen_ & ~gone, loose_ << 4)) | kKings);
  }

  // The cards that worry_back cannot have brought down: the one now going home, those with no
  // room on a parent that could itself be down, and all below such a card in its suit.
  Cards pinned() const {
    for (Cards cards = up_;;) {
      const Cards more = cards | opposite(cards >> 4) | (home_ & without_room(cards));
      if (more == cards) return cards;
      cards = more;
    }
  }

  // Why the pair has no more room than it has.
  void explain_crowd(Cards pair, Clash& clash) const {
    clash.built |= loose_ & children(pair);
    clash.relief.home |= loose_ & children(pair);
    clash.relief.seen |= pair & ~seen_;
    for (const int card : each(pair & gone_)) explain_gone(only(card), clash);
  }

  // Every reason lies at a higher rank, so none is circular.
  void explain_gone(Cards card, Clash& clash) const {
    if (worry_back_) {
      const Cards stuck = without_room(gone_);
      while (!(card & (stuck | up_))) card = opposite(card << 4);
      if (card & clash.up) return;
      if (card & stuck) {
        explain_crowd(parents(either(card)), clash);
      } else {
        clash.rising = card;
      }
    }
    clash.up |= card;
  }

  Step step_;
  Cards up_;
  Cards home_;
  Cards loose_;
  Cards seen_;
  int rows_;
  bool worry_back_;
  Cards gone_;  // The cards that are no longer parents.
};

Step choose(const EasyGame& game, EasyGame::Moves can) {
  const Cards room = outnumber(game.seen() & ~game.home(), game.loose() << 4);
  const Cards up = can.up & (room | game.hand());
  Cards build = can.build & children(room);
  if ((can.build & kKings) && game.rows() + count(game.loose() & kKings) < kRows) {
    build |= can.build & kKings;
  }
  if (up || (can.up && !build)) return {lowest(up ? up : can.up), To::home};
  const int card = lowest(build ? build : can.build);
  return {card, only(card) & kKings ? To::floor : To::parent};
}

}  // namespace

void waits_for(const Clash& clash, const Position& start, std::vector<Wait>& waits) {
  waits.clear();
  const auto add = [&](int card, bool up) {
    Relief until = clash.relief;
    until.home = (until.home | clash.rising) & ~only(card);
    waits.push_back({card, up, until});
  };
  for (const int card : each(clash.up & ~start.home)) add(card, true);
  for (const int card : each(clash.built & start.unmoved)) add(card, false);
}

void rehearse(const Deal& deal, EasyGame& game, Steps& steps, std::vector<Clash>& clashes) {
  steps.clear();
  clashes.clear();
  Cards listed = 0;
  while (const EasyGame::Moves can = game.moves()) {
    const Step step = choose(game, can);
    steps.push_back(step);
    Moment(deal, game, step).find_clashes(listed, clashes);
    const Cards card = only(step.card);
    game.play(step.to == To::home ? EasyGame::Moves{card, 0} : EasyGame::Moves{0, card});
  }
}

}  // namespace solitaire::stock
