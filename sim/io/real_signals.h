#pragma once

#include <uv.h>

#include <csignal>
#include <functional>
#include <map>

namespace loopsim {

/// The signals that a program listens for. While it does, they no longer end the process.
class RealSignals {
 public:
  /// The loop must close its handles before this is destroyed.
  explicit RealSignals(uv_loop_t* loop) : loop_(loop) {}
  RealSignals(const RealSignals&) = delete;
  RealSignals& operator=(const RealSignals&) = delete;
  ~RealSignals();

  [[nodiscard]] bool is_known(int signal) const { return listeners_.contains(signal); }
  /// Says what libuv is to call for each arrival. It comes once, before the first `listen`.
  void introduce(int signal, std::function<void()> arrived);
  void listen(int signal, bool listens);

 private:
  struct Listener {
    uv_signal_t handle{};
    std::function<void()> arrived;
    struct sigaction former{};  ///< libuv would put back the default instead.
  };

  uv_loop_t* loop_;
  std::map<int, Listener> listeners_;
};

}  // namespace loopsim
