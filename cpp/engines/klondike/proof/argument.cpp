#include "engines/klondike/proof/argument.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engines/klondike/proof/trial.hpp"

namespace solitaire::klondike {
namespace {

constexpr std::size_t kMostLines = 200'000;  // That the checker reads.
constexpr std::size_t kMostCases = 26;       // It names them by letter.

std::string name(int index) {
  const Card card = card_at(index);
  return {"A23456789TJQK"[rank_of(card)], "CDHS"[suit_of(card)]};
}

std::string words(Cards cards, const char* mark) {
  std::string text;
  for (const int card : each(cards)) text.append(" ").append(name(card)).append(mark);
  return text;
}

auto key(const Wait& wait) {
  return std::tuple(wait.card, wait.up, wait.until.seen, wait.until.home, wait.until.rows);
}

}  // namespace

// The format is in docs/proofs.md. Steps are counted as the checker counts them, or higher.
class Argument::Writer {
 public:
  Writer(const Relaxed& game, const Claim& claim, Budget& budget)
      : game_(game), claim_(claim), budget_(budget) {}

  bool is_too_long() const { return lines_ > kMostLines || steps_ > kMostStepsToCheck; }

  // Each returns the number of its line.
  std::size_t clash_line(const CheckedClash& clash) {
    const auto [known, is_new] = clashes_.emplace(clash, lines_ + 1);
    if (!is_new) return known->second;
    unsigned letter = 'a';
    for (const Wait& wait : waits_for(clash, game_.start)) {
      names_.emplace(key(wait), std::to_string(lines_ + 1) + static_cast<char>(letter++));
      steps_ += 4;
    }
    std::string text = "clash";
    std::uint64_t ways_back = 1;
    for (const int top : each(clash.tops())) {
      text += words(only(top), only(top) == clash.rising ? "!" : "^");
      if (game_.deal.rules.worry_back) ways_back *= rank_of(top) + 2;
    }
    steps_ += ways_back;
    text.append(words(clash.loose, "")).append(words(clash.unseen, "?"));
    if (clash.rows) text.append(" ").append(std::to_string(clash.rows));
    return add(text);
  }

  std::size_t stuck(const std::vector<Wait>& waits, int drawn) {
    const auto [cuts, positions] = Trial(game_, waits, drawn, claim_, budget_).account(reached_);
    steps_ += positions > kMostPositions ? kMostStepsToCheck : positions * (1 + waits.size() / 16);
    std::string text = "stuck";
    for (const Wait& wait : waits) text.append(" ").append(names_.at(key(wait)));
    return add(cuts.empty() ? text : text + " /" + cuts);
  }

  std::size_t cases(const CheckedClash& clash, const std::vector<std::size_t>& premises) {
    std::string text = "cases " + std::to_string(clash_line(clash));
    for (const std::size_t line : premises) text.append(" ").append(std::to_string(line));
    steps_ += premises.size() > kMostCases ? kMostStepsToCheck : premises.size();
    return add(text);
  }

  CostedProof finish() {
    return {{"waits", std::move(body_), reached_.reach(game_.deal.talon_cards)}, steps_};
  }

 private:
  std::size_t add(const std::string& line) {
    body_.append(lines_ ? "\n" : "").append(line);
    ++steps_;
    return ++lines_;
  }

  const Relaxed& game_;
  Claim claim_;
  Budget& budget_;
  Claim reached_ = Claim::none();
  std::map<CheckedClash, std::size_t> clashes_;
  std::map<decltype(key(Wait{})), std::string> names_;
  std::string body_;
  std::size_t lines_ = 0;
  std::uint64_t steps_ = 0;
};

void Argument::add_stuck(std::span<const Wait> waits, int drawn) {
  const auto begin = static_cast<Index>(waits_.size());
  for (const Wait& wait : waits) waits_.push(wait);
  lemmas_.add({{}, drawn, begin, static_cast<Index>(waits_.size())});
}

void Argument::add_cases(const CheckedClash& clash, std::span<const Index> premises) {
  const auto begin = static_cast<Index>(premises_.size());
  for (const Index premise : premises) premises_.push(premise);
  lemmas_.add({clash, 0, begin, static_cast<Index>(premises_.size())});
}

std::optional<CostedProof> Argument::write(const Relaxed& game, const Claim& claim,
                                           Budget& budget) const {
  Writer writer(game, claim, budget);
  const Block<std::size_t> lines(budget, lemmas_.size());  // Where each is written, or 0.
  std::fill_n(&lines[0], lines.size(), 0);
  // A chain of lemmas can be far longer than a line of the search, so this does not recurse.
  for (std::vector<Index> path{static_cast<Index>(lemmas_.size() - 1)}; !path.empty();) {
    const Index index = path.back();
    const Lemma& lemma = lemmas_[index];
    if (lemma.clash.loose) {
      writer.clash_line(lemma.clash);
      std::vector<std::size_t> premises;
      Index at = lemma.begin;
      for (; at < lemma.end && lines[premises_[at]]; ++at) {
        premises.push_back(lines[premises_[at]]);
      }
      if (at < lemma.end) {
        path.push_back(premises_[at]);
        continue;
      }
      lines[index] = writer.cases(lemma.clash, premises);
    } else {
      std::vector<Wait> waits;
      for (Index at = lemma.begin; at < lemma.end; ++at) waits.push_back(waits_[at]);
      lines[index] = writer.stuck(waits, lemma.drawn);
    }
    if (writer.is_too_long()) return std::nullopt;
    path.pop_back();
  }
  return writer.finish();
}

}  // namespace solitaire::klondike
