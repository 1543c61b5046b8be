#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace loopsim::verify {

using WallClock = std::chrono::steady_clock;
using Deadline = WallClock::time_point;
using Environment = std::map<std::string, std::string>;

/// A timeout of 0 is none.
Deadline deadline_after(std::chrono::seconds timeout);

/// Those of our variables that a binary, or a version manager's shim, needs in order to start.
Environment bare_environment();

struct Command {
  std::vector<std::string> words;  ///< The first is a path.
  Environment environment = bare_environment();
  std::filesystem::path directory = ".";
};

/// Another program, in a process group of its own that is killed when this is destroyed.
class Process {
 public:
  /// Its descriptors, from 0. Each is a pipe; it writes to all but `requests`, and stdin is empty.
  enum Channel : std::uint8_t { out = 1, err, requests, replies };

  /// `has_link` adds the last two channels. Throws InputError.
  explicit Process(const Command& command, bool has_link = false);
  Process(const Process&) = delete;
  ~Process();

  /// Waits for it to write or to end. False if the deadline comes first.
  bool listen(Deadline deadline);
  /// What has come on the channel, and has not been erased.
  std::string& heard(Channel channel) { return heard_.at(channel); }
  /// Queues bytes for `requests`.
  void tell(std::string_view bytes);
  /// Set once it has ended and all that it wrote has been heard. A signal counts as in a shell.
  [[nodiscard]] std::optional<int> exit_code() const { return exit_code_; }

 private:
  bool transfer(int timeout_ms);
  void close_channel(std::size_t channel);

  pid_t pid_ = 0;
  std::vector<int> ends_;
  std::vector<std::string> heard_;
  std::string untold_;
  std::optional<int> exit_code_;
};

}  // namespace loopsim::verify
