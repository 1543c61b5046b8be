#include "sim/figures/pool_figures.h"

#include <algorithm>
#include <utility>

namespace loopsim {

void PoolFigures::submitted(Line line, Instant now) {
  ++jobs;
  waiting_since_.at(std::to_underlying(line)).push_back(now);
}

void PoolFigures::started(Line line, Instant thread_free) {
  std::deque<Instant>& waiting = waiting_since_.at(std::to_underlying(line));
  const Instant now = std::min(std::max(thread_free, waiting.front()), until_);
  std::size_t queue = 0;
  for (const auto& times : waiting_since_) queue += std::ranges::lower_bound(times, now) - times.begin();
  longest_queue = std::max(longest_queue, queue);
  wait.add(now - waiting.front());
  waiting.pop_front();
  ++running_;
  busy_ms -= to_ms(now);
}

void PoolFigures::finished(Instant now) {
  --running_;
  busy_ms += to_ms(std::min(now, until_));
}

void PoolFigures::close(Instant end) {
  for (const Line line : {Line::ordinary, Line::slow}) {
    while (!waiting_since_.at(std::to_underlying(line)).empty()) started(line, end);
  }
  busy_ms += static_cast<double>(std::exchange(running_, 0)) * to_ms(std::min(end, until_));
}

}  // namespace loopsim
