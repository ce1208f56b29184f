// Groups the arrangements among which play can go to and fro.
#pragma once

#include "engines/open/suits/box.hpp"
#include "engines/open/suits/graph.hpp"

namespace solitaire::open {

// A step that keeps the progress can be undone. A region is the arrangements that such steps join,
// all told in the labels of its first one. Whatever suits are reached at one of them are reached
// at all, and so is whatever a round trip makes of those suits. The round trips that change only
// one rank form a group for that rank. Every other edge is an exit, though it may lead back in.
class Regions {
 public:
  struct Exit {
    Index edge;
    Index to;
    Index next;  // Of the same region.
    Relabelling relabelling;
  };

  // `allowed` is what the edge needs of its card's rank, in the labels of its region.
  struct Door {
    Index edge;
    Permutations::Set allowed;
  };

  Regions(const Graph& graph, Budget& budget);

  // Takes in the arrangements that were reached since the last call. All must have been expanded.
  void update();

  Index size() const { return static_cast<Index>(regions_.size()); }
  Index of(Index node) const { return members_[node].region; }  // kNoIndex if not yet in one.
  const Box& groups(Index region) const { return regions_[region].groups; }
  // What round trips can do to each rank, whatever they do to the others.
  Box all_trips(Index region) const;
  // From the labels of its region to those of an arrangement.
  const Relabelling& labels(Index node) const { return members_[node].labels; }

  // An edge's relabelling, from the labels of one region to those of the next or the same.
  Relabelling between(const Edge& edge) const;

  Index exit_count() const { return static_cast<Index>(exits_.size()); }
  Index first_exit(Index region) const { return regions_[region].first_exit; }
  const Exit& exit(Index index) const { return exits_[index]; }

  // The edges from a region to an arrangement that has not been reached.
  const List<Door>& frontier() const { return frontier_; }

  // Takes a box of one region to the next. False if it cannot pass.
  bool cross(const Exit& exit, Box& box) const;

 private:
  struct Member {
    Index region = kNoIndex;
    Relabelling labels;
  };

  struct Region {
    Box groups;
    Index first_exit;
  };

  void gather(Index first, List<Index>& onward);
  Door door(Index edge) const;
  void find_groups(std::vector<std::pair<Index, Relabelling>>& trips);
  void add_exit(Index edge);

  const Graph& graph_;
  Budget& budget_;
  List<Member> members_;
  List<Region> regions_;
  List<Exit> exits_;
  Table<Key<3>> known_exits_;
  List<Door> frontier_;
  List<Index> found_;
};

}  // namespace solitaire::open
