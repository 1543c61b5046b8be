#include "sim/threads/turns.h"

#include <algorithm>
#include <ranges>

namespace loopsim::threads {

std::size_t Turns::computing() const { return std::ranges::count_if(seats_, &Seat::is_computing); }

std::vector<Turns::Plan> Turns::plans() const {
  std::vector<Plan> all;
  for (Seat* seat : seats_) {
    if (seat->plans == nullptr) {
      all.push_back({seat, {seat->clock.earliest()}});
      continue;
    }
    for (const Event& event : (*seat->plans)()) all.push_back({seat, event});
  }
  return all;
}

Turns::Seat* Turns::choose() {
  if (const auto leaving = std::ranges::find_if(seats_, &Seat::is_leaving); leaving != seats_.end()) return *leaving;
  const std::vector<Plan> all = plans();
  if (all.empty()) return nullptr;
  const Plan& first = *std::ranges::min_element(all, {}, [](const Plan& plan) {
    return plan.seat->plans != nullptr ? plan.event.when.at : plan.seat->clock.now();
  });
  return first.seat->plans == nullptr || !timeline_.is_open() ? first.seat : decide(all, first);
}

Turns::Seat* Turns::decide(const std::vector<Plan>& all, const Plan& first) {
  std::vector<Plan> rivals;
  for (const Plan& plan : all) {
    if (!timeline_.may_precede(plan.event.when, first.event.when)) continue;
    const bool is_settled = plan.seat->is_settled && plan.seat->is_settled();
    if (plan.seat->plans == nullptr || is_settled) return plan.seat;  // Running it on decides nothing.
    // Several loops may sleep until one event of the pool or the network.
    const auto is_same = [&](const Plan& other) {
      return other.event.when.point == plan.event.when.point && other.event.when.at == plan.event.when.at;
    };
    if (std::ranges::none_of(rivals, is_same)) rivals.push_back(plan);
  }
  if (std::ranges::all_of(rivals, [&](const Plan& plan) { return plan.seat == first.seat; })) return first.seat;
  return rivals[timeline_.first_of(rivals | std::views::transform(&Plan::event) | std::ranges::to<std::vector>())].seat;
}

bool Turns::may_act_by(const Seat& asker, Moment moment) const {
  return seats_.size() > 1 && std::ranges::any_of(plans(), [&](const Plan& plan) {
           return plan.seat != &asker && timeline_.may_precede(plan.event.when, moment);
         });
}

}  // namespace loopsim::threads
