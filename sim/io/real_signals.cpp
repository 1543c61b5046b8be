#include "sim/io/real_signals.h"

namespace loopsim {

RealSignals::~RealSignals() {
  for (const auto& [signal, listener] : listeners_) sigaction(signal, &listener.former, nullptr);
}

void RealSignals::introduce(int signal, std::function<void()> arrived) {
  Listener& listener = listeners_[signal];
  listener.arrived = std::move(arrived);
  sigaction(signal, nullptr, &listener.former);
  uv_signal_init(loop_, &listener.handle);
  listener.handle.data = &listener;
}

void RealSignals::listen(int signal, bool listens) {
  Listener& listener = listeners_.at(signal);
  if (listens) {
    const auto arrive = [](uv_signal_t* handle, int) { static_cast<Listener*>(handle->data)->arrived(); };
    uv_signal_start(&listener.handle, arrive, signal);
  } else {
    uv_signal_stop(&listener.handle);
    sigaction(signal, &listener.former, nullptr);
  }
}

}  // namespace loopsim
