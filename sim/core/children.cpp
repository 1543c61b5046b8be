#include "sim/core/children.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <deque>
#include <memory>
#include <new>
#include <ranges>
#include <system_error>
#include <utility>
#include <vector>

#include "sim/core/error.h"
#include "sim/core/text.h"

namespace loopsim {
namespace {

void require(bool succeeded, const char* action) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), action);
}

/// Repeats a send or recv until `size` bytes are through. False if the other end is gone.
bool transfer(auto operation, int socket, auto* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t count = operation(socket, bytes, size, MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes += count;
    size -= static_cast<std::size_t>(count);
  }
  return true;
}

bool send_message(int socket, const std::string& message) {
  const std::size_t size = message.size();
  const std::string framed = std::string(reinterpret_cast<const char*>(&size), sizeof size) + message;
  return transfer(send, socket, framed.data(), framed.size());
}

bool receive_message(int socket, std::string& message) {
  std::size_t size = 0;
  if (!transfer(recv, socket, reinterpret_cast<char*>(&size), sizeof size)) return false;
  message.resize(size);
  return transfer(recv, socket, message.data(), size);
}

/// The child's whole life. It must never unwind into the frames that it inherited.
[[noreturn]] void serve(const Children::Setup& setup, int socket, LastWords& last_words) {
  std::signal(SIGALRM, SIG_DFL);
  try {
    for (std::string request; receive_message(socket, request);) {
      last_words.set("");
      alarm(static_cast<unsigned>(setup.timeout.count()));
      const std::string answer = setup.perform(request, last_words);
      alarm(0);
      if (!send_message(socket, answer)) break;
    }
  } catch (const std::exception& error) {
    last_words.set(error.what());
  } catch (...) {
    last_words.set("unknown exception");
  }
  _exit(1);
}

}  // namespace

class Children::Child {
 public:
  explicit Child(const Setup& setup) {
    void* shared = mmap(nullptr, sizeof(LastWords), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, "cannot share memory with a child process");
    last_words_ = new (shared) LastWords;
    std::array<int, 2> sockets{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0, "cannot talk to a child process");
    std::fflush(nullptr);  // Or the child would inherit unwritten output.
    const pid_t parent = getpid();
    pid_ = fork();
    require(pid_ >= 0, "cannot start a child process");
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != parent) _exit(1);
      serve(setup, sockets[1], *last_words_);
    }
    close(sockets[1]);
    socket_ = sockets[0];
  }

  Child(const Child&) = delete;

  ~Child() {
    if (pid_ != 0) {
      kill(pid_, SIGKILL);  // It has nothing to save, and this is quicker than taking V8 down.
      reap();
    }
    close(socket_);
    munmap(last_words_, sizeof(LastWords));
  }

  [[nodiscard]] int socket() const { return socket_; }

  /// What it has been asked and has not answered, oldest first.
  std::deque<std::size_t> tasks;

  void start(std::size_t task, const std::string& request) {
    tasks.push_back(task);
    send_message(socket_, request);  // If the child is dead, answer() finds out.
  }

  Answer answer() {
    if (std::string answer; receive_message(socket_, answer)) return answer;
    const int status = reap();
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return std::unexpected(Death{signal, WEXITSTATUS(status), signal == SIGALRM, std::string(last_words_->get())});
  }

 private:
  int reap() {
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
    pid_ = 0;
    return status;
  }

  pid_t pid_ = 0;
  int socket_ = -1;
  LastWords* last_words_ = nullptr;
};

Children::Children(Setup setup) : setup_(std::move(setup)), children_(setup_.jobs) {}

Children::~Children() = default;

bool Death::reached_a_limit() const { return timed_out || (signal == 0 && exit_code == exit_limit); }

std::string Death::describe(std::chrono::seconds timeout) const {
  if (timed_out) return fmt::format("still running after {} s of real time; --timeout allows more", timeout.count());
  if (reached_a_limit()) return std::string(without_newline(last_words));
  return "the process that ran it died: " + (signal != 0 ? strsignal(signal) : fmt::format("exit code {}", exit_code));
}

void Children::ask(std::span<const std::string> requests, const std::function<void(std::size_t, Answer)>& receive) {
  std::vector<pollfd> watched(std::min(children_.size(), requests.size()));
  auto waiting = std::views::iota(0UZ, requests.size()) | std::ranges::to<std::deque>();
  // A child with a second request at hand does not wait for us. It must fit in the socket, and near the end it is
  // better left for whichever child is free.
  const auto takes_another = [&](const Child& child) {
    constexpr std::size_t short_request = 4096;
    return child.tasks.size() == 1 && waiting.size() > 4 * watched.size() &&
           requests[waiting.front()].size() < short_request;
  };
  const auto keep_busy = [&](std::size_t slot) {
    std::unique_ptr<Child>& child = children_[slot];
    if (!child && !waiting.empty()) child = std::make_unique<Child>(setup_);
    for (; !waiting.empty() && (child->tasks.empty() || takes_another(*child)); waiting.pop_front()) {
      child->start(waiting.front(), requests[waiting.front()]);
    }
    watched[slot] = {child && !child->tasks.empty() ? child->socket() : -1, POLLIN, 0};
  };

  for (std::size_t slot = 0; slot < watched.size(); ++slot) keep_busy(slot);
  for (std::size_t answered = 0; answered < requests.size();) {
    require(poll(watched.data(), watched.size(), -1) >= 0 || errno == EINTR, "cannot wait for child processes");
    for (std::size_t slot = 0; slot < watched.size(); ++slot) {
      if (watched[slot].revents == 0) continue;
      Child& child = *children_[slot];
      const std::size_t task = child.tasks.front();
      child.tasks.pop_front();
      Answer answer = child.answer();
      if (!answer) {
        waiting.prepend_range(child.tasks);
        children_[slot].reset();
      }
      keep_busy(slot);
      ++answered;
      receive(task, std::move(answer));
    }
  }
}

void run_in_children(const Batch& batch) {
  std::vector<std::string> numbers(batch.tasks);
  for (std::size_t task = 0; task < batch.tasks; ++task) numbers[task] = std::to_string(task);
  const auto perform = [&](const std::string& task, LastWords& words) {
    return batch.perform(std::stoul(task), words);
  };
  Children({batch.jobs, batch.timeout, perform}).ask(numbers, batch.receive);
}

}  // namespace loopsim
