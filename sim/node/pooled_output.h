#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "sim/core/outcome.h"

namespace loopsim::node {

/// What pool jobs have written to stdout and stderr. Only the loop's thread prints, and it prints this first.
class PooledOutput {
 public:
  using Writes = std::vector<std::pair<Stream, std::string>>;

  /// For the loop's thread, when it queues such a job.
  void expect() { ++expected_; }
  [[nodiscard]] bool is_expected() const { return expected_ > 0; }

  void add(Stream stream, std::string bytes) {
    const std::scoped_lock lock(mutex_);
    writes_.emplace_back(stream, std::move(bytes));
  }

  Writes take() {
    const std::scoped_lock lock(mutex_);
    expected_ -= writes_.size();
    return std::exchange(writes_, {});
  }

 private:
  std::size_t expected_ = 0;
  std::mutex mutex_;
  Writes writes_;
};

}  // namespace loopsim::node
