#include "stock/writing/shorten.hpp"

#include <algorithm>
#include <utility>

#include "stock/attempt.hpp"
#include "stock/writing/polish.hpp"
#include "stock/writing/straighten.hpp"
#include "stock/writing/writer.hpp"

namespace solitaire::stock {
namespace {

constexpr std::uint64_t kNodesPerTry = 4000;

}  // namespace

// A win's length lies in its redeals and its builds. So this tries with fewer redeals than the
// win has used, and with a rising price on builds.
void shorten(const Layout& layout, std::vector<Move>& moves, Budget& budget) {
  const auto consider = [&](const Deal& deal, Attempt& attempt) {
    const Outcome outcome = attempt.run(kNodesPerTry);
    if (const Finding<Steps> finding = attempt.finding(); finding.won()) {
      auto found = straighten(layout, write_out(layout, polish(deal, layout, finding.win())));
      if (found.size() < moves.size()) moves = std::move(found);
    }
    return outcome;
  };

  Rules rules = layout.rules;
  for (int redeals = 0; redeals <= std::ranges::count(moves, kRedeal); ++redeals) {
    rules.redeals = redeals;
    const Deal deal(layout, rules);
    if (rules.empty_row == EmptyRow::king &&
        consider(deal, *by_ordering(deal, budget)) == Outcome::exhausted) {
      continue;
    }
    for (const int thrift : {2, 5, 10}) {
      if (consider(deal, *by_moves(deal, budget, {}, thrift)) != Outcome::won) break;
    }
  }
}

}  // namespace solitaire::stock
