#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace loopsim::verify {

/// What the model makes of an order.
enum class Standing : std::uint8_t {
  predicted,
  stalled,    ///< It takes a longer stall than the jitter.
  undecided,  ///< The search for it ran out of budget.
  unpredicted,
};

/// An order that was predicted, or seen, or both.
struct Tally {
  std::string out;
  int exit_code = 0;
  Standing standing = Standing::predicted;
  int runs = 0;
  int shaken_runs = 0;
  std::string schedule;  ///< A token, if the model can print it.
  std::string remark;
  std::string diff;  ///< Against the nearest predicted order, unless it is one.
  std::string err;
};

enum class Verdict : std::uint8_t { passed, skipped, undecided, error, failed };

/// One file in one runtime.
struct Result {
  std::string file;
  std::string runtime;
  std::string version;
  Verdict verdict = Verdict::passed;
  std::string reason;  ///< Unless it passed.
  std::vector<Tally> orders;
  std::vector<std::string> notes;
  double seconds = 0;
};

}  // namespace loopsim::verify
