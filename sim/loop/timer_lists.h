#pragma once

#include <ankerl/unordered_dense.h>

#include <vector>

#include "sim/core/slab.h"
#include "sim/loop/callbacks.h"
#include "sim/loop/loop_time.h"

namespace loopsim {

/// Milliseconds with a fraction, as a program states them.
using Delay = std::chrono::duration<double, std::milli>;

struct Timer;
struct TimerList;
using TimerId = Slab<Timer>::Handle;
using TimerListId = Slab<TimerList>::Handle;

struct Timer {
  Task task;
  Delay delay{};
  Instant started{};  ///< The loop knows only the whole milliseconds of this.
  TimerListId list;   ///< Unset while the timer is in no list.
  TimerId previous;
  TimerId next;
  PointId start_point = 0;
  bool repeats = false;
  bool ref = true;

  [[nodiscard]] Moment start() const { return {std::chrono::floor<Millis>(started), start_point}; }
};

struct TimerList {
  Delay delay{};
  Moment expiry;
  std::uint64_t serial = 0;  ///< When it was given that expiry.
  TimerId first;
  TimerId last;
  bool shared = true;  ///< New timers of this delay join it.
};

/// Timers in first-in, first-out lists, and the lists in order of expiry. It holds no rule on when either runs.
class TimerLists {
 public:
  explicit TimerLists(const Timeline& timeline) : timeline_(timeline) {}

  Slab<Timer> timers;

  [[nodiscard]] const TimerList& operator[](TimerListId list) const { return lists_[list]; }
  [[nodiscard]] bool has(TimerListId list) const { return lists_.has(list); }

  // Each of these gives an unset id if there is none.
  TimerListId earliest() {
    if (queue_.empty()) return {};
    return timeline_.is_open() ? decide_earliest() : queue_.front().list;
  }
  [[nodiscard]] TimerListId shared_list(Delay delay) const;
  [[nodiscard]] TimerId first_in(TimerListId list) const { return has(list) ? lists_[list].first : TimerId{}; }

  [[nodiscard]] Event expiry_of(TimerListId list) const;
  /// Decides whether the list would still be the earliest if it were postponed.
  [[nodiscard]] bool would_stay_earliest(TimerListId list, const Event& expiry) const;

  TimerListId open(Delay delay, Moment expiry, bool shared = true);
  /// A serial can be drawn ahead, to keep the place among ties that the list would have had then.
  std::uint64_t draw_serial() { return ++serial_; }
  void postpone(TimerListId list, Moment expiry, std::uint64_t serial);
  void postpone(TimerListId list, Moment expiry) { postpone(list, expiry, draw_serial()); }
  void close(TimerListId list);

  /// Takes the timer out of any list that it is in first.
  void append(TimerListId list, TimerId timer);
  void unlink(TimerId timer);

 private:
  /// Lists are served by expiry; the one that has had its expiry for longer wins a tie.
  struct Place {
    Instant expiry;
    std::uint64_t serial;
    TimerListId list;

    bool operator>(const Place& other) const { return std::tie(expiry, serial) > std::tie(other.expiry, other.serial); }
  };

  void take_place(TimerListId list, Moment expiry, std::uint64_t serial);
  [[nodiscard]] bool is_stale(const Place& place) const;
  void drop_stale_places();
  [[nodiscard]] std::vector<TimerListId> by_serial() const;
  TimerListId decide_earliest();

  const Timeline& timeline_;
  TimerListId decided_;  // The earliest, while no list has moved since the timeline was asked.
  Slab<TimerList> lists_;
  // A heap. A list that is closed or postponed leaves its old place behind, though never at the front.
  std::vector<Place> queue_;
  ankerl::unordered_dense::map<std::uint64_t, TimerListId> by_delay_;
  std::uint64_t serial_ = 0;
};

}  // namespace loopsim
