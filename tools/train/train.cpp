// Fits a network of cpp/play/advice/ by self-play, on random deals of its own. The target for a
// choice blends the later estimates with the result, as in TD(lambda). These runs made the present
// weights; other compiler flags give other weights, about as good.
//
//   sources=$(find cpp -name '*.cpp' ! -name bindings.cpp)
//   c++ -std=c++20 -O3 -Icpp tools/train/train.cpp $sources -o train
//   mkdir weights
//   ./train weights last_pass 400000 0.003 1    # Folder, network, games, learning rate, seed.
//   ./train weights by_groups 250000 0.003 2
//   ./train weights by_ones 30000 0.003 3
//   ./train weights last_pass 1500000 0.0015 4  # A run goes on from the weights in the folder.
//   ./train weights by_groups 300000 0.0012 5
//   ./train weights by_ones 70000 0.0015 6
//   cp weights/* cpp/play/advice/weights/
//
// Then check `chance` with `python bench/advice.py --first 5000001`, adjust `calibrated` in
// cpp/play/advise.cpp, and update the advice that tests/play/test_advice.py pins.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <memory>
#include <string>

#include "games.hpp"
#include "learner.hpp"
#include "play/advice/packing.hpp"
#include "play/advice/player.hpp"

namespace solitaire::players {
namespace {

constexpr std::array<std::string_view, kRegimes> kNames{"last_pass", "by_ones", "by_groups"};
constexpr float kLambda = 0.6f;  // How much of a target comes from later than the next turn.
constexpr float kHopeless = 0.001f;

class SelfPlay {
 public:
  SelfPlay(Networks& networks, Regime regime, std::uint64_t seed)
      : regime_(regime),
        learner_(networks[static_cast<int>(regime)]),
        player_(networks, budget_),
        random_(seed) {}

  // Plays one game and learns from it. Returns how it ended.
  float play(float rate) {
    const auto [layout, unseen] = deal_at_random(pick_rules(regime_, random_), random_);
    const Deal deal(layout, layout.rules);
    float later = play_turns(deal, first_sight(deal, layout, unseen));
    const float end = later;
    for (auto turn = turns_.rbegin(); turn != turns_.rend(); ++turn) {
      turn->example.chance = later;
      if (turn->is_taught) learner_.teach(turn->example, rate, random_);
      later = turn->is_best ? kLambda * later + (1 - kLambda) * turn->best : turn->best;
      if (turn->has_forgotten) break;  // What came before would learn of a worse player.
    }
    return end;
  }

 private:
  struct Turn {
    Example example;
    float best;
    bool is_best, is_taught, has_forgotten;
  };

  float play_turns(const Deal& deal, Sight sight) {
    turns_.clear();
    const bool gives_up = random_.below(10);
    const int forgets = sight.at.talon.redeals && !random_.below(16) ? 8 + random_.below(32) : -1;
    for (int at = 0;; ++at) {
      if (at == forgets) forget_the_stock(deal, sight);
      if (const auto won = player_.ending(deal, sight)) return *won;
      const auto pick = player_.pick(deal, sight);
      if (!pick) return 0;
      Choice choice = pick->choice;
      const bool explores = !random_.below(20);
      if (explores) {
        const auto& choices = player_.choices(deal, sight);
        choice = choices[random_.below(static_cast<int>(choices.size()))];
      }
      Turn& turn = turns_.emplace_back();
      gather_clues(deal, sight, choice, turn.example.clues);
      const bool is_ours = turn.example.clues.regime == regime_;
      if (!is_ours || (gives_up && at && pick->chance < kHopeless)) {
        turns_.pop_back();
        return pick->chance;
      }
      // Looking through the stock takes many turns, and teaches little.
      const bool is_looking = !choice.action && sight.at.talon.redeals == klondike::kEndless;
      turn.best = pick->chance;
      turn.is_best = !explores;
      turn.is_taught = !is_looking || !random_.below(3);
      turn.has_forgotten = at == forgets;
      make(deal, sight, choice);
    }
  }

  Regime regime_;
  Heap heap_;
  Budget budget_{{}, heap_};
  Learner learner_;
  Player player_;
  Random random_;
  std::vector<Turn> turns_;
};

std::string packed(const Row& row) {
  const float most = std::max(std::ranges::max(row), -std::ranges::min(row));
  int scale = 0;
  while (scale < 63 && unit_of(scale) * 31.5f <= most) ++scale;
  std::string text(1, kLetters[scale]);
  for (const float weight : row)
    text += kLetters[kZeroLetter + std::lround(weight / unit_of(scale))];
  return text;
}

void write(const Network& network, const std::string& path) {
  std::ofstream file(path);
  file << "// Written by tools/train/. See packing.hpp.\n";
  for (std::size_t row = 0; row < network.size(); row += 2) {
    file << '"' << packed(network[row]);
    file << (row + 1 < network.size() ? packed(network[row + 1]) : "") << "\"\n";
  }
}

bool read(Network& network, const std::string& path) {
  std::ifstream file(path);
  std::string text;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('"')) text += line.substr(1, line.size() - 2);
  }
  if (text.size() != network.size() * kRowLetters) return false;
  unpack(text, network);
  return true;
}

int train(const std::string& folder, std::string_view name, int games, float rate, int seed) {
  const auto which = std::ranges::find(kNames, name) - kNames.begin();
  if (which == kRegimes || games < 20) return 2;
  const auto path = [&](auto at) { return folder + "/" + std::string(kNames[at]) + ".inc"; };
  const auto networks = std::make_unique<Networks>();
  Random random(seed);
  for (int at = 0; at < kRegimes; ++at) {
    if (!read((*networks)[at], path(at))) randomise((*networks)[at], random);
  }
  const auto self_play = std::make_unique<SelfPlay>(*networks, Regime(which), seed + 1);
  double won = 0;
  for (int game = 1, between = games / 20; game <= games; ++game) {
    won += self_play->play(rate * (1.02f - static_cast<float>(game) / static_cast<float>(games)));
    if (game % between) continue;
    std::printf("%d games, %.2f%% won\n", game, 100 * std::exchange(won, 0) / between);
    std::fflush(stdout);
    write((*networks)[which], path(which));
  }
  return 0;
}

}  // namespace
}  // namespace solitaire::players

int main(int count, char** args) {
  const int status =
      count != 6 ? 2
                 : solitaire::players::train(args[1], args[2], std::atoi(args[3]),
                                             std::strtof(args[4], nullptr), std::atoi(args[5]));
  if (status) std::puts("usage: train FOLDER last_pass|by_ones|by_groups GAMES RATE SEED");
  return status;
}
