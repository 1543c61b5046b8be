#include "sim/check/compare.h"

#include <fmt/format.h>

#include <string>
#include <unordered_map>

#include "sim/check/diff.h"
#include "sim/core/text.h"

namespace loopsim::check {
namespace {

constexpr std::size_t longest_diff = 200;

std::string diff_against(std::string_view label, std::string_view expected, std::string_view actual) {
  return fmt::format("--- {}\n+++ actual\n{}", label, clipped(unified_diff(expected, actual), longest_diff));
}

void compare_lines(const std::vector<std::string>& lines, std::string actual, std::vector<Problem>& problems) {
  std::string expected;
  for (const std::string& line : lines) expected += line + '\n';
  if (!actual.empty() && !actual.ends_with('\n')) actual += '\n';
  if (actual == expected) return;
  problems.push_back(
      {"stdout differs from expect.stdout", diff_against("expect.stdout", escaped(expected), escaped(actual))});
}

void compare_pairs(const Expectations& expect, std::string_view actual, std::vector<Problem>& problems) {
  std::unordered_map<std::string_view, std::size_t> first_seen;  // From 1; 0 is never.
  for (const auto& [first, second] : expect.before) first_seen[first] = first_seen[second] = 0;
  std::size_t number = 0;
  for (const std::string_view line : lines_of(actual)) {
    ++number;
    const auto wanted = first_seen.find(without_newline(line));
    if (wanted != first_seen.end() && wanted->second == 0) wanted->second = number;
  }
  for (const auto& [first, second] : expect.before) {
    const std::size_t first_at = first_seen[first];
    const std::size_t second_at = first_seen[second];
    if (first_at == 0 || second_at == 0) {
      problems.push_back({fmt::format("expect.before: {:?} is never printed", first_at == 0 ? first : second)});
    } else if (first_at >= second_at) {
      problems.push_back({fmt::format("expect.before: {:?} (line {}) does not come before {:?} (line {})", first,
                                      first_at, second, second_at)});
    }
  }
}

std::string describe_ending(const Order& order) {
  return order.until ? "a stop at the time limit" : fmt::format("exit code {}", order.exit_code);
}

}  // namespace

std::vector<Problem> compare_with_expectations(const Expectations& expect, std::string_view stdout_bytes,
                                               int exit_code) {
  std::vector<Problem> problems;
  if (expect.stdout_lines) compare_lines(*expect.stdout_lines, std::string(stdout_bytes), problems);
  if (!expect.before.empty()) compare_pairs(expect, stdout_bytes, problems);
  if (expect.exit_code && *expect.exit_code != exit_code) {
    problems.push_back({fmt::format("exit code {}, but expect.exit is {}", exit_code, *expect.exit_code)});
  }
  return problems;
}

std::vector<Problem> compare_orders(const Order& recorded, std::string_view label, const Order& actual) {
  std::vector<Problem> problems;
  if (recorded.output != actual.output) {
    problems.push_back({"stdout differs from the golden", diff_against(label, recorded.output, actual.output)});
  }
  if (recorded.exit_code != actual.exit_code || recorded.until != actual.until) {
    problems.push_back({fmt::format("{}, but the golden has {}", describe_ending(actual), describe_ending(recorded))});
  }
  return problems;
}

}  // namespace loopsim::check
