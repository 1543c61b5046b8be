#include "sim/verify/likeness.h"

#include <algorithm>

#include "sim/core/text.h"
#include "sim/explore/clock_numbers.h"

namespace loopsim::verify {

using explore::shape_of;

Likeness::Likeness(const explore::Subject& subject, const explore::Exploration& found) {
  if (found.orders.front().out.find_first_of("0123456789") == std::string::npos) return;
  World other = subject.world;
  ++other.seed;
  for (const auto cost : {&Costs::loop_start, &Costs::first_output, &Costs::wake_up, &Costs::first_frame}) {
    other.costs.*cost = other.costs.*cost + Cost::exactly(from_ms(1.37));
  }
  other.costs.million_steps = other.costs.million_steps * 1.5;
  const explore::Trial slower =
      explore::try_plainly({subject.simulator, subject.program, other, subject.profile, subject.last_words});

  std::set<std::string_view> predicted;
  for (const explore::Order& order : found.orders) predicted.insert_range(lines_of(order.out));
  for (const std::string_view line : lines_of(slower.out)) {
    if (predicted.contains(line)) {
      steady_lines_.emplace(line);
    } else {
      varying_shapes_.insert(shape_of(line));
    }
  }
  std::set<std::string> predicted_shapes;
  for (const std::string_view line : predicted) {
    if (!steady_lines_.contains(line)) predicted_shapes.insert(shape_of(line));
  }
  std::erase_if(varying_shapes_, [&](const std::string& shape) { return !predicted_shapes.contains(shape); });
}

bool Likeness::same_line(std::string_view predicted, std::string_view real) const {
  if (predicted == real) return true;
  if (is_exact() || steady_lines_.contains(predicted)) return false;
  const std::string shape = shape_of(predicted);
  return varying_shapes_.contains(shape) && shape == shape_of(real);
}

bool Likeness::same_text(std::string_view predicted, std::string_view real) const {
  if (is_exact()) return predicted == real;
  return std::ranges::equal(lines_of(predicted), lines_of(real), [this](auto... lines) { return same_line(lines...); });
}

}  // namespace loopsim::verify
