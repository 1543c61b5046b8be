#pragma once

#include "sim/io/outside/outside.h"
#include "sim/scenario/scenario.h"
#include "sim/verify/devtools.h"

namespace loopsim::verify {

inline constexpr std::string_view page_url = "http://localhost/";

/// Answers a request that the browser has paused.
void fulfil(DevTools& browser, const Json& paused, int status, std::string_view type, std::string_view body);

/// Serves a scenario to a browser that pauses every request: the page at `page_url` with its files, as the model
/// finds them, and `world.network` from loopback. Any other request fails.
class Site {
 public:
  /// Throws InputError.
  Site(DevTools& browser, const Scenario& scenario);

  /// For each `Fetch.requestPaused`.
  void answer(const Json& paused);
  /// Whether a route that will answer has yet to.
  [[nodiscard]] bool is_awaited() const;
  [[nodiscard]] int steps_offset() const { return steps_offset_; }

 private:
  void forward(const Json& paused, const Route& route, const std::string& target);
  [[nodiscard]] std::optional<std::string> file_at(const std::string& path) const;

  DevTools& browser_;
  const Scenario& scenario_;
  std::unique_ptr<Outside> outside_;
  std::string page_;
  int steps_offset_ = 0;
  int awaited_ = 0;
  Duration longest_latency_{};
  Deadline last_news_;  // Of a request to a route, or of its answer.
};

}  // namespace loopsim::verify
