#include "engines/klondike/writing/writer.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "rules/referee.hpp"

namespace solitaire::klondike {
namespace {

class Writer {
 public:
  Writer(const Layout& layout, const Steps& steps) : layout_(layout), steps_(steps) {
    moves.reserve(4 * steps.size());
    for (int row = 0; row < kRows; ++row) note_row(row, 0);
    for (; done_ < steps.size(); ++done_) write(card_at(steps[done_].card), steps[done_].to);
  }

  std::vector<Move> moves;

 private:
  void write(Card card, To to) {
    if (to == To::home) {
      uncover(card);
      make(make_move(card, fetch(card), kFoundation));
    } else {
      land(card, to == To::floor && one_at_a_time());
    }
  }

  bool one_at_a_time() const { return layout_.rules.empty_row == EmptyRow::single; }

  void make(Move move) {
    if (!is_legal(layout_, move)) throw std::logic_error("castle could not write out a solution");
    const int size = is_row(move.target) ? layout_.rows[move.target].size : 0;
    play(layout_, move);
    if (is_row(move.target)) note_row(move.target, size);
    if (move.target == kFoundation) row_of_[move.card].reset();
    moves.push_back(move);
  }

  template <class Test>
  std::optional<int> find_row(Test test) const {
    for (int row = 0; row < kRows; ++row) {
      if (test(layout_.rows[row])) return row;
    }
    return std::nullopt;
  }

  void note_row(int row, int from) {
    const Pile& pile = layout_.rows[row];
    for (int i = from; i < pile.size; ++i) row_of_[pile[i]] = row;
  }

  // Of two free parents, the one that stays longer, to spare a slide.
  std::optional<int> parent_row(Card card) const {
    const auto is_parent = [&](const Pile& row) {
      return !row.empty() && builds_on(layout_.rules, card, row.top());
    };
    const auto one = find_row(is_parent);
    if (!one) return one;
    const Card top = layout_.rows[*one].top();
    const auto other =
        find_row([&](const Pile& row) { return is_parent(row) && row.top() != top; });
    if (!other) return one;
    const auto leaves = std::find_if(steps_.begin() + done_, steps_.end(), [&](Step step) {
      return step.card / 2 == index_of(top) / 2 && step.to != To::parent;
    });
    return leaves != steps_.end() && leaves->card == index_of(top) ? other : one;
  }

  // Under empty_row "any" the search counts a row as empty if its run could join another.
  int empty_row() {
    if (const auto row = find_row([](const Pile& pile) { return pile.empty(); })) return *row;
    for (int row = 0; row < kRows; ++row) {
      const Card card = layout_.rows[row][0];
      if (const auto parent = parent_row(card); parent && !layout_.face_down[row]) {
        make(make_move(card, row, *parent));
        return row;
      }
    }
    throw std::logic_error("castle could not write out a solution");
  }

  void land(Card card, bool on_floor) {
    const auto parent = on_floor ? std::nullopt : parent_row(card);
    const int target = parent ? *parent : empty_row();
    if (!parent && one_at_a_time() && rank_of(card) != kKing) uncover(card);
    make(make_move(card, fetch(card), target));
  }

  void uncover(Card card) {
    const auto row = row_of_[card];
    if (row && layout_.rows[*row].top() != card) {
      land(std::ranges::find(layout_.rows[*row], card)[1], false);
    }
  }

  // Where the card is, after drawing it if need be.
  int fetch(Card card) {
    if (const auto row = row_of_[card]) return *row;
    if (rank_of(card) < layout_.foundations[suit_of(card)]) return kFoundation;
    for (int redeals = 0; redeals < 2;) {
      if (!layout_.waste.empty() && layout_.waste.top() == card) break;
      redeals += layout_.stock.empty();
      make(layout_.stock.empty() ? kRedeal : kDraw);
    }
    return kWaste;
  }

  Layout layout_;
  std::array<std::optional<int>, kDeck> row_of_{};
  const Steps& steps_;
  std::size_t done_ = 0;
};

}  // namespace

std::vector<Move> write_out(const Layout& layout, const Steps& steps) {
  return std::move(Writer(layout, steps).moves);
}

}  // namespace solitaire::klondike
