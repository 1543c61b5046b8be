#include "sim/threads/crew.h"

#include <cstring>

#include "sim/core/halt.h"

namespace loopsim::threads {

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  has_work_.notify_all();
  for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
}

void Crew::start(std::move_only_function<void()> work) {
  const std::scoped_lock lock(mutex_);
  if (unfinished_ == threads_.size()) {
    constexpr std::size_t stack_bytes = std::size_t{8} << 20;
    pthread_attr_t options;
    pthread_attr_init(&options);
    pthread_attr_setstacksize(&options, stack_bytes);
    pthread_t thread{};
    const auto enter = [](void* crew) -> void* {
      static_cast<Crew*>(crew)->serve();
      return nullptr;
    };
    const int error = pthread_create(&thread, &options, enter, this);
    pthread_attr_destroy(&options);
    if (error != 0) throw Halt::refusal(std::string("cannot start a thread: ") + std::strerror(error));
    threads_.push_back(thread);
  }
  ++unfinished_;
  work_.push_back(std::move(work));
  has_work_.notify_one();
}

void Crew::wait_until_idle() {
  std::unique_lock lock(mutex_);
  is_idle_.wait(lock, [this] { return unfinished_ == 0; });
}

void Crew::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    has_work_.wait(lock, [this] { return closing_ || !work_.empty(); });
    if (work_.empty()) return;
    std::move_only_function<void()> work = std::move(work_.front());
    work_.pop_front();
    lock.unlock();
    std::exchange(work, {})();
    lock.lock();
    if (--unfinished_ == 0) is_idle_.notify_all();
  }
}

}  // namespace loopsim::threads
