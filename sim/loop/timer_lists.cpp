#include "sim/loop/timer_lists.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace loopsim {
namespace {

constexpr std::greater<> by_turn;

// An integer hashes far faster than a double.
std::uint64_t key_of(Delay delay) { return std::bit_cast<std::uint64_t>(delay.count()); }

}  // namespace

TimerListId TimerLists::shared_list(Delay delay) const {
  const auto found = by_delay_.find(key_of(delay));
  return found == by_delay_.end() ? TimerListId{} : found->second;
}

TimerListId TimerLists::open(Delay delay, Moment expiry, bool shared) {
  const TimerListId list = lists_.add({.delay = delay, .shared = shared});
  take_place(list, expiry, draw_serial());
  if (shared) by_delay_.emplace(key_of(delay), list);
  return list;
}

void TimerLists::postpone(TimerListId list, Moment expiry, std::uint64_t serial) {
  take_place(list, expiry, serial);
  drop_stale_places();
}

void TimerLists::close(TimerListId list) {
  const TimerList closed = lists_.take(list);
  if (closed.shared) by_delay_.erase(key_of(closed.delay));
  drop_stale_places();
}

void TimerLists::take_place(TimerListId list, Moment expiry, std::uint64_t serial) {
  lists_[list].expiry = expiry;
  lists_[list].serial = serial;
  decided_ = {};
  queue_.push_back({expiry.at, serial, list});
  std::ranges::push_heap(queue_, by_turn);
}

bool TimerLists::is_stale(const Place& place) const {
  return !has(place.list) || lists_[place.list].serial != place.serial;
}

void TimerLists::drop_stale_places() {
  constexpr std::size_t slack = 64;
  if (queue_.size() > 2 * lists_.size() + slack) {
    std::erase_if(queue_, [this](const Place& place) { return is_stale(place); });
    std::ranges::make_heap(queue_, by_turn);
  }
  for (; !queue_.empty() && is_stale(queue_.front()); queue_.pop_back()) std::ranges::pop_heap(queue_, by_turn);
}

Event TimerLists::expiry_of(TimerListId list) const {
  const TimerId first = lists_[list].first;
  return {lists_[list].expiry, first ? timers[first].task.tag : TaskTag{.kind = TaskKind::timer}};
}

std::vector<TimerListId> TimerLists::by_serial() const {
  std::vector<TimerListId> lists;
  for (const Place& place : queue_) {
    if (!is_stale(place)) lists.push_back(place.list);
  }
  std::ranges::sort(lists, {}, [this](TimerListId list) { return lists_[list].serial; });
  return lists;
}

TimerListId TimerLists::decide_earliest() {
  if (has(decided_)) return decided_;
  const std::vector<TimerListId> lists = by_serial();
  std::vector<Event> expiries;
  expiries.reserve(lists.size());
  for (const TimerListId list : lists) expiries.push_back(expiry_of(list));
  return decided_ = lists[timeline_.first_of(expiries)];
}

bool TimerLists::would_stay_earliest(TimerListId list, const Event& expiry) const {
  std::vector<Event> expiries;
  for (const TimerListId other : by_serial()) {
    if (other != list) expiries.push_back(expiry_of(other));
  }
  expiries.push_back(expiry);
  return timeline_.first_of(expiries) == expiries.size() - 1;
}

void TimerLists::append(TimerListId list, TimerId timer) {
  unlink(timer);
  TimerList& into = lists_[list];
  timers[timer].list = list;
  timers[timer].previous = into.last;
  (into.last ? timers[into.last].next : into.first) = timer;
  into.last = timer;
}

void TimerLists::unlink(TimerId timer) {
  Timer& leaving = timers[timer];
  if (!leaving.list) return;
  TimerList& from = lists_[leaving.list];
  (leaving.previous ? timers[leaving.previous].next : from.first) = leaving.next;
  (leaving.next ? timers[leaving.next].previous : from.last) = leaving.previous;
  leaving.list = {};
  leaving.previous = leaving.next = {};
}

}  // namespace loopsim
