#pragma once

#include <vector>

#include "sim/core/contenders.h"
#include "sim/core/slab.h"
#include "sim/loop/node/callbacks.h"
#include "sim/loop/node/expiry_queue.h"
#include "sim/loop/node/lists_by_delay.h"
#include "sim/loop/node/loop_time.h"

namespace loopsim {

struct Timer;
using TimerSlab = Slab<Timer, Contiguous>;
using TimerId = TimerSlab::Handle;
using TimerListId = ListSlab::Handle;

/// What a TimerKeeper knows a timer by.
using TimerKey = std::int32_t;
inline constexpr TimerKey no_key = -1;

// With many timers, the time goes on fetching them from memory. So one fits a cache line, and links are bare indexes.
struct Timer {
  TaskId task = TaskId::none;
  Delay delay{};
  Instant started{};              ///< The loop knows only the whole milliseconds of this.
  const char* address = nullptr;  ///< See TimerOptions.
  TimerKey key = no_key;
  std::uint32_t start_point = 0;
  ListSlab::Index list = ListSlab::nowhere;
  TimerSlab::Index previous = TimerSlab::nowhere;
  TimerSlab::Index next = TimerSlab::nowhere;
  bool repeats = false;
  bool ref = true;

  [[nodiscard]] TaskTag tag() const { return {task, TaskKind::timer}; }
  [[nodiscard]] Moment start() const { return {whole_ms(started), start_point}; }
  [[nodiscard]] bool is_listed() const { return list != ListSlab::nowhere; }
};

struct TimerList {
  Delay delay{};
  Moment expiry;
  std::uint64_t serial = 0;  ///< When it was given that expiry.
  TimerSlab::Index first = TimerSlab::nowhere;
  bool shared = true;  ///< New timers of this delay join it.
};

/// Timers in first-in, first-out lists, and the lists in order of expiry. It holds no rule on when either runs.
class TimerLists {
 public:
  explicit TimerLists(const Timeline& timeline) : timeline_(timeline) {}

  TimerSlab timers;

  [[nodiscard]] const TimerList& operator[](TimerListId list) const { return lists_[list]; }
  [[nodiscard]] bool has(TimerListId list) const { return lists_.has(list); }

  // Each of these gives an unset id if there is none.
  TimerListId earliest();
  [[nodiscard]] TimerListId shared_list(auto delay) const { return lists_.handle_of(by_delay_.find(delay)); }
  [[nodiscard]] TimerListId list_of(const Timer& timer) const { return lists_.handle_of(timer.list); }
  [[nodiscard]] TimerId first_in(TimerListId list) const {
    return has(list) ? timers.handle_of(lists_[list].first) : TimerId{};
  }

  [[nodiscard]] Event expiry_of(TimerListId list) const;
  /// Decides whether the list would still be the earliest if it were postponed.
  [[nodiscard, gnu::noinline]] bool would_stay_earliest(TimerListId list, const Event& expiry);

  TimerListId open(Delay delay, Moment expiry, bool shared = true);
  /// A serial can be drawn ahead, to keep the place among ties that the list would have had then.
  std::uint64_t draw_serial() { return ++serial_; }
  void postpone(TimerListId list, Moment expiry, std::uint64_t serial);
  void postpone(TimerListId list, Moment expiry) { postpone(list, expiry, draw_serial()); }
  void close(TimerListId list);

  /// Takes the timer out of any list that it is in first.
  void append(TimerListId list, TimerId timer) { append(list.index(), timer); }
  /// `append` to the `shared_list`. Says whether there is one.
  bool join(auto delay, TimerId timer) {
    const ListSlab::Index list = by_delay_.find(delay);
    if (list != ListSlab::nowhere) append(list, timer);
    return list != ListSlab::nowhere;
  }
  void unlink(TimerId timer);

  /// Has the processor fetch what the timer is likely to need, if there is one.
  void fetch_surroundings(TimerId timer) const;
  /// In a crowd of lists, some of the timers that are about to be due, or were.
  std::vector<TimerKey> upcoming;

 private:
  /// Lists are served by expiry; the one that has had its expiry for longer wins a tie.
  using Place = ExpiryQueue<TimerListId>::Place;

  void take_place(TimerListId list, Moment expiry, std::uint64_t serial);
  [[nodiscard]] bool is_stale(const Place& place) const;
  void leave_place(TimerListId list);
  [[gnu::noinline]] void fetch_upcoming();
  [[nodiscard]] std::vector<TimerListId> by_serial(std::vector<TimerListId> lists) const;
  [[gnu::noinline]] TimerListId decide_earliest();
  void append(ListSlab::Index list, TimerId timer);
  void finish_append();

  const Timeline& timeline_;
  TimerListId decided_;  // The earliest, while no list has moved since the timeline was asked.
  ListSlab lists_;
  std::vector<TimerSlab::Index> last_in_;  // By list, and apart from it, since this is all that a new timer needs.
  // A list that is closed or postponed leaves its old place behind, unless that is at the front.
  ExpiryQueue<TimerListId> queue_;
  Contenders<TimerListId> contenders_{timeline_};
  ListsByDelay by_delay_;
  std::uint64_t serial_ = 0;
  // The last timer to be appended, if the one before it is still being fetched from memory to be told so.
  TimerSlab::Index newcomer_ = TimerSlab::nowhere;
};

}  // namespace loopsim
