#include "engines/open/writer.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "rules/referee.hpp"

namespace solitaire::open {
namespace {

class Writer {
 public:
  explicit Writer(Layout& layout) : layout_(layout) {
    places_.fill(kFoundation);
    for (std::uint8_t row = 0; row < kMostRows; ++row) {
      for (const Card card : layout.rows[row]) places_[card] = row;
    }
    for (std::uint8_t at = 0; at < kMostCells; ++at) {
      if (const auto card = layout.cells[at]) places_[*card] = kFirstCell + at;
    }
  }

  int place_of(Card card) const { return places_[card]; }

  // These give kPlaces if there is none.
  int free_cell() const {
    for (int cell = 0; cell < layout_.rules.cells; ++cell) {
      if (!layout_.cells[cell]) return kFirstCell + cell;
    }
    return kPlaces;
  }
  int empty_row(int from = 0) const {
    for (int row = from; row < layout_.rules.rows; ++row) {
      if (layout_.rows[row].empty()) return row;
    }
    return kPlaces;
  }

  void write(Card card, int target) {
    if (layout_.rules.runs != Runs::none || !is_row(places_[card])) return make(card, target);
    const Pile row = layout_.rows[places_[card]];
    card_by_card({std::ranges::find(row, card), row.end()}, target);
  }

  Moves moves;

 private:
  void make(Card card, int target) {
    if (target == kPlaces) throw std::logic_error("castle could not write out a solution");
    const int before = is_row(target) ? layout_.rows[target].size : 0;
    play(layout_, moves.emplace_back(make_move(card, places_[card], target)));
    places_[card] = static_cast<std::uint8_t>(target);
    for (int i = before + 1; is_row(target) && i < layout_.rows[target].size; ++i) {
      places_[layout_.rows[target][i]] = static_cast<std::uint8_t>(target);
    }
  }

  void card_by_card(std::span<const Card> run, int target) {
    const auto first_cell = layout_.cells.begin();
    auto room = static_cast<std::size_t>(
        1 + std::count(first_cell, first_cell + layout_.rules.cells, std::nullopt));
    if (run.size() <= room) {
      for (std::size_t i = run.size(); --i > 0;) make(run[i], free_cell());
      for (const Card card : run) make(card, target);
      return;
    }
    // The parked cards move twice, so park as few as the other free places allow.
    int stop = kPlaces;
    for (int row = empty_row(); row != kPlaces; row = empty_row(row + 1)) {
      if (row != target && std::exchange(stop, row) != kPlaces) room *= 2;
    }
    const std::size_t kept = std::min(run.size() - 1, room);
    card_by_card(run.subspan(kept), stop);
    card_by_card(run.first(kept), target);
    card_by_card(run.subspan(kept), target);
  }

  Layout& layout_;
  std::array<std::uint8_t, kDeck> places_;
};

}  // namespace

Moves write_out(Layout layout, const Kin& kin, const Placings& placings) {
  Writer writer(layout);
  writer.moves.reserve(placings.size());
  for (const auto [card, onto] : placings) {
    writer.write(kin.card(card), onto == Placing::kAtHome    ? kFoundation
                                 : onto == Placing::kInCell  ? writer.free_cell()
                                 : onto == Placing::kOnFloor ? writer.empty_row()
                                                             : writer.place_of(kin.card(onto)));
  }
  return std::move(writer.moves);
}

}  // namespace solitaire::open
