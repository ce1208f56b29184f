#include "engines/open/shortest/line.hpp"

#include "engines/open/writing.hpp"

namespace solitaire::open {

int cost_of(const Line& line) {
  int cost = 0;
  for (const PaidMove& paid : line) cost += paid.cost();
  return cost;
}

// The line sends safe cards home sooner than the moves may, and leaves out their other moves.
Line read_line(const Layout& layout, const Start& start, const Moves& win) {
  const auto place = [](int at) { return is_cell(at) ? kCell : at; };
  Line line;
  Position position(layout, start);
  Cards home = position.home;
  send_safe_home(start, position);
  for (const auto [dealt, source, target, copy] : win) {
    const int card = start.kin.number(dealt);
    const PaidMove paid{home, make_move(card, place(source), place(target))};
    if (source == kFoundation || target == kFoundation) home ^= only(card);
    if (target == kFoundation) continue;
    send_home(start, position, paid.home);
    send_safe_home(start, position);
    const Cards tops = start.kin.tops(position.home);
    const Cards movable =
        source == kFoundation ? tops & ~start.kin.safe(position.home ^ only(card)) : ~position.home;
    if (!(movable & only(card))) continue;
    line.push_back({position.home, paid.move});
    pay(start, position, paid.move);
  }
  return line;
}

Moves write_line(const Layout& layout, const Start& start, const Line& line) {
  Scribe scribe{Position(layout, start), {}};
  send_safe_home(start, scribe);
  for (const PaidMove& paid : line) take(start, scribe, paid);
  send_home(start, scribe);
  return write_out(layout, start.kin, scribe.placings);
}

}  // namespace solitaire::open
