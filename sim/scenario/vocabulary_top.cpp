#include "sim/core/costs.h"
#include "sim/core/world.h"
#include "sim/figures/budgets.h"
#include "sim/loop/runtime_profile.h"
#include "sim/scenario/outside_world.h"
#include "sim/scenario/scenario.h"
#include "sim/scenario/shapes.h"
#include "sim/scenario/vocabulary.h"

namespace loopsim::scenario {
namespace {

using namespace shapes;

Shape costs() {
  const Shape cost = number(0, 60'000);
  const Shape range = object({
      {"least", cost, "Milliseconds, on the fastest machine.", Need::required},
      {"typical", cost, "Milliseconds that a run spends.", Need::required},
      {"most", cost, "Milliseconds, on the slowest machine.", Need::required},
  });
  std::vector<Key> keys;
  for (const NamedCost& named : named_costs()) keys.push_back({named.name, either({cost, range}), named.meaning});
  return object(keys);
}

Shape user_input() {
  return object({
      {"atMs", milliseconds(), "When the user acts.", Need::required},
      {"click", text(), "A selector for the element that the user clicks.", Need::required},
  });
}

Shape world() {
  return object({
      {"poolSize", integer(1, max_pool_size), "Threads in the pool. Default: UV_THREADPOOL_SIZE in env, or 4."},
      {"cores", integer(1, 1024), "Processor cores, which pool jobs share. Default: 8."},
      {"files", map(text()), "Path to text. These are read in place of the disk's."},
      {"env", map(text()), "All of process.env."},
      {"untilMs", milliseconds(), "The run ends normally at this virtual time."},
      {"seed", integer(0, std::numeric_limits<std::uint32_t>::max()), "The source of all randomness. Default: 1."},
      {"jitterMs", number(0, max_jitter_ms), "How long a search may stall the program. Default: 5."},
      {"costs", costs(), "What actions take, in milliseconds of virtual time."},
      {"network", routes_shape(), "The URLs that the outside world answers."},
      {"clients", clients_shape(), "Outside HTTP clients, which call the program's servers."},
      {"input", list(user_input()), "In a browser: what the user does."},
      {"frameRate", number(1, 1000), "In a browser: frames a second. Default: 60."},
      {"hidden", flag(), "In a browser: the tab is in the background, with no frames and throttled timers."},
  });
}

Shape spread_budget() {
  return either({milliseconds(), object({
                                     {"p50", milliseconds(), "The most for the median."},
                                     {"p99", milliseconds(), "The most for the 99th percentile."},
                                     {"max", milliseconds(), "The most for the longest. A bare number means this."},
                                 })});
}

Shape expectations() {
  Shape shape = object({
      {"stdout", list(text()), "Exactly these lines."},
      {"exit", exit_code(), "This exit code."},
      {"before", list(list(text(), 2, 2)), "Pairs of lines: both are printed, the first before the second."},
      {"deterministic", flag(), "Whether only one order is possible."},
  });
  for (const BudgetKind& kind : budget_kinds()) {
    shape.keys.push_back({kind.key, kind.is_spread ? spread_budget() : integer(0, max_stated_ms), kind.meaning});
  }
  return shape;
}

}  // namespace

std::vector<std::string_view> runtime_names() {
  std::vector<std::string_view> names{"node"};
  for (const RuntimeProfile& profile : runtime_profiles()) names.push_back(profile.name);
  return names;
}

const Shape& scenario_shape() {
  static const Shape runtime = choice(runtime_names());
  static const Shape shape = object({
      {"$schema", text(), "Where an editor finds this format's schema."},
      {"version", integer(1, format_version), "The version of the format."},
      {"description", text(), "What the scenario shows."},
      {"runtime", either({runtime, list(runtime, 1)}), "A runtime, or a list of them. Default: node."},
      {"world", world(), "The machine that the program runs on."},
      {"module", flag(), "The steps are an ES module, and may await at the top level."},
      {"steps", steps(), "The program.", Need::alternative},
      {"script", text(), "A JavaScript or HTML file, relative to the scenario, in place of steps.", Need::alternative},
      {"expect", expectations(), "What check holds every order to."},
      {"search", either({choice({"all", "default"}), integer(1, max_samples)}),
       "The orders that check looks at: all (the default), only the default one, or that many samples too."},
  });
  return shape;
}

}  // namespace loopsim::scenario
