#include "sim/explore/schedule.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "sim/core/error.h"
#include "sim/core/world.h"

namespace loopsim::explore {
namespace {

bool take(std::string_view& text, char prefix, auto& number, auto... format) {
  if (!text.starts_with(prefix)) return false;
  const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), number, format...);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return error == std::errc{};
}

bool read(std::string_view text, Schedule& schedule) {
  double jitter = 0;
  if (!take(text, 's', schedule.seed) || !take(text, 'j', jitter)) return false;
  if (std::isnan(jitter) || jitter < 0 || jitter > max_jitter_ms) return false;
  schedule.jitter = from_ms(jitter);
  schedule.is_plain = text == "p";
  if (schedule.is_plain) return true;
  for (Lean lean{}; text.starts_with('r'); schedule.leans.push_back(lean)) {
    if (!take(text, 'r', lean.sight)) return false;
    const bool is_early = text.starts_with('e');
    std::uint64_t microseconds = 0;
    if (!take(text, is_early ? 'e' : 'l', microseconds) || static_cast<double>(microseconds) > 1000 * max_stated_ms)
      return false;
    if (!schedule.leans.empty() && lean.sight <= schedule.leans.back().sight) return false;
    lean.shift = std::chrono::microseconds(microseconds) * (is_early ? -1 : 1);
  }
  if (text.empty()) return true;
  do {
    Deviation next{};
    if (!take(text, '-', next.question) || !take(text, '.', next.option)) return false;
    if (!schedule.deviations.empty() && next.question <= schedule.deviations.back().question) return false;
    schedule.deviations.push_back(next);
  } while (text.contains('.'));
  constexpr int hexadecimal = 16;
  return take(text, '-', schedule.fingerprint, hexadecimal) && text.empty();
}

}  // namespace

std::string format_token(const Schedule& schedule) {
  std::string token = fmt::format("s{}j{}", schedule.seed, to_ms(schedule.jitter));
  if (schedule.is_plain) token += 'p';
  for (const auto [sight, shift] : schedule.leans) {
    token += fmt::format("r{}{}{}", sight, shift.count() < 0 ? 'e' : 'l', std::abs(shift.count()));
  }
  for (const auto [question, option] : schedule.deviations) token += fmt::format("-{}.{}", question, option);
  if (!schedule.deviations.empty()) token += fmt::format("-{:04x}", schedule.fingerprint);
  return token;
}

Schedule parse_token(std::string_view token) {
  Schedule schedule;
  if (read(token, schedule)) return schedule;
  throw InputError(fmt::format("--schedule {:?} is not a schedule; copy one whole from `loopsim explore`", token));
}

}  // namespace loopsim::explore
