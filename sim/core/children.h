#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <expected>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/outcome.h"

namespace loopsim {

/// A note in memory shared with the parent, which reads it if the child dies.
class LastWords {
 public:
  void set(std::string_view words) { size_ = words.copy(bytes_.data(), bytes_.size()); }
  [[nodiscard]] std::string_view get() const { return {bytes_.data(), size_}; }

 private:
  std::size_t size_ = 0;
  std::array<char, 4000> bytes_{};
};

/// If V8 takes the process down, the reason is the last thing written to stderr.
struct Capture final : Output {
  explicit Capture(LastWords* words) : last_words(words) {}

  void write(Stream stream, std::string_view bytes) override {
    if (stream == Stream::err && last_words != nullptr) last_words->set(bytes);
    text.write(stream, bytes);
  }

  LastWords* last_words;  ///< Null outside a child.
  CapturedOutput text;
};

/// How a child ended before it could answer.
struct Death {
  int signal = 0;  ///< 0 if it exited.
  int exit_code = 0;
  bool timed_out = false;
  std::string last_words;

  [[nodiscard]] bool reached_a_limit() const;
  [[nodiscard]] std::string describe(std::chrono::seconds timeout) const;
};

using Answer = std::expected<std::string, Death>;

/// Long-lived forked children that answer requests; one that dies is replaced. They are started as they are needed,
/// from a process that must have no other threads and, since V8's memory is not inherited, must not have started V8.
/// None outlives this object or the process.
class Children {
 public:
  struct Setup {
    std::size_t jobs = 1;
    std::chrono::seconds timeout{};  ///< For each request, in real time; 0 is none.
    /// Runs in a child. What it changes stays in that child, for the requests that follow there.
    std::function<std::string(const std::string& request, LastWords&)> perform;
  };

  explicit Children(Setup setup);
  ~Children();

  /// Calls `receive` once for each request, with its index, in order of finishing.
  void ask(std::span<const std::string> requests, const std::function<void(std::size_t, Answer)>& receive);

 private:
  class Child;

  Setup setup_;
  std::vector<std::unique_ptr<Child>> children_;
};

/// Numbered tasks for `Children`.
struct Batch {
  std::size_t tasks = 0;
  std::size_t jobs = 1;
  std::chrono::seconds timeout{};  ///< For each task, in real time; 0 is none.
  /// Runs in a child. What it changes stays in that child, for the tasks that follow there.
  std::function<std::string(std::size_t task, LastWords&)> perform;
  /// Runs in the parent, once for each task, in order of finishing.
  std::function<void(std::size_t task, Answer)> receive;
};

void run_in_children(const Batch& batch);

}  // namespace loopsim
