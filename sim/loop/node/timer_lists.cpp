#include "sim/loop/node/timer_lists.h"

#include <algorithm>

namespace loopsim {
namespace {

constexpr auto no_timer = TimerSlab::nowhere;
constexpr auto no_list = ListSlab::nowhere;
constexpr std::size_t crowd = 4096;  // Of lists.

}  // namespace

TimerListId TimerLists::open(Delay delay, Moment expiry, bool shared) {
  const TimerListId list = lists_.add({.delay = delay, .shared = shared});
  if (list.index() == last_in_.size()) last_in_.push_back(no_timer);
  last_in_[list.index()] = no_timer;
  take_place(list, expiry, draw_serial());
  if (shared) by_delay_.set(delay, list.index());
  return list;
}

void TimerLists::postpone(TimerListId list, Moment expiry, std::uint64_t serial) {
  leave_place(list);
  take_place(list, expiry, serial);
}

void TimerLists::close(TimerListId list) {
  if (lists_[list].shared) by_delay_.set(lists_[list].delay, no_list);
  leave_place(list);
  lists_.remove(list);
}

void TimerLists::leave_place(TimerListId list) {
  constexpr std::size_t slack = 64;
  contenders_.remove({lists_[list].expiry.at, lists_[list].serial});
  if (!queue_.soon().empty() && queue_.front().item == list) {
    queue_.pop();
  } else if (queue_.size() > 2 * lists_.size() + slack) {
    queue_.erase_if([this](const Place& place) { return is_stale(place); });
  }
}

void TimerLists::take_place(TimerListId list, Moment expiry, std::uint64_t serial) {
  lists_[list].expiry = expiry;
  lists_[list].serial = serial;
  decided_ = {};
  contenders_.add(expiry, serial, list);
  queue_.push({expiry.at, serial, list});
}

bool TimerLists::is_stale(const Place& place) const {
  return !has(place.item) || lists_[place.item].serial != place.serial;
}

TimerListId TimerLists::earliest() {
  if (lists_.empty()) return {};
  if (timeline_.is_open()) return decide_earliest();
  if (lists_.size() >= crowd && queue_.soon().empty()) fetch_upcoming();
  while (is_stale(queue_.front())) queue_.pop();
  return queue_.front().item;
}

// Timers fall due in another order than they lie in memory. Fetched together, many take as long as one.
void TimerLists::fetch_upcoming() {
  constexpr std::size_t batch = 16;
  queue_.look_ahead(batch);
  for (const Place& place : queue_.soon()) {
    __builtin_prefetch(&lists_[place.item]);
    __builtin_prefetch(&lists_[place.item].shared);
  }
  upcoming.clear();
  for (const Place& place : queue_.soon()) {
    if (is_stale(place) || lists_[place.item].first == no_timer) continue;
    const Timer& timer = timers[lists_[place.item].first];
    if (timer.next != no_timer) __builtin_prefetch(&timers[timer.next]);
    if (timer.key != no_key) upcoming.push_back(timer.key);
  }
}

// A callback and what it uses were mostly made just before or after their timer. In a crowd, they have moved since.
void TimerLists::fetch_surroundings(TimerId timer) const {
  constexpr std::ptrdiff_t line = 64;
  constexpr std::ptrdiff_t reach = 5 * line;
  if (!timer || lists_.size() >= crowd) return;
  // Without a branch, which could go either way.
  __builtin_prefetch(&timers[timers[timer].next == no_timer ? timer.index() : timers[timer].next]);
  const char* address = timers[timer].address;
  if (address == nullptr) return;
#pragma GCC unroll 10
  for (std::ptrdiff_t offset = -reach; offset < reach; offset += line) __builtin_prefetch(address + offset);
}

Event TimerLists::expiry_of(TimerListId list) const {
  const TimerList& found = lists_[list];
  return {found.expiry, {found.first == no_timer ? TaskId::none : timers[found.first].task, TaskKind::timer}};
}

std::vector<TimerListId> TimerLists::by_serial(std::vector<TimerListId> lists) const {
  std::ranges::sort(lists, {}, [this](TimerListId list) { return lists_[list].serial; });
  return lists;
}

TimerListId TimerLists::decide_earliest() {
  if (has(decided_)) return decided_;
  const std::vector<TimerListId> lists = by_serial(contenders_.all());
  std::vector<Event> expiries;
  expiries.reserve(lists.size());
  for (const TimerListId list : lists) expiries.push_back(expiry_of(list));
  return decided_ = lists[timeline_.first_of(expiries)];
}

bool TimerLists::would_stay_earliest(TimerListId list, const Event& expiry) {
  const TimerList& own = lists_[list];
  contenders_.remove({own.expiry.at, own.serial});
  std::vector<Event> expiries;
  for (const TimerListId other : by_serial(contenders_.by(expiry.when))) expiries.push_back(expiry_of(other));
  contenders_.add(own.expiry, own.serial, list);
  expiries.push_back(expiry);
  return timeline_.first_of(expiries) == expiries.size() - 1;
}

void TimerLists::append(ListSlab::Index list, TimerId timer) {
  if (timers[timer].is_listed()) [[unlikely]]
    unlink(timer);
  finish_append();
  const TimerSlab::Index last = std::exchange(last_in_[list], timer.index());
  timers[timer].list = list;
  timers[timer].previous = last;
  if (last == no_timer) {
    lists_[list].first = timer.index();
  } else {
    __builtin_prefetch(&timers[last], 1);
    newcomer_ = timer.index();
  }
}

void TimerLists::finish_append() {
  if (newcomer_ != no_timer) timers[timers[newcomer_].previous].next = newcomer_;
  newcomer_ = no_timer;
}

void TimerLists::unlink(TimerId timer) {
  Timer& leaving = timers[timer];
  if (!leaving.is_listed()) return;
  finish_append();
  (leaving.previous == no_timer ? lists_[leaving.list].first : timers[leaving.previous].next) = leaving.next;
  (leaving.next == no_timer ? last_in_[leaving.list] : timers[leaving.next].previous) = leaving.previous;
  leaving.list = ListSlab::nowhere;
  leaving.previous = leaving.next = no_timer;
}

}  // namespace loopsim
