#include "sim/verify/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "sim/core/error.h"

namespace loopsim::verify {
namespace {

constexpr int shell_signal_offset = 128;
constexpr int could_not_execute = 127;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void become(char* const* words, char* const* variables, const char* directory, std::span<int> ends) {
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  std::signal(SIGPIPE, SIG_DFL);
  // Out of the way first, since one may have the number that another needs.
  for (int& end : ends) end = fcntl(end, F_DUPFD_CLOEXEC, ends.size());
  for (int number = 0; const int end : ends) dup2(end, number++);
  if (chdir(directory) == 0) execve(words[0], words, variables);
  _exit(could_not_execute);
}

}  // namespace

Deadline deadline_after(std::chrono::seconds timeout) {
  return timeout.count() == 0 ? Deadline::max() : WallClock::now() + timeout;
}

Environment bare_environment() {
  Environment environment{{"TZ", "UTC"}};
  for (const char* name : {"PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH"}) {
    if (const char* value = std::getenv(name)) environment[name] = value;
  }
  return environment;
}

Process::Process(const Command& command, bool has_link) : heard_((has_link ? replies : err) + 1) {
  std::signal(SIGPIPE, SIG_IGN);
  std::vector<int> its_ends;
  for (std::size_t channel = 0; channel < heard_.size(); ++channel) {
    std::array<int, 2> pipe{};
    if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw InputError(fmt::format("cannot make a pipe: {}", strerror(errno)));
    const bool it_reads = channel == STDIN_FILENO || channel == requests;
    its_ends.push_back(pipe.at(it_reads ? 0 : 1));
    fcntl(ends_.emplace_back(pipe.at(it_reads ? 1 : 0)), F_SETFL, O_NONBLOCK);
  }
  close_channel(STDIN_FILENO);
  std::vector<std::string> words = command.words;
  std::vector<std::string> variables;
  for (const auto& [name, value] : command.environment) variables.push_back(fmt::format("{}={}", name, value));
  const std::array pointers{pointers_to(words), pointers_to(variables)};
  pid_ = fork();
  if (pid_ == 0) become(pointers[0].data(), pointers[1].data(), command.directory.c_str(), its_ends);
  if (pid_ < 0) throw InputError(fmt::format("cannot start {}: {}", words.front(), strerror(errno)));
  std::ranges::for_each(its_ends, close);
}

Process::~Process() {
  kill(pid_, SIGKILL);  // It may not have its group yet.
  kill(-pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
  for (std::size_t channel = 0; channel < ends_.size(); ++channel) close_channel(channel);
}

void Process::close_channel(std::size_t channel) {
  if (ends_[channel] >= 0) close(std::exchange(ends_[channel], -1));
}

void Process::tell(std::string_view bytes) {
  untold_ += bytes;
  const ssize_t count = write(ends_.at(requests), untold_.data(), untold_.size());
  if (count >= 0 || errno != EAGAIN) untold_.erase(0, static_cast<std::size_t>(count));
}

bool Process::transfer(int timeout_ms) {
  std::vector<pollfd> watched;
  watched.reserve(ends_.size());
  for (const int end : ends_) watched.push_back({end, POLLIN, 0});
  if (watched.size() > requests) watched[requests] = {untold_.empty() ? -1 : ends_[requests], POLLOUT, 0};
  if (poll(watched.data(), watched.size(), timeout_ms) <= 0) return false;
  for (std::size_t channel = 0; channel < watched.size(); ++channel) {
    if (watched[channel].revents == 0) continue;
    if (channel == requests) {
      tell("");
      continue;
    }
    std::array<char, 1 << 16> bytes;  // NOLINT(*-member-init): read fills it.
    const ssize_t count = read(ends_[channel], bytes.data(), bytes.size());
    if (count > 0) heard_[channel].append(bytes.data(), static_cast<std::size_t>(count));
    if (count == 0) close_channel(channel);
  }
  return true;
}

// The end of its pipes is no sign of its own end: it may close them, or leave them to a process that lives on.
bool Process::listen(Deadline deadline) {
  using std::chrono::milliseconds;
  while (!exit_code_ && WallClock::now() < deadline) {
    siginfo_t end{};
    // Unreaped, it keeps its number, which the destructor's kill relies on.
    if (waitid(P_PID, static_cast<id_t>(pid_), &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid != 0) {
      while (transfer(0) && WallClock::now() < deadline) continue;
      exit_code_ = end.si_status + (end.si_code == CLD_EXITED ? 0 : shell_signal_offset);
      break;
    }
    const milliseconds between_looks(ends_[out] < 0 ? 2 : 50);
    const auto wait = std::clamp(std::chrono::ceil<milliseconds>(deadline - WallClock::now()), {}, between_looks);
    if (transfer(static_cast<int>(wait.count()))) return true;
  }
  return exit_code_.has_value();
}

}  // namespace loopsim::verify
