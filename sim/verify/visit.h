#pragma once

#include "sim/verify/real_runtime.h"
#include "sim/verify/site.h"
#include "sim/verify/user.h"

namespace loopsim::verify {

/// Has the workers that a page or worker starts wait for us. It does not reach their own workers.
void attach_to_workers(DevTools& browser, const std::string& session);

/// One run of a page in a tab, from its loading until it has nothing left to do.
class Visit {
 public:
  Visit(DevTools& browser, std::string tab, const RealRequest& request);
  Visit(const Visit&) = delete;
  ~Visit();

  Observation run();

 private:
  /// The page's main thread, or a worker.
  struct Thread {
    bool is_being_asked = false;
    Json last_answer;
    int quiet_answers = 0;  ///< In a row, with nothing scheduled or heard in between.
  };

  void on_event(const std::string& method, const Json& params, const std::string& session);
  void on_console(const Json& call);
  void watch_worker(const std::string& session);
  void note_activity(Duration lasting = {});
  void ask_if_idle(const std::string& session);
  bool has_finished();
  [[nodiscard]] std::string output() const;

  DevTools& browser_;
  std::string tab_;
  const RealRequest& request_;
  Site site_;
  User user_;
  std::map<std::string, Thread> threads_;  // By session.
  std::optional<Deadline> start_;
  double start_stamp_ = 0;
  bool has_loaded_ = false;
  bool has_had_workers_ = false;
  Deadline active_until_;
  Deadline last_asked_;
  std::vector<std::pair<double, std::string>> lines_;  // With the browser's time stamps.
  std::size_t printed_ = 0;
  Observation seen_;
};

}  // namespace loopsim::verify
