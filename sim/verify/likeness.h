#pragma once

#include <set>
#include <string>

#include "sim/explore/search.h"

namespace loopsim::verify {

/// Says whether a real line is a predicted one. Times, dates and random numbers differ from run to run and are no part
/// of an order, so in a line whose numbers the model itself shows to hang on the clock or the seed, any will do.
class Likeness {
 public:
  /// Runs the program once more, on a slower machine with another seed.
  Likeness(const explore::Subject& subject, const explore::Exploration& found);

  [[nodiscard]] bool same_line(std::string_view predicted, std::string_view real) const;
  [[nodiscard]] bool same_text(std::string_view predicted, std::string_view real) const;
  [[nodiscard]] bool is_exact() const { return varying_shapes_.empty(); }

 private:
  std::set<std::string, std::less<>> steady_lines_;
  std::set<std::string> varying_shapes_;
};

}  // namespace loopsim::verify
