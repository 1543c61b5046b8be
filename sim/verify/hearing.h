#pragma once

#include "sim/verify/likeness.h"
#include "sim/verify/real_runtime.h"
#include "sim/verify/verify.h"

namespace loopsim::verify {

/// Holds one scenario in one real runtime against the model.
class Hearing {
 public:
  Hearing(const explore::Subject& subject, const Scenario& scenario, RealRuntime& runtime, const Options& options);

  /// Throws InputError.
  Result run();

 private:
  Observation observe(Stalls stalls);
  bool sample_once();
  [[nodiscard]] Tally* tally_of(const Observation& seen);
  [[nodiscard]] Tally judge(const Observation& seen) const;
  [[nodiscard]] std::string diff_against_nearest(const Observation& seen) const;
  [[nodiscard]] bool has_seen(Standing standing) const;
  void shake();
  void conclude();

  const explore::Subject& subject_;
  const Scenario& scenario_;
  RealRuntime& runtime_;
  const Options& options_;
  explore::Exploration found_;  // Its orders are the first of the result's.
  Likeness likeness_;
  Result result_;
};

}  // namespace loopsim::verify
