#pragma once

#include <optional>
#include <set>
#include <string>

namespace loopsim::web {

/// Another answer than the usual one, which is 0. The question is worded as a refusal.
struct Doubt {
  std::string question;
  int answer = 0;

  auto operator<=>(const Doubt&) const = default;
};

/// What a page has had to take for granted, for want of layout or of a file. A guess stands only if the page prints the
/// same with every other answer.
struct Guesses {
  /// Doubts all that number of answers.
  int answer(const std::string& question, int answers) {
    for (int other = 1; other < answers; ++other) doubts.insert({question, other});
    return question == taken.question ? taken.answer : 0;
  }

  Doubt taken;             ///< In place of a guess.
  std::set<Doubt> doubts;  ///< Those that could make a difference.
};

/// Gives out each doubt once. To take one may raise more about the same question.
class DoubtQueue {
 public:
  explicit DoubtQueue(std::set<Doubt> doubts) : waiting_(std::move(doubts)) {}

  std::optional<Doubt> take() {
    if (waiting_.empty()) return std::nullopt;
    return *taken_.insert(waiting_.extract(waiting_.begin())).position;
  }

  void add(const Doubt& taken, const std::set<Doubt>& raised) {
    for (const Doubt& doubt : raised) {
      if (doubt.question == taken.question && !taken_.contains(doubt)) waiting_.insert(doubt);
    }
  }

  [[nodiscard]] std::size_t in_all() const { return waiting_.size() + taken_.size(); }

 private:
  std::set<Doubt> waiting_;
  std::set<Doubt> taken_;
};

}  // namespace loopsim::web
