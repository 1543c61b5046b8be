#pragma once

#include <map>
#include <string>

namespace loopsim::web {

/// What a page has had to take for granted, for want of layout or of a file. A guess stands only if the page prints the
/// same with every other answer.
struct Guesses {
  /// The question is worded as a refusal. Its first answer is the usual one.
  int answer(const std::string& question, int answers) {
    asked.try_emplace(question, answers);
    return question == doubted ? other_answer : 0;
  }

  std::map<std::string, int> asked;  ///< With the number of answers.
  std::string doubted;
  int other_answer = 0;
};

}  // namespace loopsim::web
