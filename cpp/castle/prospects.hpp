// Tells which positions are lost already in the outline game, and remembers the answers.
#pragma once

#include "castle/outline.hpp"
#include "castle/score.hpp"
#include "search/table.hpp"

namespace solitaire::castle {

class Prospects {
 public:
  Prospects(const Start& start, const Score& score, Budget& budget)
      : start_(start),
        score_(score),
        budget_(budget),
        hopeful_(budget),
        stack_(budget),
        undecided_(budget) {}

  // The position must be settled.
  bool hopeless(const Position& position) {
    const bool* hopeful = hopeful_.find({position.outline});
    return !(hopeful ? *hopeful : search(Outline(position)));
  }

 private:
  struct Entry {
    Outline outline;
    int score;
    bool irreversible;  // The move that led here.
    bool entered;
    std::size_t undecided_before;
  };

  bool search(const Outline& root);
  bool enter(Entry& entry);
  void finish();

  const Start& start_;
  const Score& score_;
  Budget& budget_;
  Table<Key<1>, bool> hopeful_;
  List<Entry> stack_;
  List<std::uint64_t> undecided_;
};

}  // namespace solitaire::castle
