#include "open/suit_flow.hpp"

#include "open/keys.hpp"
#include "open/openings.hpp"
#include "search/best_first.hpp"

namespace solitaire::open {
namespace {

// Here a run holds, at each rank, every suit that might lie there. One such blurred position is
// kept for each arrangement of ranks: the union of all that have reached it. A card goes home only
// from a place where it might lie, and a position is expanded again whenever its union grows. So
// in the end every position that real play can reach lies within one of the unions.
class SuitFlow {
 public:
  // Each growth of a union is a new state to the traversal.
  struct State {
    std::uint32_t index;
    std::uint32_t growth;
  };
  using Key = solitaire::Key<1>;

  SuitFlow(const Start& start, const Score& score, Prospects& prospects, Budget& budget)
      : start_(start), score_(score), prospects_(prospects), indexes_(budget), unions_(budget) {}

  Key key(State state) const { return {std::uint64_t{state.growth} << 32 | state.index}; }
  bool won(State state) const { return all_home(unions_[state.index].position.wanted); }
  bool is_complete() const { return true; }
  int score(State state) const { return score_(unions_[state.index].position); }

  template <class Emit>
  void expand(State state, Emit emit) {
    unions_[state.index].queued = false;
    const Position position = unions_[state.index].position;
    if (prospects_.hopeless(position)) return;
    const Openings openings(position);
    for (int row = 0; row < kRows; ++row) {
      const Cards run = position.runs[row];
      if (!run) continue;
      const int rank = lowest_rank(run);
      for (const int card : each(run & of_rank(rank) & position.wanted)) {
        if (!may_lie_in(position, row, card)) continue;
        Position next = position;
        send_up(next, row, card);
        merge(next, emit);
      }
      const bool on_floor = rank == highest_rank(run) && !position.buried[row];
      for (const int target :
           each(openings.ending_in[rank + 1] | (on_floor ? 0 : openings.empty_row))) {
        Position next = position;
        move_run(start_, next, row, rank, target);
        merge(next, emit);
      }
    }
  }

  // Settles the position and adds it to its union, which is emitted if it needs expanding.
  template <class Emit>
  void merge(Position& position, Emit emit) {
    send_safe_cards(position);
    const auto rows = sorted_rows(position, kAllCards);
    for (int row = 0, next = 0; row < kRows; ++row) {
      if (!position.buried[row]) position.runs[row] = rows[next++] & kAllCards;
    }
    const auto [index, is_new] = indexes_.emplace(key_of<2>(position, rows));
    if (is_new) {
      if (unions_.size() == UINT32_MAX) throw Stopped{Stop::memory};
      index = static_cast<std::uint32_t>(unions_.size());
      unions_.push({position, 0, false});
    }
    Union& known = unions_[index];
    Cards gained = is_new;
    for (int row = 0; row < kRows; ++row) {
      gained |= position.runs[row] & ~known.position.runs[row];
      known.position.runs[row] |= position.runs[row];
    }
    if (gained && !std::exchange(known.queued, true)) emit(State{index, ++known.growth});
  }

 private:
  struct Union {
    Position position;
    std::uint32_t growth;
    bool queued;
  };

  // Whether the card's rank leaves a different suit for each other place, if it lies in this row.
  static bool may_lie_in(const Position& position, int row, int card) {
    std::array<Cards, kSuits> suits{};
    int places = 0;
    for (int other = 0; other < kRows; ++other) {
      const Cards here = position.runs[other] & of_rank(card / 4);
      if (here && other != row) suits[places++] = here & ~only(card);
    }
    for (unsigned some = 1; some < 1u << places; ++some) {
      Cards together = 0;
      for (const int place : each(some)) together |= suits[place];
      if (std::popcount(together) < std::popcount(some)) return false;
    }
    return true;
  }

  void send_up(Position& position, int row, int card) const {
    send_home(start_, position, row, card);
    for (Cards& run : position.runs) run &= ~only(card);
  }

  // A safe card is taken from the first place where it might lie. If it really lay in another,
  // the card in the first is uncovered too and could move there, so its suits are added there.
  void send_safe_cards(Position& position) const {
    while (const Cards safe = safe_cards(position.wanted) & position.open_cards()) {
      const int card = lowest(safe);
      int row = 0;
      while (!(position.runs[row] & only(card))) ++row;
      const Cards suits = position.runs[row] & of_rank(card / 4);
      for (Cards& run : position.runs) run |= run & only(card) ? suits : 0;
      send_up(position, row, card);
    }
  }

  const Start& start_;
  const Score& score_;
  Prospects& prospects_;
  Table<solitaire::Key<2>, std::uint32_t> indexes_;
  List<Union> unions_;
};

}  // namespace

Finding<Moves> flow_suits(const Start& start, const Score& score, Prospects& prospects,
                          const Position& root, Budget& budget) {
  SuitFlow flow(start, score, prospects, budget);
  Position position = root;
  SuitFlow::State first{};
  flow.merge(position, [&](SuitFlow::State state) { first = state; });
  return run_for(BestFirst(flow, budget, first)).refutation<Moves>();
}

}  // namespace solitaire::open
