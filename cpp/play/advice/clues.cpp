#include "play/advice/clues.hpp"

#include <algorithm>

#include "play/advice/outlook.hpp"

namespace solitaire::players {

using namespace klondike;

namespace {

// How a card stands. "Free" means that the outlook moves it. Seen from a card of the talon, the
// last three have kEarlier added if they lie before it.
enum State { kHome, kBare, kCovered, kHead, kFreeHead, kUnseen, kFree, kInHand, kOutOfReach };
constexpr int kEarlier = 3, kStates = 12;
constexpr std::array kRoughly{0, 1, 1, 2, 2, 3, 4, 4, 4};

constexpr int unordered(int one, int other) {
  const int high = std::max(one, other);
  return high * (high + 1) / 2 + std::min(one, other);
}

template <std::size_t N>
std::array<std::uint16_t, N> numbered(int first, const std::array<int, N>& sizes,
                                      const std::array<int, N>& values) {
  std::array<std::uint16_t, N> rows;
  for (std::size_t clue = 0; clue < N; first += sizes[clue++]) {
    rows[clue] = static_cast<std::uint16_t>(first + values[clue]);
  }
  return rows;
}

constexpr int kFirstCardRow = [] {
  int rows = 0;
  for (const int values : kTableClues) rows += values;
  return rows;
}();

// The position after a choice, with the new card still face down.
class Scene {
 public:
  Scene(const Deal& deal, const Sight& sight, const Choice& choice)
      : deal_(deal), unknown_(sight.unknown) {
    Sight after{choice.before, sight.unseen, sight.unknown};
    act(deal, after, choice.action);
    at_ = after.at;
    at_.unmoved |= sight.unseen;
    at_.heads &= ~sight.unseen;
    at_.floor &= ~sight.unseen;
    if (choice.action) turning_ = count(beneath(deal, choice.action->card));
    can_ = openings(deal, at_);
    talon_ = at_.unmoved & deal.talon_cards & ~sight.unseen;
    buried_ = at_.unmoved & ~at_.heads & ~talon_;

    Position known = at_;
    known.talon.cards &= ~unknown_;
    const int rows = count(at_.heads);
    sure_ = outlook(deal, known, talon_, 0, rows + (turning_ > 0), at_.heads & deal.bottoms);
    const Outlook lucky = outlook(deal, known, talon_, buried_, rows, at_.heads);
    doomed_ = (at_.heads | talon_) & ~lucky.moved;

    mark(at_.home, kHome);
    mark(at_.loose() & can_.bare, kBare);
    mark(at_.loose() & ~can_.bare, kCovered);
    mark(at_.heads & ~sure_.moved, kHead);
    mark(at_.heads & sure_.moved, kFreeHead);
    mark(buried_, kUnseen);
    mark(talon_ & sure_.moved, kFree);
    mark(talon_ & ~sure_.moved & sure_.in_hand, kInHand);
    mark(talon_ & ~sure_.moved & ~sure_.in_hand, kOutOfReach);
  }

  void tell(Clues& clues) const {
    clues.regime = !at_.talon.redeals      ? Regime::last_pass
                   : deal_.rules.draw == 1 ? Regime::by_ones
                                           : Regime::by_groups;
    clues.size = 0;
    tell_table(clues);
    const Cards movable = can_.home | can_.parent | can_.floor;
    for (const int card : each(at_.heads)) {
      const int ease = movable >> card & 1 ? 2 : state_[card] == kFreeHead;
      tell_card(clues, card, 0, 0, 3 * count(beneath(deal_, card)) + ease, 25, 64);
    }
    for (const int card : each(buried_)) tell_card(clues, card, 0, 1, 21, 25, 64);
    tell_talon(clues);
  }

 private:
  void mark(Cards cards, State state) {
    for (const int card : each(cards)) state_[card] = static_cast<std::uint8_t>(state);
  }

  void tell_table(Clues& clues) const {
    const Rules& rules = deal_.rules;
    const int redeals = at_.talon.redeals == kEndless ? 4 : std::min<int>(at_.talon.redeals, 3);
    const int freedom = static_cast<int>(rules.empty_row) - static_cast<int>(EmptyRow::king);
    clues.table = numbered(0, kTableClues,
                           {std::min(count(buried_) - count(unknown_), 21), count(unknown_),
                            count(talon_), std::max(can_.empty_rows - (turning_ > 0), 0), turning_,
                            count(at_.heads & sure_.moved & ~deal_.bottoms), count(sure_.home) / 4,
                            5 * (rules.draw - 1) + redeals, 2 * freedom + rules.worry_back,
                            std::min(count(doomed_), 4), count(at_.talon.waste()) % rules.draw});
  }

  void tell_talon(Clues& clues) const {
    const int draw = deal_.rules.draw, waste = count(at_.talon.waste());
    const Places now = at_.talon.in_this_pass(draw), later = at_.talon.in_next_pass(draw);
    const auto state_at = [&](Places place) {
      return place & ~unknown_ ? 1 + state_[deal_.talon[lowest(place)]] - kFree : 0;
    };
    Cards earlier = 0;
    Places previous = 0;
    int index = 0, freed = 0;
    for (Places rest = at_.talon.cards; rest; rest &= rest - 1, ++index) {
      const int place = lowest(rest);
      if (!(unknown_ >> place & 1)) {
        const int card = deal_.talon[place], own = state_[card] - kFree;
        const Places after = rest & (rest - 1);
        const int shows = static_cast<int>(2 * (now >> place & 1) + (later >> place & 1));
        const int depth = at_.talon.redeals ? index : index < waste ? waste - 1 - index : 24;
        const int around = 4 * state_at(previous) + state_at(after & (~after + 1));
        tell_card(clues, card, earlier, 2, 22 + 12 * own + 3 * shows + index % draw, depth,
                  4 * around + std::min(freed, 3));
        earlier |= only(card);
        freed += own == 0;
      }
      previous = Places{1} << place;
    }
  }

  void tell_card(Clues& clues, int card, Cards earlier, int kind, int detail, int depth,
                 int neighbours) const {
    const auto state = [&](int other) {
      return state_[other] + kEarlier * static_cast<int>(earlier >> other & 1);
    };
    const auto roughly = [&](int pair) {
      if (pair < 0 || pair >= kDeck) return 15;
      return unordered(kRoughly[state_[pair]], kRoughly[state_[pair + 1]]);
    };
    const int rank = rank_of(card), pair = card & ~1;
    const Cards lower =
        suit_from(rank % 2 ? card % 4 ^ 2 : card % 4) & (only(card) - 1) & ~at_.home;
    const int way_home = 16 * std::min(count(lower), 5) + 4 * std::min(count(lower & buried_), 3) +
                         2 * !!(lower & earlier) + !!(lower & at_.heads);
    const int fate = static_cast<int>(2 * (sure_.home >> card & 1) + (doomed_ >> card & 1));
    clues.cards[clues.size++] =
        numbered(kFirstCardRow, kCardClues,
                 {3 * rank + kind, detail, depth,
                  2 * state(card ^ 1) + static_cast<int>(can_.bare >> card & 1),
                  rank == kKing ? 78 : unordered(state(pair + 4), state(pair + 5)), way_home,
                  4 * (rank ? state((card ^ 2) - 4) : kStates) + fate, roughly(pair - 4),
                  neighbours, roughly(pair + 8)});
  }

  const Deal& deal_;
  Places unknown_;
  Position at_;
  Openings can_;
  int turning_ = 0;  // The cards left in the row whose top is about to turn up.
  Cards talon_;      // The known cards in it.
  Cards buried_;     // Unseen, or face down.
  Cards doomed_;     // They could not move even if every buried card were at hand.
  Outlook sure_;
  std::array<std::uint8_t, kDeck> state_;
};

}  // namespace

void gather_clues(const Deal& deal, const Sight& sight, const Choice& choice, Clues& clues) {
  Scene(deal, sight, choice).tell(clues);
}

}  // namespace solitaire::players
