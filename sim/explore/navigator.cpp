#include "sim/explore/navigator.h"

#include <algorithm>
#include <numeric>

#include "sim/core/halt.h"

namespace loopsim::explore {
namespace {

constexpr std::uint64_t effort_of_a_point = 100;

}  // namespace

Navigator::Navigator(Schedule schedule, Options options)
    : schedule_(std::move(schedule)),
      options_(std::move(options)),
      bounds_(schedule_.jitter),
      sights_(schedule_.leans, options_.exaggeration),
      random_(options_.shuffle.value_or(0)) {
  decisions_.hints = options_.exaggeration.hints;
  if (schedule_.is_plain) close();
}

bool Navigator::has_searched_enough() const { return effort_on_forks_ > most_effort_; }

PointId Navigator::added(PointId point, Instant at) {
  typical_.push_back(at);
  effort_ += effort_of_a_point;
  // A replay looks for no forks, and must stop at the same place.
  if (effort() - effort_on_forks_ > most_effort_) close();
  return point;
}

PointId Navigator::between(Moment start, Duration least, Duration most, Instant at) {
  return added(bounds_.between(time_of(start), least, most), at);
}

PointId Navigator::within(Moment earliest, Moment latest, Instant at) {
  return added(bounds_.within(time_of(earliest), time_of(latest)), at);
}

PointId Navigator::later_of(Moment one, Moment other, Instant at) {
  return added(bounds_.later_of(time_of(one), time_of(other)), at);
}

PointId Navigator::whole_ms(Moment moment, Instant at) { return added(bounds_.whole_ms(time_of(moment)), at); }

bool Navigator::may_precede(Moment one, Moment other) {
  ++effort_;
  return bounds_.allows(time_of(one), time_of(other));
}

Instant Navigator::show(const Sight& sight) {
  const auto [time, jump] =
      sights_.show(sight, time_of(sight.earliest), time_of(sight.latest), bounds_, schedule_.jitter);
  if (jump && options_.on_turn) options_.on_turn({{{time - *jump}}, {{time}}, Turn::Kind::sight});
  return time;
}

bool Navigator::goes_past(Instant end) {
  const Event either{{end}};
  return options_.moves_end && answer({std::array{either, either}, 0, Turn::Kind::overtime}) == 1;
}

bool Navigator::is_cut(Instant end, Moment now) {
  if (!options_.moves_end) return false;
  // Node's timers count from there too, so one that is due at the very end is never in time.
  if (!first_ms_) first_ms_ = whole_ms({}, {});
  const std::array events{Event{now}, Event{{end, *first_ms_}, {.kind = TaskKind::exit}}};
  return answer({events, usual_option(events, now.at > end ? 1 : 0), Turn::Kind::cut}) == 1;
}

void Navigator::note_state(SearchState state) {
  if (std::exchange(stretch_, state.stretch) != state.stretch) turns_before_stretch_ = followed_;
  if (!options_.finds_forks || !has_followed_schedule()) return;
  std::vector<std::uint64_t> parts{state.stretch, state.hash};
  for (const auto [question, option] : std::span(schedule_.deviations).first(turns_before_stretch_)) {
    parts.push_back(std::uint64_t{question} << 32U | option);
  }
  const std::string_view bytes(reinterpret_cast<const char*>(parts.data()), std::span(parts).size_bytes());
  junctions_.push_back({std::hash<std::string_view>{}(bytes), forks_.size()});
}

bool Navigator::put_first(const Question& question, std::size_t option) {
  if (!question.is_timed()) return true;
  const auto beats = [&](std::size_t rival) {
    const Duration to_win_a_tie(rival < option ? 1 : 0);
    return bounds_.require(time_of(question.events[option].when + to_win_a_tie), time_of(question.events[rival].when));
  };
  // Most options fail against the usual one.
  if (!beats(question.usual)) return false;
  for (std::size_t rival = 0; rival < question.events.size(); ++rival) {
    if (rival != question.usual && !beats(rival)) return false;
  }
  return true;
}

bool Navigator::is_possible(const Question& question, std::size_t option) {
  const TimeBounds::Mark before = bounds_.mark();
  const bool fits = put_first(question, option);
  bounds_.undo(before);
  return fits;
}

// An earlier turn may have ruled out the typical answer. Then the nearest that is left is the usual one.
std::size_t Navigator::usual_option(std::span<const Event> events, std::size_t typical) {
  const auto is_left = [&](std::size_t option) { return is_possible({events, typical, Turn::Kind::race}, option); };
  if (is_left(typical)) return typical;
  std::vector<std::size_t> options(events.size());
  std::ranges::iota(options, 0);
  std::ranges::stable_sort(options, {}, [&](std::size_t option) { return events[option].when.at; });
  return *std::ranges::find_if(options, is_left);
}

std::size_t Navigator::first_of(std::span<const Event> events, std::size_t typical) {
  return answer({events, usual_option(events, typical), Turn::Kind::race});
}

std::size_t Navigator::any_of(std::span<const Event> events) { return answer({events, 0, Turn::Kind::pick}); }

std::size_t Navigator::answer(const Question& question) {
  note(question);
  const std::uint32_t number = questions_++;
  std::size_t option = question.usual;
  if (has_followed_schedule()) {
    option = go_on(question, number);
  } else if (schedule_.deviations[followed_].question == number) {
    option = follow(question, schedule_.deviations[followed_]);
  }
  put_first(question, option);
  if (option != question.usual && options_.on_turn) {
    options_.on_turn({question.events[question.usual], question.events[option], question.kind});
  }
  return option;
}

void Navigator::note(const Question& question) {
  effort_ += question.events.size();
  // FNV-1a, since a token must mean the same in every build.
  constexpr std::uint32_t prime = 16777619;
  for (const Event& event : question.events) {
    fingerprint_ = (fingerprint_ ^ static_cast<std::uint32_t>(event.task.id)) * prime;
    fingerprint_ = (fingerprint_ ^ static_cast<std::uint32_t>(event.task.kind)) * prime + 1;
  }
}

std::size_t Navigator::follow(const Question& question, Deviation deviation) {
  const bool is_last = followed_ + 1 == schedule_.deviations.size();
  const std::uint64_t effort_before = effort();
  if (deviation.option >= question.events.size() || (is_last && fingerprint_ >> 16 != schedule_.fingerprint) ||
      !is_possible(question, deviation.option)) {
    throw Halt::refusal("the schedule does not fit this program");
  }
  effort_on_forks_ += effort() - effort_before;
  ++followed_;
  return deviation.option;
}

std::size_t Navigator::go_on(const Question& question, std::uint32_t number) {
  if ((!options_.finds_forks && !options_.shuffle) || has_searched_enough()) return question.usual;
  if (options_.shuffle && question.is_about_end()) return question.usual;
  const std::uint64_t effort_before = effort();
  const std::size_t known = forks_.size();
  const auto fingerprint = static_cast<std::uint16_t>(fingerprint_ >> 16);
  for (std::uint32_t option = 0; option < question.events.size(); ++option) {
    if (option == question.usual || !is_possible(question, option)) continue;
    const Duration gap = question.events[option].when.at - question.events[question.usual].when.at;
    forks_.push_back({{number, option},
                      fingerprint,
                      question.is_timed() ? std::chrono::abs(gap) : Duration{},
                      question.is_about_end()});
  }
  effort_on_forks_ += effort() - effort_before;
  if (!options_.shuffle || forks_.size() == known) return question.usual;
  const std::size_t drawn = known + random_() % (forks_.size() - known + 1);
  if (drawn == forks_.size()) return question.usual;
  schedule_.deviations.push_back(forks_[drawn].deviation);
  schedule_.fingerprint = fingerprint;
  ++followed_;
  return forks_[drawn].deviation.option;
}

}  // namespace loopsim::explore
