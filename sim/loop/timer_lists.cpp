#include "sim/loop/timer_lists.h"

namespace loopsim {

TimerListId TimerLists::shared_list(Delay delay) const {
  const auto found = by_delay_.find(delay.count());
  return found == by_delay_.end() ? TimerListId{} : found->second;
}

TimerListId TimerLists::open(Delay delay, Millis expiry, bool shared) {
  const TimerListId list = lists_.add({.delay = delay, .shared = shared});
  lists_[list].place = queue_.emplace(TimerList::Rank{expiry, ++serial_}, list).first;
  if (shared) by_delay_.emplace(delay.count(), list);
  return list;
}

void TimerLists::postpone(TimerListId list, Millis expiry) {
  auto node = queue_.extract(lists_[list].place);
  node.key() = {expiry, ++serial_};
  lists_[list].place = queue_.insert(std::move(node)).position;
}

void TimerLists::close(TimerListId list) {
  const TimerList closed = lists_.take(list);
  queue_.erase(closed.place);
  if (closed.shared) by_delay_.erase(closed.delay.count());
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
