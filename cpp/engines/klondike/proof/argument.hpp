// The lemmas of a proof. Each says that play which obeys some waits stays within the claim.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engines/klondike/proof/checked_clash.hpp"
#include "search/storage.hpp"

namespace solitaire::klondike {

// Lemmas are numbered from 0 as they are added.
class Argument {
 public:
  explicit Argument(Budget& budget) : lemmas_(budget), waits_(budget), premises_(budget) {}

  void add_stuck(std::span<const Wait> waits, int drawn);

  // One premise for each wait of the clash, in the order of `waits_for`.
  void add_cases(const CheckedClash& clash, std::span<const Index> premises);

  // The last lemma, which must rest on no wait, and those that it needs. None if the checker would
  // find that too long.
  std::optional<CostedProof> write(const Relaxed& game, const Claim& claim, Budget& budget) const;

 private:
  class Writer;

  struct Lemma {
    CheckedClash clash;  // Has no loose card if the lemma is that the easy game sticks.
    int drawn;
    Index begin, end;  // In premises_ or waits_.
  };

  List<Lemma> lemmas_;
  List<Wait> waits_;
  List<Index> premises_;
};

}  // namespace solitaire::klondike
