#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/io/files/footprint.h"

namespace loopsim::check {

/// One reason why a file failed. Once check_files() hands it over, all its text is printable().
struct Problem {
  std::string summary;
  std::string diff;          ///< A unified diff, or empty.
  std::string error_output;  ///< The run's stderr, where it may explain the failure.
};

enum class Verdict : std::uint8_t { passed, updated, failed };

struct FileResult {
  std::string file;
  std::vector<Problem> problems;
  std::string new_golden;       ///< Under --update, the golden's text if it changes.
  std::vector<Problem> doubts;  ///< Runs in that golden that ended in an error, which the user may not have meant.
  double seconds = 0;
  Footprint footprint;  ///< What the result rests on, if the options ask for that.
  // What `verify` adds to JUnit.
  std::string runtime;
  std::string remarks;
  std::string why_skipped;

  [[nodiscard]] Verdict verdict() const {
    if (!problems.empty()) return Verdict::failed;
    return new_golden.empty() ? Verdict::passed : Verdict::updated;
  }
};

}  // namespace loopsim::check
