#include "engines/open/suits/boxes.hpp"

namespace solitaire::open {

Boxes::Boxes(const Graph& graph, const Regions& regions, Budget& budget)
    : graph_(graph),
      regions_(regions),
      budget_(budget),
      entries_(budget),
      lists_(budget),
      news_(budget),
      rest_(budget) {}

void Boxes::update() {
  while (lists_.size() < regions_.size()) lists_.push({});
  if (entries_.empty()) {
    exits_known_ = regions_.exit_count();
    add(regions_.groups(0), 0, kNoIndex, kNoIndex);
  }
  for (; exits_known_ < regions_.exit_count(); ++exits_known_) {
    const Index from = regions_.of(graph_.edge(regions_.exit(exits_known_).edge).from);
    for (Index at = lists_[from].live; at != kNoIndex; at = entries_[at].next_live) {
      budget_.spend();
      send(at, exits_known_);
    }
  }
}

bool Boxes::spread(std::uint64_t boxes) {
  for (; boxes > 0; --boxes) {
    if (news_.empty() && rest_.empty()) return false;
    const Index at = (news_.empty() ? rest_ : news_).pop();
    if (!entries_[at].live) continue;
    budget_.spend();
    for (Index exit = regions_.first_exit(entries_[at].region); exit != kNoIndex;
         exit = regions_.exit(exit).next) {
      send(at, exit);
    }
  }
  return true;
}

void Boxes::send(Index entry, Index exit) {
  Box box = entries_[entry].box;
  if (regions_.cross(regions_.exit(exit), box)) add(box, regions_.exit(exit).to, entry, exit);
}

void Boxes::add(Box box, Index region, Index parent, Index exit) {
  Lists& lists = lists_[region];
  const bool is_news = lists.span.span(box);
  for (Index at = is_news ? kNoIndex : lists.live; at != kNoIndex; at = entries_[at].next_live) {
    if (box.inside(entries_[at].box)) return;
  }
  for (bool grew = true; std::exchange(grew, false);) {
    for (Index* link = &lists.live; *link != kNoIndex;) {
      Entry& old = entries_[*link];
      if (const unsigned ranks = box.ranks_outside(old.box); std::has_single_bit(ranks)) {
        grew |= (old.box[lowest(ranks)] & ~box[lowest(ranks)]) != 0;
        box[lowest(ranks)] |= old.box[lowest(ranks)];
      }
      old.live = !old.box.inside(box);
      if (old.live) {
        link = &old.next_live;
      } else {
        *link = old.next_live;
      }
    }
  }
  const Index index = entries_.add({box, region, parent, exit, lists.newest, lists.live, true});
  lists.newest = lists.live = index;
  // The earliest regions go first, so that their boxes have merged before they are sent on.
  const Position& position =
      graph_.position(exit == kNoIndex ? 0 : graph_.edge(regions_.exit(exit).edge).to);
  int depth = 100 + count(position.home);
  for (const int height : position.heights) depth -= height;
  (is_news ? news_ : rest_).push(index, depth);
}

std::optional<Relabelling> Boxes::suits_for(Regions::Door door) const {
  const Edge& edge = graph_.edge(door.edge);
  const Lists& lists = lists_[regions_.of(edge.from)];
  const int rank = rank_of(edge.real);
  if (!(lists.span[rank] & door.allowed)) return std::nullopt;
  for (Index at = lists.live;; at = entries_[at].next_live) {
    Box box = entries_[at].box;
    if (box[rank] &= door.allowed) return box.first().then(regions_.labels(edge.from));
  }
}

std::vector<Box> Boxes::of(Index region) const {
  std::vector<Box> boxes;
  for (Index at = lists_[region].live; at != kNoIndex; at = entries_[at].next_live) {
    boxes.push_back(entries_[at].box);
  }
  return boxes;
}

// Each time through the earliest box that holds the suits, since a later one may have had them
// only from that.
std::vector<Index> Boxes::exits_to(Index node, const Relabelling& suits) const {
  std::vector<Index> edges;
  Box point = Box::just(suits.then(regions_.labels(node).inverse()));
  for (Index at = lists_[regions_.of(node)].newest;;) {
    for (Index old = at; old != kNoIndex; old = entries_[old].older) {
      if (point.inside(entries_[old].box)) at = old;
    }
    const Entry& entry = entries_[at];
    if (entry.parent == kNoIndex) break;
    const Regions::Exit& exit = regions_.exit(entry.exit);
    edges.push_back(exit.edge);
    Box before = point.closed(regions_.groups(entry.region)).then(exit.relabelling.inverse());
    before.keep_within(entries_[at = entry.parent].box);
    point = Box::just(before.first());
  }
  std::ranges::reverse(edges);
  return edges;
}

}  // namespace solitaire::open
