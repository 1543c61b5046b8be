#include "sim/loop/node/loop_health.h"

#include <algorithm>

namespace loopsim {

void LoopHealth::sample_between(Instant from, Instant to) {
  for (Sampler& sampler : samplers) {
    if (!sampler.due || *sampler.due > to) continue;
    const Instant first = std::clamp(*sampler.due + oversleep_, from, to);
    if (sampler.last_round) ++sampler.gaps[first - *sampler.last_round];
    // The rest of a long sleep is counted in one go.
    const Duration gap = sampler.period + oversleep_;
    const auto rounds = (to - first) / gap;
    if (rounds > 0) sampler.gaps[gap] += rounds;
    sampler.last_round = first + rounds * gap;
    sampler.due = *sampler.last_round + sampler.period;
  }
}

}  // namespace loopsim
