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
  bool repeats = false;
  bool ref = true;

  [[nodiscard]] Millis start() const { return std::chrono::floor<Millis>(started); }
};

struct TimerList {
  Delay delay{};
  Millis expiry{};
  std::uint64_t serial = 0;  ///< When it was given that expiry.
  TimerId first;
  TimerId last;
  bool shared = true;  ///< New timers of this delay join it.
};

/// Timers in first-in, first-out lists, and the lists in order of expiry. It holds no rule on when either runs.
class TimerLists {
 public:
  Slab<Timer> timers;

  [[nodiscard]] const TimerList& operator[](TimerListId list) const { return lists_[list]; }
  [[nodiscard]] bool has(TimerListId list) const { return lists_.has(list); }

  // Each of these gives an unset id if there is none.
  [[nodiscard]] TimerListId earliest() const { return queue_.empty() ? TimerListId{} : queue_.front().list; }
  [[nodiscard]] TimerListId shared_list(Delay delay) const;
  [[nodiscard]] TimerId first_in(TimerListId list) const { return has(list) ? lists_[list].first : TimerId{}; }

  TimerListId open(Delay delay, Millis expiry, bool shared = true);
  void postpone(TimerListId list, Millis expiry);
  void close(TimerListId list);

  /// Takes the timer out of any list that it is in first.
  void append(TimerListId list, TimerId timer);
  void unlink(TimerId timer);

 private:
  /// Lists are served by expiry; the one that has had its expiry for longer wins a tie.
  struct Place {
    Millis expiry;
    std::uint64_t serial;
    TimerListId list;

    bool operator>(const Place& other) const { return std::tie(expiry, serial) > std::tie(other.expiry, other.serial); }
  };

  void take_place(TimerListId list, Millis expiry);
  void drop_stale_places();

  Slab<TimerList> lists_;
  // A heap. A list that is closed or postponed leaves its old place behind, though never at the front.
  std::vector<Place> queue_;
  ankerl::unordered_dense::map<std::uint64_t, TimerListId> by_delay_;
  std::uint64_t serial_ = 0;
};

}  // namespace loopsim
