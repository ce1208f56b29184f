#include "beetle/writer.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "referee.hpp"

namespace solitaire::beetle {
namespace {

class Writer {
 public:
  explicit Writer(const Layout& layout) : layout_(layout) {}

  void write(Step step) {
    const Card card = card_at(step.card);
    const EmptyRow rule = layout_.stock_rules->empty_row;
    const bool alone = step.to == Step::To::floor && rule == EmptyRow::single && rank_of(card) != kKing;
    if (step.to == Step::To::home || alone) uncover(card);
    int target = kFoundation;
    if (step.to == Step::To::floor && rule == EmptyRow::single) {
      target = empty_row();
    } else if (step.to != Step::To::home) {
      target = landing(card);
    }
    make(make_move(card, fetch(card), target));
  }

  std::vector<Move> moves;

 private:
  void make(Move move) {
    if (!is_legal(layout_, move)) throw std::logic_error("castle could not write out a solution");
    play(layout_, move);
    moves.push_back(move);
  }

  template <class Test>
  std::optional<int> find_row(Test test) const {
    for (int row = 0; row < kRows; ++row) {
      if (test(layout_.rows[row])) return row;
    }
    return std::nullopt;
  }

  std::optional<int> row_of(Card card) const {
    return find_row([&](const Pile& row) { return std::ranges::count(row, card) > 0; });
  }

  std::optional<int> parent_row(Card card) const {
    return find_row(
        [&](const Pile& row) { return !row.empty() && builds_on(layout_, card, row.top()); });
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

  int landing(Card card) {
    const auto parent = parent_row(card);
    return parent ? *parent : empty_row();
  }

  void uncover(Card card) {
    const auto row = row_of(card);
    if (!row || layout_.rows[*row].top() == card) return;
    const Card child = std::ranges::find(layout_.rows[*row], card)[1];
    const int target = landing(child);
    make(make_move(child, *row_of(child), target));
  }

  // Where the card is, after drawing it if need be.
  int fetch(Card card) {
    if (const auto row = row_of(card)) return *row;
    if (rank_of(card) <= layout_.foundations[suit_of(card)]) return kFoundation;
    for (int redeals = 0; redeals < 2;) {
      if (!layout_.waste.empty() && layout_.waste.top() == card) break;
      redeals += layout_.stock.empty();
      make(layout_.stock.empty() ? kRedeal : kDraw);
    }
    return kWaste;
  }

  Layout layout_;
};

}  // namespace

std::vector<Move> write_out(const Layout& layout, const std::vector<Step>& steps) {
  Writer writer(layout);
  for (const Step step : steps) writer.write(step);
  return std::move(writer.moves);
}

}  // namespace solitaire::beetle
