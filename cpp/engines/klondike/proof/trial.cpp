#include "engines/klondike/proof/trial.hpp"

namespace solitaire::klondike {

Trial::Trial(const Relaxed& game, std::span<const Wait> waits, int drawn, const Claim& claim,
             Budget& budget)
    : game_(game),
      waits_(waits),
      claim_(claim),
      budget_(budget),
      root_(cut({game.start, game.talon, 0}, places_before(drawn))),
      kept_(budget) {
  sticks_ = search(root_) != kEscapes;
}

Trial::Spot Trial::cut(const Spot& spot, Places kept) const {
  return {spot.at, spot.talon.part(kept),
          spot.hand | cards_at(game_.deal, spot.talon.cards & ~kept)};
}

// Settles the spot, and calls `visit` with each that follows until it returns false. Returns the
// cards that showed and could not move.
template <class Visit>
Cards Trial::each_take(Spot& spot, Visit visit) const {
  const Cards wanted = game_.settle(spot.at, spot.hand, waits_);
  if (!claim_.holds(spot.at.seen, spot.at.home)) return 0;
  const int draw = game_.deal.rules.draw;
  Cards passed = 0;
  spot.talon.each_top(draw, [&](int place, bool redeals) {
    const Cards card = only(game_.deal.talon[place]);
    passed |= card & ~wanted;
    return !(card & wanted) ||
           (visit(Spot{spot.at, spot.talon.without(place, redeals), spot.hand | card}) &&
            spot.talon.regroups(draw));
  });
  return passed;
}

// The talon alone tells positions apart, since the hand decides how far the rows have got.
Places Trial::search(Spot spot) {
  const Talon talon = spot.talon;
  if (const Places* known = kept_.find({key_of(talon)})) return *known;
  budget_.spend();
  Places kept = kEscapes;
  if (talon.cards && talon.regroups(game_.deal.rules.draw)) {
    kept = search(cut(spot, places_before(highest(talon.cards))));
  }
  if (kept == kEscapes) {
    bool sticks = true;
    const Cards passed =
        each_take(spot, [&](const Spot& next) { return sticks = search(next) != kEscapes; });
    if (sticks && claim_.holds(spot.at.seen, spot.at.home)) {
      kept = talon.cards;
      note_hindrances(spot.at, spot.at.seen | spot.hand | passed);
    }
  }
  return kept_.emplace({key_of(talon)}).first = kept;
}

// The oldest wait of each move that is held back.
void Trial::note_hindrances(const EasyState& at, Cards reach) {
  const EasyMoves all = game_.allowed(at, {});
  EasyMoves held{all.up & reach, all.build & reach};
  const int rows = at.rows();
  for (std::size_t place = 0; held && place < waits_.size(); ++place) {
    const Wait& wait = waits_[place];
    Cards& cards = wait.up ? held.up : held.build;
    if (!(cards & only(wait.card)) || Relaxed::is_over(wait, at, rows)) continue;
    cards ^= only(wait.card);
    hindrances_[place] = true;
  }
}

std::vector<Cards> Trial::escape() const {
  if (sticks_) return {};
  std::vector<Cards> line{root_.hand};
  for (Spot spot = root_, next = spot;; spot = next) {
    each_take(spot, [&](const Spot& one) {
      next = one;
      return *kept_.find({key_of(one.talon)}) != kEscapes;
    });
    if (next.hand == spot.hand) return line;
    line.push_back(next.hand ^ spot.hand);
  }
}

// The checker reads one digit at each new position, so this goes in the same order.
Trial::Account Trial::account(Claim& reached) const {
  Account all;
  Table<Key<1>> met(budget_);
  const auto visit = [&](const auto& self, Spot spot) -> void {
    if (!met.insert({key_of(spot.talon)})) return;
    budget_.poll();
    const Places kept = *kept_.find({key_of(spot.talon.part(root_.talon.cards))});
    all.cuts += "0123456789abcdefghijklmno"[count(spot.talon.cards ^ kept)];
    if (kept != spot.talon.cards) return self(self, cut(spot, kept));
    each_take(spot, [&](const Spot& next) {
      self(self, next);
      return true;
    });
    reached.widen(spot.at.seen, spot.at.home);
  };
  visit(visit, {game_.start, game_.talon, 0});
  all.positions = all.cuts.size();
  all.cuts.erase(all.cuts.find_last_not_of('0') + 1);
  return all;
}

}  // namespace solitaire::klondike
