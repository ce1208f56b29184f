// All the suits with which play can reach each region.
#pragma once

#include <optional>

#include "engines/open/suits/regions.hpp"
#include "search/queue.hpp"

namespace solitaire::open {

// Each region has a list of boxes, and all that is in them can really be reached. A new box inside
// an old one is dropped. If it lies inside an old one at all ranks but one, it takes on the old
// one's set for that rank, which adds only what the old one held. So nothing is lost or made up.
class Boxes {
 public:
  Boxes(const Graph& graph, const Regions& regions, Budget& budget);

  // Sends the boxes so far through the exits that are new since the last call.
  void update();

  // Sends at most this many boxes on; false if none is left. Those that bring a region something
  // new at some rank go first, and the mere recombinations after them.
  bool spread(std::uint64_t boxes);
  bool has_news() const { return !news_.empty(); }

  // Some suits with which the edge from a region can be taken, in the labels of its start.
  std::optional<Relabelling> suits_for(Regions::Door door) const;

  // Those of a region that are inside no other.
  std::vector<Box> of(Index region) const;

  // The exits, as edges, that lead from the root to these suits at this arrangement.
  std::vector<Index> exits_to(Index node, const Relabelling& suits) const;

 private:
  struct Entry {
    Box box;
    Index region;
    Index parent, exit;
    Index older, next_live;  // In its region.
    bool live;               // Not inside a later one.
  };

  struct Lists {
    Box span;
    Index newest = kNoIndex, live = kNoIndex;
  };

  void send(Index entry, Index exit);
  void add(Box box, Index region, Index parent, Index exit);

  const Graph& graph_;
  const Regions& regions_;
  Budget& budget_;
  List<Entry> entries_;
  List<Lists> lists_;
  Queue news_, rest_;
  Index exits_known_ = 0;
};

}  // namespace solitaire::open
