#include <algorithm>
#include <optional>
#include <span>

#include "engines/open/writing.hpp"

namespace solitaire::open {
namespace {

constexpr std::size_t kLongestDetour = 48;

// A board as what each card lies on, so that the order of rows and cells is no part of it. The
// literal referee in its place slows a solve that is polished by about a fifth.
class Seats {
 public:
  Seats(const Layout& layout, const Kin& kin)
      : kin_(&kin), rules_(&layout.rules), free_cells_(rules_->cells), empty_rows_(rules_->rows) {
    under_.fill(Placing::kAtHome);
    over_.fill(kNone);
    for (const Pile& row : layout.rows) {
      for (int under = Placing::kOnFloor; const Card card : row) {
        seat(kin.number(card), under);
        under = kin.number(card);
      }
    }
    for (const auto& cell : layout.cells) {
      if (cell) seat(kin.number(*cell), Placing::kInCell);
    }
  }

  bool operator==(const Seats& other) const { return under_ == other.under_; }
  bool holds(Placing placing) const { return under_[placing.card] == placing.onto; }

  // For a card and a seat that the rules pair.
  bool allows(Placing placing) const {
    const auto [card, onto] = placing;
    if (under_[card] == Placing::kAtHome && !(kin_->tops(home_) & only(card))) return false;
    int length = 1;
    for (int top = card; over_[top] != kNone; top = over_[top], ++length) {
      if (!(kin_->of_card(over_[top] + 4) & only(top))) return false;
    }
    if (onto == Placing::kAtHome) return length == 1 && kin_->wanted(home_) & only(card);
    if (onto == Placing::kInCell) return length == 1 && free_cells_ > 0;
    const bool to_floor = onto == Placing::kOnFloor;
    if (to_floor ? !empty_rows_ : over_[onto] != kNone || under_[onto] > Placing::kOnFloor) {
      return false;
    }
    const int spare_rows = rules_->empty_row == EmptyRow::king ? 0 : empty_rows_ - to_floor;
    return rules_->runs == Runs::any || length <= (free_cells_ + 1) << spare_rows;
  }

  void play(Placing placing) {
    const int from = under_[placing.card];
    if (from < kDeck) over_[from] = kNone;
    empty_rows_ += from == Placing::kOnFloor;
    free_cells_ += from == Placing::kInCell;
    seat(placing.card, placing.onto);
  }

 private:
  static constexpr std::uint8_t kNone = UINT8_MAX;

  void seat(int card, int onto) {
    under_[card] = static_cast<std::uint8_t>(onto);
    if (onto < kDeck) over_[onto] = static_cast<std::uint8_t>(card);
    empty_rows_ -= onto == Placing::kOnFloor;
    free_cells_ -= onto == Placing::kInCell;
    home_ = onto == Placing::kAtHome ? home_ | only(card) : home_ & ~only(card);
  }

  const Kin* kin_;
  const Rules* rules_;
  std::array<std::uint8_t, kDeck> under_, over_;
  Cards home_ = kAllCards;
  int free_cells_, empty_rows_;
};

// Plays the placings, leaving out those that hold already.
bool replay(Seats& seats, Placings& placings) {
  std::size_t kept = 0;
  for (const Placing placing : placings) {
    if (seats.holds(placing)) continue;
    if (!seats.allows(placing)) return false;
    seats.play(placings[kept++] = placing);
  }
  placings.resize(kept);
  return true;
}

// The first and the last of these placings play the same card. Looks for fewer with the same
// effect: the card waits where it is, or goes at once where it ends up.
bool find_shortcut(const Seats& before, std::span<const Placing> detour, Placings& shorter) {
  for (const bool waits : {true, false}) {
    shorter.assign(detour.begin() + waits, detour.end() - !waits);
    if (!waits) shorter.front() = detour.back();
    Seats tried = before;
    if (!replay(tried, shorter)) continue;
    Seats after = before;
    for (const Placing placing : detour) after.play(placing);
    if (tried == after) return true;
  }
  return false;
}

// One pass. A shortcut is written at the end of its detour, so that nothing has to be shifted
// however long the solution is.
Placings sweep(Seats seats, Placings rest, Budget& budget) {
  Placings done, shorter;
  for (std::size_t at = 0; at < rest.size();) {
    if (done.size() % 256 == 255) budget.poll();
    const auto ahead = std::span(rest).subspan(at, std::min(kLongestDetour, rest.size() - at));
    const auto again = std::ranges::find(ahead.subspan(1), ahead.front().card, &Placing::card);
    if (again != ahead.end()) {
      const auto detour = ahead.first(static_cast<std::size_t>(again - ahead.begin()) + 1);
      if (find_shortcut(seats, detour, shorter)) {
        std::ranges::copy_backward(shorter, detour.end());
        at += detour.size() - shorter.size();
        continue;
      }
    }
    seats.play(done.emplace_back(rest[at++]));
  }
  return done;
}

}  // namespace

void polish(const Layout& layout, const Kin& kin, Placings& placings, Budget& budget) {
  const Seats seats(layout, kin);
  for (std::size_t before = SIZE_MAX; placings.size() < before;) {
    before = placings.size();
    placings = sweep(seats, placings, budget);
  }
}

}  // namespace solitaire::open
