// Tells which positions are lost already in the outline game, and remembers the answers.
// One that a limit has interrupted holds half a search, and must not be asked again.
#pragma once

#include "engines/open/outline.hpp"
#include "engines/open/score.hpp"
#include "search/finding.hpp"
#include "search/table.hpp"

namespace solitaire::open {

class Prospects {
 public:
  Prospects(const Start& start, const Score& score, Budget& budget)
      : start_(start),
        score_(score),
        budget_(budget),
        hopeful_(budget),
        stack_(budget),
        undecided_(budget) {}

  // The position must be tidy.
  bool hopeless(const Position& position) {
    const bool* hopeful = hopeful_.find({position.progress, position.floors});
    return !(hopeful ? *hopeful : search(Outline(start_, position)));
  }

  bool hopeless(const Outline& outline) {
    const bool* hopeful = hopeful_.find(outline.key());
    return !(hopeful ? *hopeful : search(outline));
  }

  // Refuted or inconclusive.
  Finding<Placings> judge(const Position& position) {
    return conclude(Answer{hopeless(position)}).refutation<Placings>();
  }

 private:
  // A finished search of the outline game, as `conclude` takes one.
  struct Answer {
    using Win = bool;
    bool hopeless;
    Outcome outcome() const { return hopeless ? Outcome::exhausted : Outcome::won; }
    bool is_complete() const { return true; }
    bool win() const { return true; }
  };

  struct Entry {
    Outline outline;
    int score;
    bool irreversible;  // The move that led here.
    bool entered;
    std::size_t undecided_before;
  };

  bool search(const Outline& root);
  bool enter(Entry& entry);

  const Start& start_;
  const Score& score_;
  Budget& budget_;
  Table<Key<2>, bool> hopeful_;
  List<Entry> stack_;
  List<Key<2>> undecided_;
};

}  // namespace solitaire::open
