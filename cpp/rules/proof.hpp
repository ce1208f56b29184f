// A proof of loss, as the checker in python/castle/proofs/ takes it.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "rules/cards.hpp"

namespace solitaire {

// How far any play can get, at best. The checker confirms this too.
struct Reach {
  std::array<int, kSuits> foundations{};
  int most_home = 0;
  Cards buried = 0;  // Cards of the rows that can never be uncovered.
};

struct Proof {
  std::string method;  // Names the checker.
  std::string body;    // ASCII, in that checker's format.
  Reach reach;
};

// The checker gives up after so many steps.
inline constexpr std::uint64_t kMostStepsToCheck = 5'000'000;

}  // namespace solitaire
