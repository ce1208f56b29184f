#include <span>

#include "engines/klondike/writing/writing.hpp"
#include "engines/move_writer.hpp"

namespace solitaire::klondike {
namespace {

class Writer : public MoveWriter {
 public:
  Writer(const Layout& board, const Steps& steps) : MoveWriter(board), ahead_(steps) {
    for (; !ahead_.empty(); ahead_ = ahead_.subspan(1)) {
      const Card card = card_at(ahead_[0].card);
      if (ahead_[0].to == To::home) {
        uncover(card);
        move(card, kFoundation);
      } else {
        land(card, ahead_[0].to == To::floor && one_at_a_time());
      }
    }
  }

 private:
  bool one_at_a_time() const { return layout().rules.empty_row == EmptyRow::single; }

  // Of two free parents, the one that stays longer, to spare a slide.
  int parent_row(Card card) const {
    const auto is_parent = [&](const Pile& row) {
      return !row.empty() && builds_on(layout().rules, card, row.top());
    };
    const int one = find_row(is_parent), other = find_row(is_parent, one + 1);
    if (other == kPlaces) return one;
    const int top = index_of(layout().rows[one].top());
    const auto leaves = std::ranges::find_if(
        ahead_, [&](Step step) { return step.card / 2 == top / 2 && step.to != To::parent; });
    return leaves != ahead_.end() && leaves->card == top ? other : one;
  }

  // Under empty_row "any" the search counts a row as empty if its run could join another.
  int emptied_row() {
    for (int row = 0; row < kRows && empty_row() == kPlaces; ++row) {
      const Card card = layout().rows[row][0];
      const int parent = parent_row(card);
      if (parent != kPlaces && !layout().face_down[row]) move(card, parent);
    }
    return empty_row();
  }

  void land(Card card, bool on_floor) {
    const int parent = on_floor ? kPlaces : parent_row(card);
    const int target = parent == kPlaces ? emptied_row() : parent;
    if (parent == kPlaces && one_at_a_time() && rank_of(card) != kKing) uncover(card);
    move(card, target);
  }

  void uncover(Card card) {
    if (const auto cover = cover_of(card)) land(*cover, false);
  }

  std::span<const Step> ahead_;  // This step, and those to come.
};

}  // namespace

Moves write_out(const Layout& layout, const Steps& steps) {
  return std::move(Writer(layout, steps).moves);
}

}  // namespace solitaire::klondike
