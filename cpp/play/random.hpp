// Random numbers that are the same on every machine (SplitMix64).
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace solitaire::players {

constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scrambled(seed)) {}

  int below(int limit) {
    state_ += 0x9E3779B97F4A7C15;
    return static_cast<int>((scrambled(state_) >> 32) * static_cast<std::uint64_t>(limit) >> 32);
  }

  template <class Items>
  void shuffle(Items& items) {
    for (int left = static_cast<int>(std::size(items)); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace solitaire::players
