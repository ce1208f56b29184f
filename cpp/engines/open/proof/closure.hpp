// Goes through the lost outlines that the checker will, to learn how far play can get.
#pragma once

#include "engines/open/outline.hpp"
#include "rules/proof.hpp"

namespace solitaire::open {

class Closure {
 public:
  Closure(const Start& start, Budget& budget)
      : start_(start), budget_(budget), seen_(budget), stack_(budget) {
    lowest_.fill(kDeck);
  }

  // Play may come this far.
  void note(const Outline& outline) {
    homes_ |= outline.home;
    most_home_ = std::max(most_home_, count(outline.home));
    for (int row = 0; row < kMostRows; ++row)
      lowest_[row] = std::min(lowest_[row], outline.heights[row]);
  }

  // Notes all that follows from a lost outline.
  void follow(const Outline& first) {
    for (add(first); !stack_.empty();) {
      budget_.spend();
      const Outline outline = stack_.back();
      stack_.pop();
      note(outline);
      outline.expand(start_, [&](const Outline& next) { add(next); });
    }
  }

  std::uint64_t moves() const { return moves_; }

  Reach reach(const Layout& layout) const {
    Reach reach{foundations_of(start_.kin, homes_), most_home_};
    for (int row = 0; row < layout.rules.rows; ++row) {
      for (int at = 0; at + 1 < lowest_[row]; ++at) reach.buried |= only(layout.rows[row][at]);
    }
    return reach;
  }

 private:
  void add(const Outline& outline) {
    ++moves_;
    if (seen_.insert(outline.key())) stack_.push(outline);
  }

  const Start& start_;
  Budget& budget_;
  Table<Key<2>> seen_;
  List<Outline> stack_;
  Cards homes_ = 0;
  int most_home_ = 0;
  Heights lowest_;
  std::uint64_t moves_ = 0;
};

}  // namespace solitaire::open
