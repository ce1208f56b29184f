// What the tests of both families share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <random>
#include <vector>

#include "rules/referee.hpp"
#include "rules/validity.hpp"
#include "solve.hpp"

namespace support {

using namespace solitaire;

// CASTLE_EFFORT=100 tries a hundred times the boards, and 0.1 a tenth.
inline double effort() {
  const char* text = std::getenv("CASTLE_EFFORT");
  return text ? std::max(std::atof(text), 0.01) : 1;
}

inline int scaled(int cases) { return static_cast<int>(std::ceil(cases * effort())); }

// That a test has met enough of some kind of case, which a run at less than full effort may not.
#define CHECK_ENOUGH(...) CHECK(support::effort() < 1 || (__VA_ARGS__))

// The standard's distributions differ between libraries; its engines do not.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

  template <class T>
  const T& pick(const std::vector<T>& items) {
    return items[between(0, static_cast<int>(items.size()) - 1)];
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (int i = static_cast<int>(items.size()) - 1; i > 0; --i) {
      std::swap(items[i], items[between(0, i)]);
    }
  }

 private:
  std::mt19937 engine_;
};

// Shuffled.
inline std::vector<Card> cards_not_home(const Layout& layout, Random& random) {
  std::vector<Card> cards;
  for (Card card = 0; card < kDeck; ++card) {
    if (rank_of(card) >= layout.foundations[suit_of(card)]) cards.push_back(card);
  }
  random.shuffle(cards);
  return cards;
}

// False if there is no move.
inline bool play_at_random(Layout& layout, Random& random) {
  const Moves moves = legal_moves(layout);
  if (!moves.empty()) play(layout, random.pick(moves));
  return !moves.empty();
}

inline Answer answer(const Layout& layout, const Options& options = {}) {
  static Heap heap;
  return solve(layout, options, heap);
}

inline Verdict verdict(const Layout& layout) { return answer(layout).verdict; }

}  // namespace support
