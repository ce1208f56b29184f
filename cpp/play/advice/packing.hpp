// Weights as text. A row is one letter for its scale, and then one for each weight.
#pragma once

#include <string_view>

#include "play/advice/network.hpp"

namespace solitaire::players {

// Sixty-four letters that need no escape in a string.
inline constexpr std::string_view kLetters =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+-";
inline constexpr int kZeroLetter = 32;
inline constexpr int kRowLetters = 1 + kWidth;

// What one letter is worth in a row of this scale.
constexpr float unit_of(int scale) {
  float unit = 1.0f / 1024;
  while (scale--) unit *= 1.125f;
  return unit;
}

inline void unpack(std::string_view text, Network& network) {
  for (Row& row : network) {
    const float unit = unit_of(static_cast<int>(kLetters.find(text[0])));
    for (int i = 0; i < kWidth; ++i) {
      row[i] =
          unit * static_cast<float>(static_cast<int>(kLetters.find(text[1 + i])) - kZeroLetter);
    }
    text.remove_prefix(kRowLetters);
  }
}

}  // namespace solitaire::players
