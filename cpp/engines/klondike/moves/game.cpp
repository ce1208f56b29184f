#include "engines/klondike/moves/game.hpp"

#include <bit>

#include "engines/klondike/moves/spare.hpp"

namespace solitaire::klondike {
namespace {

// Where only Kings fill rows, building a row's last card gains nothing but the row. Unmoved, it
// holds a child just as well and takes up no parent. So any win can put that step off until just
// before a King finds no other row. The King is one that is `ready` to move or, after others like
// it have taken the empty rows, one that is `lent` by the foundations or the reserve.
bool is_row_wanted(const Openings& can, Cards ready, Cards lent) {
  return ((ready | lent) & kKings) && can.empty_rows <= count_kings(lent);
}

// The talon cards that draws can reach. Drawing past a `safe` card is never better than taking it
// on the way, where that regroups nothing.
Cards within_reach(const Deal& deal, const Position& at, Cards safe) {
  const int draw = deal.rules.draw;
  if (at.talon.regroups(draw))
    return cards_at(deal, at.talon.in_this_pass(draw) | at.talon.in_next_pass(draw));
  Cards cards = 0;
  at.talon.each_top(draw,
                    [&](int place, bool) { return !((cards |= only(deal.talon[place])) & safe); });
  return cards;
}

}  // namespace

Game::Game(const Deal& deal, Pruning pruning)
    : deal_(deal),
      pruning_(pruning),
      home_is_spare_(deal.rules.worry_back && deal.rules.empty_row == EmptyRow::king &&
                     (pruning.spare_home || deal.reserve)) {
  successors_.reserve(32);
}

// Calls `offer` with each step to try, and the spare cards that come down before it.
template <class Offer>
void Game::each_choice(const State& at, Offer offer) const {
  const Openings can = openings(deal_, at);
  const Cards safe = pruning_.safe_steps ? safe_at_home(deal_, at, can) : 0;
  const Cards drawn = within_reach(deal_, at, safe), reserve = at.unmoved & deal_.reserve;
  const Cards ready = at.heads | drawn;

  // If home is spare, a card that can go there is better off than on a parent.
  Cards builders = ready & ~(home_is_spare_ ? can.home : 0);
  if (!at.talon.regroups(deal_.rules.draw)) builders &= ~(drawn & safe);
  if (pruning_.idle_bottoms && deal_.rules.empty_row == EmptyRow::king &&
      !is_row_wanted(can, ready, reserve | (deal_.rules.worry_back ? at.home : 0))) {
    builders &= ~deal_.bottoms;
  }

  // A card that has a parent is not offered the floor: it can go on there from the parent.
  const auto land = [&](Cards cards) {
    for (const int card : each(cards & (can.parent | can.floor))) {
      offer(0, Step(card, can.parent >> card & 1 ? To::parent : To::floor));
    }
  };
  const auto send_home = [&](Cards cards) {
    for (const int card : each(cards & can.home)) offer(0, Step(card, To::home));
  };
  send_home(at.heads);
  land(at.heads & builders);
  send_home(at.loose() | drawn | reserve);
  land(drawn & builders);
  if (deal_.rules.empty_row == EmptyRow::single) {
    for (const int card : each(at.floor & can.parent)) offer(0, Step(card, To::parent));
    for (const int card : each(at.loose() & ~at.floor & can.floor)) offer(0, Step(card, To::floor));
  }
  if (!home_is_spare_) land(returnable(deal_, at));

  // A step that lacks room: on a parent, or on the twin that must take over the card's child.
  const Cards spare = reserve | (home_is_spare_ ? at.home : 0);
  const auto with_room_on = [&](Cards pair, Step step) {
    each_support(at, spare, pair, [&](Cards down) { offer(down, step); });
  };
  for (const int card : each(builders & ~can.parent & children(either(spare)))) {
    with_room_on(parents(either(only(card))), Step(card, To::parent));
  }
  for (const int card : each(playable(at.home) & ~can.bare & twins(spare))) {
    with_room_on(either(only(card)), Step(card, To::home));
  }
}

template <class Note>
void Game::advance(State& at, Cards down, Step step, Note note) const {
  for (Cards left = down; left; left ^= std::bit_floor(left)) {
    note(Step(highest(left), left & kKings ? To::floor : To::parent));
  }
  at.home &= ~down;
  at.unmoved &= ~down;
  note(step);
  play(deal_, at, step);
  play_safe(at, note);
}

template <class Note>
void Game::play_safe(State& at, Note note) const {
  if (pruning_.safe_steps) make_safe_steps(deal_, at, home_is_spare_, note);
}

Game::State Game::root() const {
  State at = deal_.start;
  play_safe(at, [](Step) {});
  return at;
}

const std::vector<Game::State>& Game::successors(const State& at) {
  successors_.clear();
  each_choice(at, [&](Cards down, Step step) {
    advance(successors_.emplace_back(at), down, step, [](Step) {});
  });
  return successors_;
}

Steps Game::steps(const std::vector<State>& path) const {
  Steps all;
  all.reserve(2 * kDeck);
  const auto note = [&](Step step) { all.push_back(step); };
  State at = deal_.start;
  play_safe(at, note);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const std::size_t before = all.size();
    bool found = false;
    each_choice(path[i - 1], [&](Cards down, Step step) {
      if (found || (only(step.card) & path[i].unmoved)) return;
      advance(at = path[i - 1], down, step, note);
      found = key(at) == key(path[i]);
      if (!found) all.resize(before);
    });
  }
  return all;
}

}  // namespace solitaire::klondike
