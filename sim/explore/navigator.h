#pragma once

#include <functional>
#include <random>
#include <vector>

#include "sim/core/choices.h"
#include "sim/core/decisions.h"
#include "sim/explore/schedule.h"
#include "sim/explore/sights.h"
#include "sim/explore/time_bounds.h"

namespace loopsim::explore {

/// An answer that a run could have been given in place of the one that it got.
struct Fork {
  Deviation deviation;
  std::uint16_t fingerprint;
  Duration distance;       ///< How far from typical the times would have to be.
  bool moves_end = false;  ///< It has `World::until` cut the run at another point.
};

/// A state that other schedules may come to as well.
struct Junction {
  std::uint64_t state;
  std::size_t forks_before;
};

/// A question on which a run left the usual way.
struct Turn {
  enum class Kind : std::uint8_t {
    race,
    pick,      ///< The runtime is free to pick.
    sight,     ///< The program saw another time.
    overtime,  ///< The run went on past its typical end.
    cut,       ///< The end came, or did not come, before something that shows.
  };

  Event usual;
  Event taken;
  Kind kind;
};

/// Steers one run: along a schedule, and then the usual way or at random.
class Navigator final : public Chooser {
 public:
  struct Options {
    bool finds_forks = false;  ///< Beyond the schedule's end.
    bool merges = true;
    bool moves_end = true;  ///< Otherwise `World::until` cuts the run at its typical point.
    Exaggeration exaggeration;
    std::optional<std::uint64_t> shuffle;
    std::function<void(const Turn&)> on_turn;
  };

  Navigator(Schedule schedule, Options options);
  explicit Navigator(Schedule schedule) : Navigator(std::move(schedule), Options()) {}

  static constexpr std::uint64_t usual_most_effort = 30'000'000;
  /// Past that much work, the rest of the run takes the typical times.
  void limit_effort(std::uint64_t most) { most_effort_ = most; }

  /// The schedule, with the turns that a shuffle has added.
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] bool has_followed_schedule() const { return followed_ == schedule_.deviations.size(); }
  [[nodiscard]] bool is_first_of_search() const {
    return options_.finds_forks && schedule_.is_usual() && !schedule_.is_plain && options_.exaggeration.is_none();
  }
  /// Null unless they are to be watched.
  Decisions* decisions() { return options_.exaggeration.watches_decisions ? &decisions_ : nullptr; }
  std::vector<Fork>& forks() { return forks_; }
  std::vector<Junction>& junctions() { return junctions_; }
  [[nodiscard]] const Sightings& sightings() const { return sights_.sightings(); }
  /// Whether forks were looked for only in the first part of the run.
  [[nodiscard]] bool gave_up() const { return !is_open() || has_searched_enough(); }
  [[nodiscard]] std::uint64_t effort() const { return effort_ + bounds_.effort(); }

  PointId between(Moment start, Duration least, Duration most, Instant at) override;
  PointId within(Moment earliest, Moment latest, Instant at) override;
  PointId later_of(Moment one, Moment other, Instant at) override;
  PointId whole_ms(Moment moment, Instant at) override;
  [[nodiscard]] bool merges() const override { return options_.merges; }
  bool may_precede(Moment one, Moment other) override;
  [[nodiscard]] Instant earliest(Moment moment) const override { return bounds_.earliest(time_of(moment)); }
  [[nodiscard]] Instant latest(Moment moment) const override { return bounds_.latest_stalled(time_of(moment)); }
  void note_state(SearchState state) override;
  [[nodiscard]] bool pins_sights() const override { return sights_.are_pinned(); }
  Instant show(const Sight& sight) override;
  void note_look(Look look) override { sights_.note(look); }
  bool goes_past(Instant end) override;
  bool is_cut(Instant end, Moment now) override;
  std::size_t first_of(std::span<const Event> events, std::size_t typical) override;
  std::size_t any_of(std::span<const Event> events) override;

 private:
  struct Question {
    std::span<const Event> events;
    std::size_t usual;
    Turn::Kind kind;

    [[nodiscard]] bool is_timed() const { return kind == Turn::Kind::race || kind == Turn::Kind::cut; }
    [[nodiscard]] bool is_about_end() const { return kind == Turn::Kind::overtime || kind == Turn::Kind::cut; }
  };

  [[nodiscard]] Time time_of(Moment moment) const { return {moment.point, moment.at - typical_[moment.point]}; }
  [[nodiscard]] bool has_searched_enough() const;
  PointId added(PointId point, Instant at);
  bool put_first(const Question& question, std::size_t option);
  bool is_possible(const Question& question, std::size_t option);
  std::size_t usual_option(std::span<const Event> events, std::size_t typical);
  std::size_t answer(const Question& question);
  std::size_t follow(const Question& question, Deviation deviation);
  std::size_t go_on(const Question& question, std::uint32_t number);
  void note(const Question& question);

  Schedule schedule_;
  Options options_;
  TimeBounds bounds_;
  Sights sights_;
  Decisions decisions_;
  std::vector<Instant> typical_{Instant{}};  // By point.
  std::optional<PointId> first_ms_;          // The whole millisecond in which the run begins.
  std::uint32_t questions_ = 0;
  std::size_t followed_ = 0;
  std::uint32_t fingerprint_ = 0;
  std::vector<Fork> forks_;
  std::vector<Junction> junctions_;
  std::optional<std::uint64_t> stretch_;
  std::size_t turns_before_stretch_ = 0;
  std::mt19937_64 random_;
  std::uint64_t effort_ = 0;
  std::uint64_t effort_on_forks_ = 0;
  std::uint64_t most_effort_ = usual_most_effort;
};

}  // namespace loopsim::explore
