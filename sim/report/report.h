#pragma once

#include <optional>
#include <set>
#include <string>

#include "sim/explore/replay.h"
#include "sim/explore/search.h"

namespace loopsim::report {

inline constexpr std::size_t default_max_events = 200'000;

struct Options {
  explore::Invocation invocation;
  std::string description;
  std::uint64_t max_schedules = explore::default_max_schedules / 10;
  /// For one order. All the orders together get twice as many.
  std::uint64_t max_events = default_max_events;
  /// The order that the page opens on. Unset: the default.
  std::optional<explore::Schedule> schedule;
};

struct Page {
  std::string html;
  Outcome outcome;  ///< Of the order that it opens on.
  bool is_cut = false;
  std::set<std::string> files;  ///< Whose source it shows, as a trace names them.
};

/// Searches for the program's orders, traces the likeliest, and puts them in one self-contained page.
Page make_page(const explore::Subject& subject, const Options& options);

}  // namespace loopsim::report
