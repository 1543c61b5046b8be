#include "sim/core/children.h"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <vector>

namespace loopsim {
namespace {

std::vector<Answer> answers_to(Batch batch) {
  std::vector<Answer> answers(batch.tasks);
  batch.receive = [&](std::size_t task, Answer answer) { answers.at(task) = std::move(answer); };
  run_in_children(batch);
  return answers;
}

TEST_CASE("one child serves task after task, with answers of any size") {
  std::size_t served = 0;
  const auto answers =
      answers_to({.tasks = 3, .perform = [&](std::size_t, LastWords&) { return std::string(served++ << 20, 'x'); }});
  CHECK(answers[0].value().empty());
  CHECK(answers[2].value().size() == 2 << 20);
  CHECK(served == 0);
}

TEST_CASE("a child that dies costs its own task only") {
  const auto perform = [](std::size_t task, LastWords& last_words) {
    if (task == 0) last_words.set("out of memory");
    if (task == 0) _exit(124);
    if (task == 1) raise(SIGKILL);
    if (task == 2) throw std::runtime_error("a bug");
    if (task == 3) pause();
    return std::string("fine");
  };
  const auto answers = answers_to({.tasks = 5, .jobs = 2, .timeout = std::chrono::seconds(1), .perform = perform});
  CHECK(answers[0].error().exit_code == 124);
  CHECK(answers[0].error().last_words == "out of memory");
  CHECK(answers[1].error().signal == SIGKILL);
  CHECK(answers[2].error().last_words == "a bug");
  CHECK(answers[3].error().timed_out);
  CHECK(answers[4].value() == "fine");
  CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE("a task that was queued behind a death goes to the next child") {
  const auto perform = [](std::size_t task, LastWords&) {
    if (task % 7 == 3) _exit(1);
    return std::to_string(task);
  };
  const auto answers = answers_to({.tasks = 40, .jobs = 2, .perform = perform});
  for (std::size_t task = 0; task < answers.size(); ++task) {
    CHECK(answers[task].value_or("died") == (task % 7 == 3 ? "died" : std::to_string(task)));
  }
}

}  // namespace
}  // namespace loopsim
