#include "sim/verify/supervisor.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "sim/core/error.h"
#include "sim/io/temporary_folder.h"

namespace loopsim::verify {
namespace {

std::set<pid_t> own_children() {
  std::set<pid_t> children;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", error)) {
    std::string status;
    if (!std::getline(std::ifstream(entry.path() / "stat"), status, '\0')) continue;
    // It reads `pid (name) state parent`, and a name may hold anything.
    pid_t pid = 0;
    pid_t parent = 0;
    char state = 0;
    std::istringstream(status) >> pid;
    std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> parent;
    if (pid > 0 && parent == getpid()) children.insert(pid);
  }
  return children;
}

/// A subreaper inherits the children of each that dies, even those that have left their process group.
void end_descendants(const std::set<pid_t>& spared) {
  for (bool found_any = true; found_any;) {
    std::set<pid_t> children = own_children();
    std::erase_if(children, [&](pid_t child) { return spared.contains(child); });
    for (const pid_t child : children) kill(child, SIGKILL);
    for (const pid_t child : children) waitpid(child, nullptr, 0);
    found_any = !children.empty();
  }
}

[[noreturn]] void work_and_exit(const std::function<int()>& work) {
  int exit_code = exit_cannot;
  try {
    const int result = work();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw InputError("cannot write the output");
    exit_code = result;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "loopsim: %s\n", error.what());
  }
  _exit(exit_code);
}

struct WorkEnd {
  int exit_code = exit_cannot;
  int signal = 0;
};

WorkEnd await_worker(pid_t worker, const sigset_t& awaited) {
  while (true) {
    const int signal = sigwaitinfo(&awaited, nullptr);
    if (signal > 0 && signal != SIGCHLD) return {.signal = signal};
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == worker) return {WEXITSTATUS(status), WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    }
  }
}

}  // namespace

int supervise(const std::function<int()>& work) {
  sigset_t awaited;
  sigset_t former;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&awaited, signal);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &awaited, &former);
  WorkEnd end;
  {
    const TemporaryFolder folder;
    const std::set<pid_t> spared = own_children();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::fflush(nullptr);
    const pid_t worker = fork();
    if (worker < 0) throw InputError("cannot start a child process");
    if (worker == 0) {
      // The signals stay blocked here, so that Ctrl-C is the supervisor's alone.
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      setenv("TMPDIR", folder.path().c_str(), 1);
      work_and_exit(work);
    }
    end = await_worker(worker, awaited);
    end_descendants(spared);
  }
  sigprocmask(SIG_SETMASK, &former, nullptr);
  if (end.signal == 0) return end.exit_code;
  std::signal(end.signal, SIG_DFL);
  std::raise(end.signal);
  return exit_cannot;
}

}  // namespace loopsim::verify
