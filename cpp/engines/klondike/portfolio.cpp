#include "engines/klondike/portfolio.hpp"

namespace solitaire::klondike {
namespace {

// Most boards are won by moves before the search by ordering would be done.
constexpr std::uint64_t kHeadStart = 200;

constexpr int kShortestTalon = 6;
constexpr int kTalonGrowth = 3;
// Where a short talon settles nothing it mostly drops out soon, so its long turns cost little.
constexpr int kShortTalonShare = 4;

// Few wins need worry_back, and it multiplies the positions.
Rules without_worry(Rules rules) {
  rules.worry_back = false;
  return rules;
}

Rules with_any_on_floor(Rules rules) {
  rules.empty_row = EmptyRow::any;
  return rules;
}

// A talon that is nearly whole is hardly quicker to search than the real one.
bool is_well_short(const Layout& layout, int talon) {
  return talon + 2 * kTalonGrowth <= layout.stock.size + layout.waste.size;
}

// The search by ordering follows the talon exactly here, and settles nearly everything.
std::vector<Entry> for_counted_draws(const Rules& rules) {
  std::vector<Entry> entries;
  if (rules.worry_back) entries.push_back({Method::ordering, without_worry(rules)});
  entries.push_back({Method::ordering, rules, 1'000});
  entries.push_back({Method::careful_moves, rules, 50'000});
  return entries;
}

// Any card of the talon can be taken at any time, so it is exact to make them all a reserve.
std::vector<Entry> for_open_talon(const Rules& rules) {
  return {{.method = Method::careful_moves, .rules = rules, .twist = {.talon = 0}},
          {Method::ordering, rules, kHeadStart}};
}

// The search by ordering proves most losses, but not those that come of how the draws fall. Many
// of these lie in the talon's first cards, and leaving out the rest spares most positions.
std::vector<Entry> for_regrouped_draws(const Layout& layout) {
  const Rules& rules = layout.rules;
  std::vector<Entry> entries{{Method::careful_moves, rules}, {Method::ordering, rules, kHeadStart}};
  if (is_well_short(layout, kShortestTalon)) {
    entries.push_back({Method::moves, rules, 10'000, kShortTalonShare, {.talon = kShortestTalon}});
  }
  return entries;
}

// "single" lies between two games that have far fewer positions, and they seldom disagree.
std::vector<Entry> for_open_floor(const Rules& rules) {
  std::vector<Entry> entries;
  if (rules.empty_row == EmptyRow::single) {
    const Rules any = with_any_on_floor(rules);
    entries.push_back({Method::moves, without_worry(any), 0, 1, {.singly = true}});
    entries.push_back({Method::moves, any, 3'000, 6});
  } else if (rules.worry_back) {
    entries.push_back({Method::moves, without_worry(rules)});
  }
  entries.push_back({Method::moves, rules, 100'000});
  return entries;
}

}  // namespace

std::vector<Entry> portfolio(const Layout& layout) {
  const Rules& rules = layout.rules;
  if (rules.empty_row != EmptyRow::king) return for_open_floor(rules);
  if (is_talon_open(rules)) return for_open_talon(rules);
  return rules.draw > 1 && rules.redeals != 0 ? for_regrouped_draws(layout)
                                              : for_counted_draws(rules);
}

std::optional<Entry> successor(const Layout& layout, Entry entry) {
  entry.twist.talon += kTalonGrowth;
  return is_well_short(layout, entry.twist.talon) ? std::optional(entry) : std::nullopt;
}

}  // namespace solitaire::klondike
