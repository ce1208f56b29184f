// What a search found out.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

namespace solitaire {

// Where a search stands. A paused one can be run again, so a plan can give several of them turns.
enum class Outcome { won, exhausted, paused };

template <class Win>
class Finding;

template <class Search>
Finding<typename Search::Win> conclude(const Search& search);

// Won, refuted or inconclusive. Anyone may claim a win, since it is replayed in the end. Only
// `conclude` can make a refutation, and only from a complete search that has run out of states.
template <class Win>
class [[nodiscard]] Finding {
 public:
  static Finding inconclusive() { return {}; }
  static Finding won_by(Win win) {
    Finding finding;
    finding.win_ = std::move(win);
    return finding;
  }

  bool won() const { return win_.has_value(); }
  bool refuted() const { return refuted_; }
  bool conclusive() const { return won() || refuted(); }

  Win& win() { return win_.value(); }
  const Win& win() const { return win_.value(); }

  // The same finding with its win in another form. `write` gives none for a win that does not
  // count, such as that of a relaxed game, and then the finding is inconclusive.
  template <class Write>
  auto written(Write write) const {
    Finding<typename std::invoke_result_t<Write, const Win&>::value_type> finding;
    finding.refuted_ = refuted_;
    if (win_) finding.win_ = write(*win_);
    return finding;
  }

  // For a relaxed game, whose wins say nothing.
  template <class Other>
  Finding<Other> refutation() const {
    return written([](const Win&) { return std::optional<Other>(); });
  }

 private:
  template <class>
  friend class Finding;
  template <class Search>
  friend Finding<typename Search::Win> conclude(const Search&);

  Finding() = default;

  std::optional<Win> win_;
  bool refuted_ = false;
};

// A search is complete if it follows every real game: then, if the board can be won, it wins too.
template <class Search>
Finding<typename Search::Win> conclude(const Search& search) {
  Finding<typename Search::Win> finding;
  if (search.outcome() == Outcome::won) finding.win_ = search.win();
  finding.refuted_ = search.outcome() == Outcome::exhausted && search.is_complete();
  return finding;
}

}  // namespace solitaire
