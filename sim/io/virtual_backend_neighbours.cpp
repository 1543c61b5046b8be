// What a virtual backend does once there are ports or other loops.
#include <algorithm>
#include <utility>

#include "sim/io/virtual_backend.h"

namespace loopsim {

std::unique_ptr<Backend> VirtualBackend::branch(Clock& clock, bool is_process) {
  return std::unique_ptr<Backend>(new VirtualBackend(clock, world_, machine_, is_process ? nullptr : &pool_));
}

void VirtualBackend::meet(Neighbours& neighbours) {
  if (neighbours_ == nullptr && batch_taken_) catch_up();
  neighbours_ = &neighbours;
  merged_from_.reset();
}

void VirtualBackend::resume() {
  if (sockets_ != nullptr) sockets_->serve(*this, clock_);
}

void VirtualBackend::wake(SourceId source, Moment moment) {
  if (source == pool_source && finished_.empty()) {
    signal_ = Signal::sent;
    return;
  }
  if (!woken_) woken_ = moment;
  // epoll reports sources in the order in which they became ready, so letters that came sooner keep their place.
  const auto letters = neighbours_ != nullptr && sockets_ != nullptr ? neighbours_->letter_source() : std::nullopt;
  if (letters && !is_ready(*letters) && !is_ready(source)) {
    const auto has_come = [&](const Event& letter) { return clock_.timeline().has_happened(letter, moment); };
    if (std::ranges::any_of(neighbours_->next_letters(), has_come)) make_ready(*letters);
  }
  make_ready(source);
}

void VirtualBackend::sleep_until_woken(Moment moment) {
  const Cost& wake_up = world_.costs.wake_up;
  const bool has_slept = moment.at > clock_.now();
  clock_.sleep_until(moment);
  clock_.spend({{}, has_slept ? wake_up.typical : Duration{}, wake_up.most});
}

void VirtualBackend::wait_among_neighbours(const std::optional<Event>& deadline) {
  const Timeline& timeline = clock_.timeline();
  std::optional<Event> end = deadline;
  if (!end && world_.until) end = Event{{*world_.until + Duration(1)}};
  const auto ends_of_sleep = [&] {
    std::vector<Event> events = neighbours_->next_letters();
    if (end) events.push_back(*end);
    return events;
  };
  const Neighbours::Plans plans = [&] {
    if (woken_) return std::vector<Event>{{*woken_}};
    std::vector<Event> events = ends_of_sleep();
    if (follows_agenda()) events.append_range(agenda_.events());
    return events;
  };

  if (has_ready()) return;
  const Moment now = clock_.mark();
  const auto is_past = [&](const Event& event) { return !timeline.may_precede(now + Duration(1), event.when); };
  if (std::ranges::any_of(ends_of_sleep(), is_past)) return;
  for (woken_.reset(); !woken_;) {
    neighbours_->await_first(plans);
    if (woken_) break;
    const std::vector<Event> ends = ends_of_sleep();
    const std::size_t first = ends.empty() ? 0 : timeline.first_of(ends);
    const auto limit = ends.empty() ? std::nullopt : std::optional(ends[first]);
    if (follows_agenda() && agenda_.run_first(limit)) continue;
    const bool is_letter = !end || first + 1 < ends.size();
    return is_letter ? sleep_until_woken(ends[first].when) : clock_.sleep_until(ends[first].when);
  }
  sockets_ != nullptr ? sleep_until_woken(*woken_) : clock_.sleep_until(*woken_);
}

}  // namespace loopsim
