#include "sim/verify/stalls.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <utility>

namespace loopsim::verify {
namespace {

using When = Stall::When;

void locate_call(const Program& program, Stall& stall) {
  const std::string& place = stall.call.place;
  if (program.steps) {
    for (int line = 1; const StepOrigin& step : program.steps->origins) {
      if (place.ends_with(", " + step.name)) stall.lines.push_back(line);
      ++line;
    }
    return;
  }
  const std::size_t colon = place.rfind(':');
  stall.script = place.substr(0, colon);
  std::from_chars(place.data() + colon + 1, place.data() + place.size(), stall.lines.emplace_back());
}

/// The usual winner can be set going later, or the thread can be held until the other is ready.
std::optional<Stall> stall_for(const explore::Race& race, bool is_first_choice) {
  if (race.usual && (is_first_choice || !race.taken)) return Stall{When::before_call, *race.usual};
  if (race.last && (is_first_choice || !race.taken)) return Stall{When::after_callback, *race.last};
  if (race.taken) return Stall{When::after_call, *race.taken};
  return std::nullopt;
}

}  // namespace

std::vector<Stalls> ways_to_shake(const explore::Subject& subject, const explore::Schedule& schedule) {
  const std::vector<explore::Race> races = explore::races_of(subject, schedule);
  std::vector<Stalls> ways;
  // Too short a stall changes nothing, and too long a one changes more than it should.
  for (const double margin_ms : {0.5, 1.5, 0.0, 3.0, 8.0}) {
    for (const bool is_first_choice : {true, false}) {
      Stalls stalls;
      for (const explore::Race& race : races) {
        std::optional<Stall> stall = stall_for(race, is_first_choice);
        if (!stall) continue;
        stall->length = race.gap + from_ms(margin_ms);
        locate_call(subject.program, *stall);
        stalls.push_back(std::move(*stall));
      }
      if (!stalls.empty()) ways.push_back(std::move(stalls));
    }
  }
  return ways;
}

std::string describe(const Stalls& stalls) {
  constexpr std::array whens{"before", "after", "after the callback from"};
  std::vector<std::string> parts;
  for (const Stall& stall : stalls) {
    parts.push_back(fmt::format("{:.3g} ms {} {}{}", to_ms(stall.length), whens.at(std::to_underlying(stall.when)),
                                stall.call.place,
                                stall.call.number > 1 ? fmt::format(" (call {})", stall.call.number) : ""));
  }
  return fmt::format("a stall of {}", fmt::join(parts, ", and of "));
}

}  // namespace loopsim::verify
