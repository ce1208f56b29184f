#include "open/proof/plan.hpp"

#include "open/plan.hpp"
#include "open/proof/closure.hpp"
#include "open/proof/listing.hpp"

namespace solitaire::open {
namespace {

// The checker makes single moves and takes no short cuts, so it needs several for each of ours.
constexpr std::uint64_t kStepsForAnOutlineMove = 2;
constexpr std::uint64_t kStepsForABoxMove = 2;

// Where the arrangements of a lost board border on lost outlines, the checker goes on with those.
void follow_borders(const Start& start, const Graph& graph, Prospects& prospects, Closure& closure,
                    Budget& budget) {
  Table<Key<2>> seen(budget);
  for (Index node = 0; node < graph.size(); ++node) {
    const Position& position = graph.position(node);
    if (!graph.is_reached(node) || position.safe & position.open) continue;
    const Outline outline(start, position);
    if (!seen.insert(outline.key())) continue;
    budget.spend();
    closure.note(outline);
    outline.expand(start, [&](const Outline& next) {
      if (prospects.hopeless(next)) closure.follow(next);
    });
  }
}

}  // namespace

std::optional<Proof> prove(const Layout& layout, Budget& budget) {
  if (!solve(layout, {.verdict_only = true}, budget).refuted()) return std::nullopt;

  const Start start(layout);
  const Score score(layout, start);
  Position root(layout, start);
  tidy(start, root);
  Prospects prospects(start, score, budget);
  Closure closure(start, budget);
  Listing listing;
  if (prospects.hopeless(root)) {
    closure.follow(Outline(start, root));
  } else {
    BySuits search(start, score, prospects, budget, root);
    if (search.run() != Outcome::exhausted) return std::nullopt;
    listing = list_boxes(start, search, budget);
    follow_borders(start, search.graph(), prospects, closure, budget);
  }
  if (kStepsForAnOutlineMove * closure.moves() + kStepsForABoxMove * listing.moves >
      kMostStepsToCheck) {
    return std::nullopt;
  }
  return Proof{"outlines", std::move(listing.text), closure.reach(layout)};
}

}  // namespace solitaire::open
