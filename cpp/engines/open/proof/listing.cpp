#include "engines/open/proof/listing.hpp"

namespace solitaire::open {
namespace {

using Ranks = unsigned;  // One bit each.
constexpr std::string_view kRankLetters = "A23456789TJQK";

// The suits of a rank matter in a region if they shut a door there, or stop a box on its way to a
// region where any suits matter, or matter in the next region. Boxes that forget the other ranks
// still lead only into each other.
std::vector<Ranks> ranks_that_matter(const BySuits& search, Budget& budget) {
  const Regions& regions = search.regions();
  const auto rank_needed = [&](Index edge) {
    return 1u << rank_of(search.graph().edge(edge).real);
  };
  std::vector<Ranks> matter(regions.size());
  for (std::size_t i = 0; i < regions.frontier().size(); ++i) {
    const Index edge = regions.frontier()[i].edge;
    matter[regions.of(search.graph().edge(edge).from)] |= rank_needed(edge);
  }
  for (bool grew = true; std::exchange(grew, false);) {
    for (Index region = regions.size(); region-- > 0;) {
      budget.spend();
      const std::vector<Box> boxes = search.boxes().of(region);
      Ranks ranks = matter[region];
      for (Index at = regions.first_exit(region); at != kNoIndex; at = regions.exit(at).next) {
        const Regions::Exit& exit = regions.exit(at);
        ranks |= matter[exit.to];
        if (!matter[exit.to] || ranks & rank_needed(exit.edge)) continue;
        if (!std::ranges::all_of(boxes, [&](Box box) { return regions.cross(exit, box); })) {
          ranks |= rank_needed(exit.edge);
        }
      }
      grew |= std::exchange(matter[region], ranks) != ranks;
    }
  }
  return matter;
}

std::vector<Box> cut_down(const std::vector<Box>& boxes, Ranks ranks) {
  if (!ranks) return {Box::everything()};
  std::vector<Box> kept;
  for (Box box : boxes) {
    for (const int rank : each(~ranks & ((1u << kRanks) - 1))) box[rank] = Box::everything()[rank];
    if (std::ranges::any_of(kept, [&](const Box& old) { return box.inside(old); })) continue;
    std::erase_if(kept, [&](const Box& old) { return old.inside(box); });
    kept.push_back(box);
  }
  return kept;
}

void write_cards(const Kin& kin, Cards cards, std::string& text) {
  for (; cards; cards ^= only(highest(cards))) {
    const Card card = kin.card(highest(cards));
    text += {kRankLetters[rank_of(card)], "CDHS"[suit_of(card)]};
  }
}

void write_position(const Start& start, const Position& position, std::string& text) {
  for (const int size : foundations_of(start.kin, position.home)) {
    text += size ? kRankLetters[size - 1] : '-';
  }
  for (int row = 0; row < start.rules.rows; ++row) {
    text += ' ' + std::to_string(position.heights[row]) + ':';
    write_cards(start.kin, position.runs[row] & ~position.fixed(), text);
  }
  text += " /";
  write_cards(start.kin, position.cells, text);
  text += '\n';
}

void write_seatings(const Kin& kin, const Position& position, const Box& box, Ranks ranks,
                    std::string& text) {
  const Cards loose = position.open & ~position.fixed();
  text += '+';
  for (const int rank : each(ranks)) {
    std::vector<std::string> seatings;
    for (const int way : each(box[rank])) {
      std::string& seating = seatings.emplace_back("----");
      for (const int label : each(loose & of_rank(rank))) {
        const Card real = kin.card(card_of(rank, kPermutations.suits(way)[suit_of(label)]));
        const int place = position.place_of(label);
        seating[suit_of(real)] = place == kCell ? 'c' : static_cast<char>('0' + place);
      }
    }
    std::ranges::sort(seatings);
    seatings.erase(std::unique(seatings.begin(), seatings.end()), seatings.end());
    text += {' ', kRankLetters[rank]};
    for (const std::string& seating : seatings) text += seating;
  }
  text += '\n';
}

}  // namespace

Listing list_boxes(const Start& start, const BySuits& search, Budget& budget) {
  const Graph& graph = search.graph();
  const Regions& regions = search.regions();
  const std::vector<Ranks> matter = ranks_that_matter(search, budget);
  std::vector<std::uint64_t> counts(regions.size());
  Listing listing;
  for (Index node = 0; node < graph.size(); ++node) {
    const Position& position = graph.position(node);
    // The checker sends the safe cards home within a step.
    if (!graph.is_reached(node) || position.safe & position.open) continue;
    const Index region = regions.of(node);
    if (!counts[region]) {
      budget.spend();
      write_position(start, position, listing.text);
      for (const Box& box : cut_down(search.boxes().of(region), matter[region])) {
        const Box here = box.then(regions.labels(node));
        write_seatings(start.kin, position, here, matter[region], listing.text);
        ++counts[region];
      }
    }
    listing.moves += counts[region] * graph.edges_from(node).size();
  }
  return listing;
}

}  // namespace solitaire::open
