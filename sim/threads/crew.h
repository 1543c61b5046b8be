#pragma once

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

namespace loopsim::threads {

/// Threads of the operating system that outlast a run, so that what they keep (an engine each) serves the next one.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Starts the work at once, on an idle thread or a new one. Throws Halt if there can be none.
  void start(std::move_only_function<void()> work);
  void wait_until_idle();

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_idle_;
  std::deque<std::move_only_function<void()>> work_;
  std::size_t unfinished_ = 0;
  bool closing_ = false;
  std::vector<pthread_t> threads_;
};

}  // namespace loopsim::threads
