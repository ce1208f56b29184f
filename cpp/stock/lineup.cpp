#include "stock/lineup.hpp"

namespace solitaire::stock {
namespace {

// Few wins need worry_back, and it multiplies the positions.
Rules without_worry(Rules rules) {
  rules.worry_back = false;
  return rules;
}

Rules with_any_on_floor(Rules rules) {
  rules.empty_row = EmptyRow::any;
  return rules;
}

// The search by ordering follows the talon exactly here, and settles nearly everything.
std::vector<Entry> for_fixed_draws(const Rules& rules) {
  std::vector<Entry> entries;
  if (rules.worry_back) entries.push_back({Method::ordering, without_worry(rules)});
  entries.push_back({Method::ordering, rules, 1'000});
  entries.push_back({Method::careful_moves, rules, 50'000});
  return entries;
}

// Where a redeal regroups the draws it proves most losses, but wins have to come from moves.
std::vector<Entry> for_regrouped_draws(const Rules& rules) {
  const Rules onward = without_worry(rules);
  std::vector<Entry> entries{{Method::moves, onward, 0, 1'500}, {Method::ordering, rules, 200}};
  if (rules.worry_back) entries.push_back({Method::careful_moves, onward, 1'500});
  entries.push_back({Method::careful_moves, rules, 20'000});
  return entries;
}

// "single" lies between two games that have far fewer positions, and they seldom disagree.
std::vector<Entry> for_open_floor(const Rules& rules) {
  std::vector<Entry> entries;
  if (rules.empty_row == EmptyRow::single) {
    const Rules any = with_any_on_floor(rules);
    entries.push_back({Method::moves, without_worry(any), 0, kToTheEnd, true});
    entries.push_back({Method::moves, any, 3'000});
  } else if (rules.worry_back) {
    entries.push_back({Method::moves, without_worry(rules)});
  }
  entries.push_back({Method::moves, rules, 100'000});
  return entries;
}

}  // namespace

std::vector<Entry> lineup(const Rules& rules) {
  if (rules.empty_row != EmptyRow::king) return for_open_floor(rules);
  return rules.draw > 1 && rules.redeals != 0 ? for_regrouped_draws(rules) : for_fixed_draws(rules);
}

}  // namespace solitaire::stock
