#include "sim/check/diff.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "sim/core/text.h"

namespace loopsim::check {
namespace {

/// As `patch` would, but strictly: each hunk must sit exactly where its header says.
std::string patched(std::string_view before, std::string_view diff) {
  const auto old_lines = lines_of(before);
  const auto diff_lines = lines_of(diff);
  std::string after;
  std::size_t next = 0;
  for (std::size_t at = 0; at < diff_lines.size(); ++at) {
    const char mark = diff_lines[at][0];
    std::string_view text = diff_lines[at].substr(1);
    if (at + 1 < diff_lines.size() && diff_lines[at + 1][0] == '\\') text = without_newline(text);
    if (mark == '@') {
      const std::size_t start = std::stoul(std::string(text.substr(3)));
      while (next + 1 < start) after += old_lines.at(next++);
    }
    if (mark == ' ' || mark == '-') REQUIRE(old_lines.at(next++) == text);
    if (mark == ' ' || mark == '+') after += text;
  }
  while (next < old_lines.size()) after += old_lines[next++];
  return after;
}

std::size_t fewest_edits(std::string_view before, std::string_view after) {
  const auto from = lines_of(before);
  const auto to = lines_of(after);
  std::vector common(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (std::size_t j = 0; j < to.size(); ++j) {
      common[i + 1][j + 1] = from[i] == to[j] ? common[i][j] + 1 : std::max(common[i][j + 1], common[i + 1][j]);
    }
  }
  return from.size() + to.size() - 2 * common.back().back();
}

std::size_t edits_in(std::string_view diff) {
  return std::ranges::count_if(lines_of(diff), [](std::string_view line) { return line[0] == '-' || line[0] == '+'; });
}

std::string counting(int from, int to, int step = 1) {
  std::string text;
  for (int number = from; number != to; number += step) text += std::to_string(number) + '\n';
  return text;
}

TEST_CASE("a diff has the usual hunks") {
  CHECK(unified_diff("a\n", "a\n").empty());
  CHECK(unified_diff("", "a") == "@@ -0,0 +1,1 @@\n+a\n\\ No newline at end of file\n");
  CHECK(unified_diff(counting(1, 13), "x\n" + counting(2, 12)) ==
        "@@ -1,4 +1,4 @@\n-1\n+x\n 2\n 3\n 4\n@@ -9,4 +9,3 @@\n 9\n 10\n 11\n-12\n");
}

TEST_CASE("a diff applies back, and is as short as can be") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  for (int round = 0; round < 1000; ++round) {
    std::string before;
    std::string after;
    for (auto count = random() % 40; count > 0; --count) {
      const std::string line = std::to_string(random() % 4) + '\n';
      if (random() % (2 + round % 12) != 0) before += line;
      if (random() % (2 + round % 12) != 0) after += line;
    }
    if (random() % 8 == 0) after += "unfinished";
    const std::string diff = unified_diff(before, after);
    REQUIRE(patched(before, diff) == after);
    REQUIRE(edits_in(diff) == fewest_edits(before, after));
  }
}

TEST_CASE("long outputs get a diff too, however much they differ") {
  const std::string before = counting(0, 50'000);
  CHECK(edits_in(unified_diff(before, counting(1, 50'001))) == 2);
  const std::string reversed = counting(60'000, 0, -1);
  CHECK(patched(before, unified_diff(before, reversed)) == reversed);
}

}  // namespace
}  // namespace loopsim::check
