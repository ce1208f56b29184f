#include "beetle/lineup.hpp"

namespace solitaire::beetle {
namespace {

// Few wins need worry_back, and it multiplies the positions.
StockRules without_worry(StockRules rules) {
  rules.worry_back = false;
  return rules;
}

StockRules with_any_on_floor(StockRules rules) {
  rules.empty_row = EmptyRow::any;
  return rules;
}

// The search by ordering follows the talon exactly here, and settles nearly everything.
std::vector<Entry> for_fixed_draws(const StockRules& rules) {
  std::vector<Entry> entries;
  if (rules.worry_back) entries.push_back({Method::ordering, Proves::wins, without_worry(rules)});
  entries.push_back({Method::ordering, Proves::both, rules, 1'000});
  entries.push_back({Method::careful_moves, Proves::both, rules, 50'000});
  return entries;
}

// Where a redeal regroups the draws it proves most losses, but wins have to come from moves.
std::vector<Entry> for_regrouped_draws(const StockRules& rules) {
  const StockRules onward = without_worry(rules);
  std::vector<Entry> entries{
      {Method::moves, rules.worry_back ? Proves::wins : Proves::both, onward, 0, 1'500},
      {Method::ordering, Proves::both, rules, 200}};
  if (rules.worry_back) entries.push_back({Method::careful_moves, Proves::wins, onward, 1'500});
  entries.push_back({Method::careful_moves, Proves::both, rules, 20'000});
  return entries;
}

// "single" lies between two games that have far fewer positions, and they seldom disagree.
std::vector<Entry> for_open_floor(const StockRules& rules) {
  std::vector<Entry> entries;
  if (rules.empty_row == EmptyRow::single) {
    const StockRules any = with_any_on_floor(rules);
    entries.push_back({Method::moves, Proves::wins, without_worry(any), 0, kToTheEnd, true});
    entries.push_back({Method::moves, Proves::losses, any, 3'000});
  } else if (rules.worry_back) {
    entries.push_back({Method::moves, Proves::wins, without_worry(rules)});
  }
  entries.push_back({Method::moves, Proves::both, rules, 100'000});
  return entries;
}

}  // namespace

std::vector<Entry> lineup(const StockRules& rules) {
  if (rules.empty_row != EmptyRow::king) return for_open_floor(rules);
  return rules.draw > 1 && rules.redeals != 0 ? for_regrouped_draws(rules) : for_fixed_draws(rules);
}

}  // namespace solitaire::beetle
