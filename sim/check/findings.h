#pragma once

#include <vector>

#include "sim/check/golden.h"
#include "sim/check/result.h"
#include "sim/explore/replay.h"
#include "sim/explore/search.h"

namespace loopsim::check {

/// The orders that one file has under one runtime, to be held against what is expected and what was recorded.
class Findings {
 public:
  /// Under real I/O it makes one run, whatever the coverage.
  Findings(const explore::Subject& subject, Coverage coverage, std::uint64_t max_schedules,
           explore::Invocation invocation, bool needs_figures);

  [[nodiscard]] const explore::Order& usual() const { return found_.orders.front(); }
  [[nodiscard]] Section section() const;

  /// Shows the nearest order that breaks an expectation. A run that was cut off, or a search that was, fails too.
  [[nodiscard]] std::vector<Problem> against(const Expectations& expect) const;
  /// The section's folders are spelled out.
  [[nodiscard]] std::vector<Problem> against(const Section& recorded, std::string_view golden_file) const;

 private:
  [[nodiscard]] bool is_real() const { return subject_.world.io == IoMode::real; }
  [[nodiscard]] std::vector<Problem> faults_of(const explore::Order& order, const Expectations& expect) const;
  [[nodiscard]] std::vector<Problem> against_determinism(bool expected) const;
  [[nodiscard]] Readings readings_of(const explore::Order& order) const;
  [[nodiscard]] std::vector<Problem> in_order(const explore::Order& order, std::vector<Problem> problems) const;

  const explore::Subject& subject_;
  Coverage coverage_;
  explore::Invocation invocation_;
  explore::Exploration found_;
  std::optional<Readings> real_readings_;
};

}  // namespace loopsim::check
