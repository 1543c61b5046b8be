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

TimerListId TimerLists::open(Delay delay, Millis expiry, bool shared) {
  const TimerListId list = lists_.add({.delay = delay, .shared = shared});
  take_place(list, expiry);
  if (shared) by_delay_.emplace(key_of(delay), list);
  return list;
}

void TimerLists::postpone(TimerListId list, Millis expiry) {
  take_place(list, expiry);
  drop_stale_places();
}

void TimerLists::close(TimerListId list) {
  const TimerList closed = lists_.take(list);
  if (closed.shared) by_delay_.erase(key_of(closed.delay));
  drop_stale_places();
}

void TimerLists::take_place(TimerListId list, Millis expiry) {
  lists_[list].expiry = expiry;
  lists_[list].serial = ++serial_;
  queue_.push_back({expiry, serial_, list});
  std::ranges::push_heap(queue_, by_turn);
}

void TimerLists::drop_stale_places() {
  const auto is_stale = [this](const Place& place) {
    return !has(place.list) || lists_[place.list].serial != place.serial;
  };
  constexpr std::size_t slack = 64;
  if (queue_.size() > 2 * lists_.size() + slack) {
    std::erase_if(queue_, is_stale);
    std::ranges::make_heap(queue_, by_turn);
  }
  for (; !queue_.empty() && is_stale(queue_.front()); queue_.pop_back()) std::ranges::pop_heap(queue_, by_turn);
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
