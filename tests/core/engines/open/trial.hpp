// One board with all that its searches need, for testing each search by itself.
#pragma once

#include "engines/open/boards.hpp"
#include "engines/open/exact.hpp"
#include "search/best_first.hpp"

namespace open_tests {

using namespace solitaire::open;

struct Trial {
  explicit Trial(const Layout& layout) : start(layout), score(layout, start), root(layout, start) {
    tidy(start, root);
  }

  std::set<Exact::Key> keys(const std::vector<Position>& positions) const {
    std::set<Exact::Key> all;
    for (const Position& position : positions) all.insert(exact.key(position));
    return all;
  }

  Outcome search(auto game, std::uint64_t nodes) {
    return BestFirst(game, budget, root).run(nodes);
  }

  // Every position of a game, or none if there are more than `most`.
  template <class Game>
  std::vector<Position> all(const Game& game, std::size_t most) const {
    std::set seen{game.key(root)};
    std::vector positions{root};
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (positions.size() > most) return {};
      game.expand(Position(positions[i]), [&](const Position& next) {
        if (seen.insert(game.key(next)).second) positions.push_back(next);
      });
    }
    return positions;
  }

  static inline Heap heap;
  Budget budget{{}, heap};
  Start start;
  Score score;
  Position root;
  Exact exact{start, score};
  Prospects prospects{start, score, budget};
};

inline std::set<Cards> homes(const auto& positions) {
  std::set<Cards> all;
  for (const auto& position : positions) all.insert(position.home);
  return all;
}

}  // namespace open_tests
