#include "engines/general/features.hpp"

#include <algorithm>
#include <stdexcept>

namespace solitaire::general {
namespace {

// How hard it is to build on a card.
enum Access {
  kBare,
  kAtHand,
  kNear,
  kSoon,
  kFar,
  kFarther,
  kDeep,
  kLate,
  kTaken,
  kNone,
  kAccesses
};
enum Target { kToFloor, kToSuit, kToOther, kToHome, kToCell, kTargets };

constexpr int kCovers = 6, kWaits = 8, kRuns = 7, kBlocks = 4, kEmpties = 5;

// Counts in coarser and coarser steps, up to `Most`.
template <int Most>
int roughly(int size) {
  static constexpr auto kSteps = [] {
    std::array<std::uint8_t, kMostCards + 1> steps{};
    for (int at = 0; at <= kMostCards; ++at) {
      steps[at] = static_cast<std::uint8_t>(std::min(at < 4 ? at : 2 + at / 2, Most));
    }
    return steps;
  }();
  return kSteps[size];
}

std::uint8_t cover_of(int moves) { return static_cast<std::uint8_t>(roughly<kCovers - 1>(moves)); }
int runs_of(int runs) { return roughly<kRuns - 1>(runs); }

// A table of features that starts at `First`.
template <int First, int... Sizes>
struct Grid {
  static constexpr int end = First + (Sizes * ...);
  constexpr int operator()(auto... values) const {
    int at = 0;
    ((at = at * Sizes + values), ...);
    return First + at;
  }
};

// Of each card.
constexpr Grid<0, kSeats, kCovers, kWaits, 2> kUrgency;
constexpr Grid<kUrgency.end, kSeats, kCovers, kAccesses> kHost;
constexpr Grid<kHost.end, kSeats, 3, kAccesses + 1> kHostInSuit;
constexpr Grid<kHostInSuit.end, kSeats, kRanks, 3> kHeight;
constexpr Grid<kHeight.end, kSeats, kBlocks, 3, 4> kBlocking;
// Of each row and foundation, and of the whole.
constexpr Grid<kBlocking.end, kRuns, kRanks> kTop;
constexpr Grid<kTop.end, kRanks> kLength;
constexpr Grid<kLength.end, kRuns, 3> kNextDeal;
constexpr Grid<kNextDeal.end, kRanks + 1> kLead;
constexpr Grid<kLead.end, kEmpties, 2> kRoom;
// Of a step.
constexpr Grid<kRoom.end, kTargets, kSeats + 1, kWaits> kMoved;
constexpr Grid<kMoved.end, kTargets, kSeats + 1, kEmpties> kMovedInRoom;
constexpr Grid<kMovedInRoom.end, kTargets, kRanks> kMovedHeight;
constexpr Grid<kMovedHeight.end, kTargets, kBlocks, kBlocks> kMovedBlocking;
constexpr Grid<kMovedBlocking.end, kTargets, kRuns, kRuns> kMovedRuns;
constexpr Grid<kMovedRuns.end, kTargets, 2, 2> kInvites;
constexpr Grid<kInvites.end, kSeats, kWaits> kUncovered;
constexpr Grid<kUncovered.end, kSeats, kAccesses> kUncoveredHost;
constexpr Grid<kUncoveredHost.end, kSeats, kWaits> kCovered;
constexpr Grid<kCovered.end, kAccesses> kNextHome;
constexpr Grid<kNextHome.end, kTargets, 12> kDraws;
constexpr Grid<kDraws.end, kRuns, 3> kDealt;
constexpr Grid<kDealt.end, kWaits, 2> kPassed;
constexpr int kInAll = kPassed.end;

constexpr int next_up(int card) { return card + kSuits - (card >= kDeck - kSuits) * kDeck; }
constexpr bool is_built(Seat seat) { return seat == kSuited || seat == kBuilt; }

// A card that is home has nothing left to do, one in its place in a row has one thing, and any
// other two. With whole suits, to lie on the next higher card of its suit is as good as home.
constexpr std::array kDistances{1, 1, 1, 2, 2, 2, 2, 2, 0};
constexpr std::array kDistancesOfSuits{1, 0, 1, 2, 2, 2, 2, 2, 0};

}  // namespace

Game::Features::Features(const Game& game, const State& state)
    : game_(game),
      rules_(game.rules_),
      state_(state),
      base_(state.base % kRanks),
      offset_(game.deals_remain(state) * kInAll),
      distances_(rules_.whole_suits ? kDistancesOfSuits : kDistances) {
  if (std::ssize(game.weights_) < offset_ + kInAll) {
    throw std::logic_error("the weights were fitted to fewer features");
  }
  nearest_.fill(kNone << 8);
  size_ = read_reserve(read_talon(read_rows()));
  for (int card = 0; card < kDeck; ++card) {
    const int kin = game.rows_.kin(card);
    int least = kin < card ? host_access_[kin] : int{kNone};
    for (const int host : each(kin < card ? 0 : game.rows_.hosts()[card])) {
      least = std::min(least, access(host));
    }
    host_access_[card] = static_cast<std::uint16_t>(least);
  }
  for (int at = 0, last = rules_.foundations() - 1; at <= last; ++at) {
    emptiest_[rules_.suit_of_foundation(at)] = state.home[at];
    fullest_[rules_.suit_of_foundation(last - at)] = state.home[last - at];
  }
  int left = 0;
  Cards seekers = 0;
  for (const Spot& spot : std::span(spots_).first(size_)) {
    left += distances_[spot.seat];
    seekers |= static_cast<Cards>(!spot.cover && !is_built(spot.seat)) << spot.card;
  }
  left_ = left;
  seekers_ = seekers;
}

void Game::Features::put(int at, Spot spot, int access) {
  nearest_[spot.card] = std::min(nearest_[spot.card], static_cast<std::uint16_t>(access << 8 | at));
  spots_[at] = spot;
}

int Game::Features::read_rows() {
  static constexpr std::array<std::array<int, kCovers>, 2> kAccess{
      {{kBare, kNear, kFar, kFarther, kDeep, kDeep},
       {kTaken, kTaken, kTaken, kTaken, kTaken, kTaken}}};
  const Rows& rows = game_.rows_;
  int size = 0;
  for (int number = 0; number < rules_.rows; ++number) {
    const Row* row = &rows[state_.rows[number]];
    const int start = starts_[number] = size, runs = row->runs;
    empty_rows_ += !row->size;
    size += row->size;
    bool is_taken = false;
    for (int at = size; at-- > start; row = &rows[row->under]) {
      const std::uint8_t cover = cover_of(runs - row->runs);
      put(at, {row->card, row->seat, cover, row->runs, row->suited, row->burden},
          kAccess[is_taken][cover]);
      is_taken = is_built(row->seat);
    }
  }
  return starts_[rules_.rows] = size;
}

int Game::Features::read_talon(int size) {
  const int turned = state_.turned;
  const auto add = [&](Card card, Seat seat, std::uint8_t cover, int access, Burden burden = {}) {
    put(size++, {card, seat, cover, 0, 1, burden}, access);
  };
  for (int at = turned, deals = 1; rules_.deals_to_rows() && at < game_.talon_.size; ++deals) {
    for (const int end = std::min(at + rules_.rows, game_.talon_.size); at < end; ++at) {
      add(game_.talon_[at], kToCome, cover_of(deals), deals > 1 ? kLate : kSoon);
    }
  }
  if (rules_.stock != Stock::waste) return size;
  Talon places;
  const int left = game_.talon_left(state_, places), draw = rules_.draw;
  const bool comes_round = game_.is_endless_ || state_.redeals;
  const int in_this_pass = turned % draw;
  Cards under = 0;
  for (int at = 1, place = 1 % draw; at <= left; ++at, place = place + 1 == draw ? 0 : place + 1) {
    const Card card = game_.talon_[places[at - 1]];
    if (comes_round) {  // So many earlier cards must leave before it shows.
      const bool shows = at == left || (at >= turned && place == in_this_pass);
      const std::uint8_t cover = cover_of(shows ? 0 : at < draw ? kMostCards : place);
      add(card, place ? kToCome : kDrawn, cover, cover > 1 ? kLate : cover ? kSoon : kAtHand);
    } else if (at <= turned) {
      const std::uint8_t cover = cover_of((turned - at + 1) / 2);
      add(card, kDrawn, cover,
          cover > 1 ? kDeep
          : cover   ? kFar
                    : kAtHand,
          game_.rows_.burden(card, under));
      under |= only(card);
    } else {
      const std::uint8_t cover = cover_of(1 + (at - turned) / 6);
      add(card, kToCome, cover, cover > 1 ? kLate : kSoon);
    }
  }
  return size;
}

int Game::Features::read_reserve(int size) {
  reserve_start_ = size;
  const bool is_open = rules_.reserve == Reserve::open;
  Cards under = 0;
  for (const int at : each(state_.reserve)) {
    const Card card = game_.layout_.reserve[at];
    const std::uint8_t cover = cover_of(is_open ? 0 : highest(state_.reserve) - at);
    const Burden burden = is_open ? Burden() : game_.rows_.burden(card, under);
    put(size++, {card, kKept, cover, 0, 1, burden}, cover > 1 ? kDeep : cover ? kFar : kAtHand);
    under |= only(card);
  }
  cells_start_ = size;
  for (int at = 0; at < rules_.cells && state_.cells[at] != kFree; ++at) {
    put(size++, {state_.cells[at], kKept, 0, 0, 1, {}}, kAtHand);
  }
  return size;
}

// Roughly how many cards must go home before it. The nearest copy of a card is for the fullest
// foundation that it fits.
int Game::Features::wait(Card card, bool is_nearest) const {
  const int height = height_at_home(card, base_);
  const int fullest = fullest_[suit_of(card)], lag = fullest - emptiest_[suit_of(card)];
  return roughly<kWaits - 1>(height - fullest + lag * (!is_nearest | (height < fullest)));
}

void Game::Features::of_position(auto& note) const {
  for (int at = 0; at < size_; ++at) {
    const auto [card, seat, cover, runs, suited, burden] = spots_[at];
    const int waits = wait(at);
    note(kUrgency(seat, cover, waits, is_nearest(at)));
    note(kHost(seat, cover, host_access_[card]));
    note(kHostInSuit(seat, cover / 2,
                     std::max(burden.on_parent * kAccesses, access(next_up(card)))));
    note(kHeight(seat, height_at_home(card, base_), (cover > 0) + (cover > 3)));
    note(kBlocking(seat, burden.blocking, burden.on_hosts, waits / 2));
    note(kLength(suited - 1));
  }
  const bool deals = game_.deals_remain(state_);
  for (int row = 0; row < rules_.rows; ++row) {
    if (starts_[row] == starts_[row + 1]) continue;
    const Spot& top = spots_[starts_[row + 1] - 1];
    note(kTop(runs_of(top.runs), height_at_home(top.card, base_)));
    if (!deals || state_.turned + row >= game_.talon_.size) continue;
    const Card next = game_.talon_[state_.turned + row];
    note(kNextDeal(runs_of(top.runs), game_.rows_.seat_on(next, top.card) - kSuited));
  }
  int least = kRanks;
  for (int at = 0; at < rules_.foundations(); ++at) least = std::min(least, state_.home[at]);
  for (int at = 0; at < rules_.foundations(); ++at) note(kLead(state_.home[at] - least));
  note(kRoom(std::min(empty_rows_ + rules_.cells - size_ + cells_start_, kEmpties - 1),
             state_.owed != 0));
}

void Game::Features::of_deal(auto& note) const {
  for (int row = 0; row < rules_.rows && state_.turned + row < game_.talon_.size; ++row) {
    const Row& top = game_.rows_[state_.rows[row]];
    const Card next = game_.talon_[state_.turned + row];
    note(kDealt(runs_of(top.runs), top.size ? game_.rows_.seat_on(next, top.card) - kSuited : 0));
  }
}

void Game::Features::of_step(Step step, auto& note) const {
  if (step.source == kStock) return of_deal(note);
  const bool returns = step.source == kFoundation;
  const int at = returns ? 0 : spot_of(step), talon = starts_[rules_.rows];
  const Spot moved =
      returns ? Spot{game_.card_of_step(state_, step), kSeats, 0, 0, 1, {}} : spots_[at];
  const Card card = moved.card;
  const Card last = is_row(step.source) ? spots_[at + step.which - 1].card : card;
  const bool uncovers =
      is_row(step.source) ? at > starts_[step.source]
      : step.source == kWaste
          ? at > talon
          : step.source == kReserve && rules_.reserve == Reserve::stacked && at > reserve_start_;
  const Row& host = game_.rows_[is_row(step.target) ? state_.rows[step.target] : 0];
  const int target = host.size ? (suit_of(host.card) == suit_of(card) ? kToSuit : kToOther)
                     : is_row(step.target)        ? kToFloor
                     : step.target == kFoundation ? kToHome
                                                  : kToCell;
  const auto invites = [&](Card top) { return (game_.rows_.builders()[top] & seekers_) != 0; };

  note(kMoved(target, moved.seat, returns ? 0 : wait(at)));
  note(kMovedInRoom(target, moved.seat, std::min(empty_rows_, kEmpties - 1)));
  note(kMovedHeight(target, height_at_home(card, base_)));
  note(kMovedBlocking(target, moved.burden.blocking, game_.rows_.blocking(card, host.cards)));
  note(kMovedRuns(target, runs_of(moved.runs), runs_of(host.runs)));
  note(kInvites(target, invites(last), uncovers && invites(spots_[at - 1].card)));
  if (uncovers) {
    note(kUncovered(spots_[at - 1].seat, wait(at - 1)));
    note(kUncoveredHost(spots_[at - 1].seat, host_access_[spots_[at - 1].card]));
  }
  if (host.size) note(kCovered(host.seat, wait(starts_[step.target + 1] - 1)));
  if (target == kToHome) note(kNextHome(access(next_up(card))));
  if (step.source != kWaste) return;
  const int draws = step.redeals ? kMostCards : std::max(step.which - state_.turned, 0);
  note(kDraws(target, std::min(draws < 6 ? draws : 4 + draws / 3, 11)));
  const int first = game_.is_endless_ ? at : std::max(talon + state_.turned, at - 8);
  for (int passed = first; passed < at; ++passed) note(kPassed(wait(passed), is_nearest(passed)));
}

int Game::Features::left(Step step) const {
  if (step.source == kStock) return left_;
  const Spot* moved = step.source == kFoundation ? nullptr : &spots_[spot_of(step)];
  const Row& host = game_.rows_[is_row(step.target) ? state_.rows[step.target] : 0];
  const Seat seat = step.target == kFoundation ? kSeats
                    : !is_row(step.target)     ? kKept
                    : host.size && moved       ? game_.rows_.seat_on(moved->card, host.card)
                                               : kFloor;
  return left_ - distances_[moved ? moved->seat : kSeats] + distances_[seat];
}

int Game::Features::spot_of(Step step) const {
  return is_row(step.source)       ? starts_[step.source + 1] - step.which
         : step.source == kWaste   ? starts_[rules_.rows] + step.which - 1
         : step.source == kReserve ? reserve_start_ + count(state_.reserve & (only(step.which) - 1))
                                   : cells_start_ + step.which;
}

int Game::Features::score() const {
  int sum = 0;
  const auto note = [&, weights = game_.weights_.data() + offset_](int at) { sum += weights[at]; };
  of_position(note);
  return sum;
}

int Game::Features::score(Step step) const {
  int sum = 0;
  const auto note = [&, weights = game_.weights_.data() + offset_](int at) { sum += weights[at]; };
  of_step(step, note);
  return sum;
}

Game::Features::List Game::Features::list(Step step) const {
  List all;
  const auto note = [&](int at) { all.push_back(static_cast<std::uint16_t>(offset_ + at)); };
  of_position(note);
  of_step(step, note);
  return all;
}

std::vector<Game::Offer>& Game::scored(const State& state) {
  const Features features(*this, state);
  const int score = features.score();
  for (Offer& offer : offers(state)) offer.score = coarse(score + features.score(offer.step));
  return offers_;
}

// Cards should go home, fit and be turned up, and rows should be empty.
std::vector<float> first_weights() {
  std::vector<float> weights(kInAll);
  constexpr std::array<float, kSeats + 1> kBySeat{1.5, .5, 1, 2, 2.5, 1.5, 1, 1.2f, 0};
  constexpr std::array<float, kTargets> kByTarget{1.5, .5, 1, 0, 1.2f};
  for (int seat = 0; seat <= kSeats; ++seat) {
    for (int at = 0; seat < kSeats && at < 3 * kRanks; ++at)
      weights[kHeight(seat, 0, at)] = kBySeat[seat];
    for (int at = 0; at < kTargets * kWaits; ++at) {
      weights[kMoved(at / kWaits, seat, at % kWaits)] = kByTarget[at / kWaits] - kBySeat[seat];
    }
  }
  for (int at = 0; at < 3 * kRuns; ++at) weights[kDealt(0, at)] = kBySeat[kSuited + at % 3] - 1;
  for (int at = 0; at < kTargets * 12; ++at) weights[kDraws(0, at)] = at % 12 * .3f;
  weights.resize(2 * kInAll);
  std::copy_n(weights.begin(), kInAll, weights.begin() + kInAll);
  return weights;
}

}  // namespace solitaire::general
