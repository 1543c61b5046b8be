#pragma once

#include "sim/loop/browser/ready_tasks.h"
#include "sim/loop/browser/upcoming.h"

namespace loopsim::browser {

/// How late Chrome lets a delayed task run. It sorts them by their latest time, so a precise one can overtake.
inline constexpr Duration timer_leeway = std::chrono::milliseconds(8);

/// Where a trace shows the tasks of that source.
Queue queue_for(TaskSource source);

/// All of a loop's queued tasks, and when each takes its place among the ready ones.
///
/// Chrome readies the delayed tasks that are due whenever it looks, between two tasks. Here that is put off until
/// something else takes a place or could be outranked, so that a search asks only when the answer can change the order.
class TaskQueues {
 public:
  TaskQueues(Clock& clock, Tasks& tasks, bool chooses_freely);

  QueuedId post(QueuedTask task);
  QueuedId post_delayed(QueuedTask task, Moment due, Moment latest);
  /// From another thread or process: it takes its place at that moment, even while a task is running.
  QueuedId post_from_outside(QueuedTask task, Moment arrival);

  // The id of a task that has been taken is harmless.
  void cancel(QueuedId id);
  /// `cancel`, for a task whose callback is still to run, or to be cancelled, in some other way.
  void withdraw(QueuedId id);
  /// The task keeps its age.
  void set_priority(QueuedId id, Priority priority);
  [[nodiscard]] bool is_ready(QueuedId id) const;

  /// Adds an action that posts what is still to be posted from outside. It is called before any task takes its place.
  void gather_with(std::function<void()> gather) { gatherers_.push_back(std::move(gather)); }
  /// `take` posts the next thing that another loop has sent by now, and says whether there was one.
  void take_letters_by(std::function<bool()> take) { take_letter_ = std::move(take); }
  /// Whether no task is ready by then. Where typically one is, the answer is no, and nothing is decided.
  bool is_quiet_until(Moment moment);
  /// Whether no task could be ready by then, on any machine. It decides nothing.
  [[nodiscard]] bool is_surely_quiet_until(Moment moment) const;

  /// Comes between any two tasks, and after a wait.
  /// `would_sleep`: with no task to run, the loop has nothing else to do.
  void look(bool would_sleep);
  /// Takes the task that goes next, unless it ranks below `lowest`.
  std::optional<QueuedTask> take_next(Priority lowest);
  /// For when a wait for the next delayed task is over.
  void ready_next_delayed();

  std::optional<Event> next_delayed() { return delayed_.next(); }
  std::optional<Event> next_arrival() { return arriving_.next(); }

 private:
  QueuedId add(QueuedTask task, QueuedTask::Stage stage, Moment due);
  void make_ready(QueuedId id);
  void enter_ready(QueuedId id);
  bool ready_one_delayed();
  void ready_due_tasks();
  void gather();
  void take_letters_that_matter(bool would_sleep);
  bool ready_one_arrival(Moment by);
  bool arrival_can_wait(Moment now, bool would_sleep);
  [[nodiscard]] bool delays_one_above(Priority priority) const;

  Clock& clock_;
  Tasks& tasks_;
  bool chooses_freely_;
  QueuedTasks all_;
  Upcoming delayed_;
  Upcoming arriving_;
  ReadyTasks ready_;
  std::vector<std::function<void()>> gatherers_;
  std::function<bool()> take_letter_;
  std::array<std::size_t, priority_count> delayed_counts_{};
  Moment last_look_;
  bool has_readied_since_look_ = true;
  std::uint64_t posted_ = 0;
  std::uint64_t readied_ = 0;
};

}  // namespace loopsim::browser
