#include "sim/io/outside/outside.h"

#include <future>
#include <mutex>
#include <thread>

#include "sim/core/interrupt.h"
#include "sim/io/real_backend.h"
#include "sim/io/sockets/virtual_sockets.h"

namespace loopsim {
namespace {

class VirtualOutside final : public Outside {
 public:
  VirtualOutside(const World& world, VirtualSockets& sockets, const Timeline& timeline)
      : Outside(world), sockets_(sockets), timeline_(timeline) {
    sockets_.act_outside({}, [this] { create_peers(); });
  }

 private:
  void visit(const Action& action) override { sockets_.act_outside(sockets_.now(), action); }
  Sockets& sockets() override { return sockets_; }
  Moment now() override { return sockets_.now(); }
  void after(Moment start, Duration delay, Action action) override {
    sockets_.plan_outside(timeline_.after(start, Cost::exactly(delay)), std::move(action));
  }
  void watch(SocketId id, Readiness /*interest*/, Action action) override {
    sockets_.watch_outside(id, std::move(action));
  }
  void close(SocketId id, bool with_reset) override { sockets_.close(id, with_reset); }

  VirtualSockets& sockets_;
  const Timeline& timeline_;
};

class RealOutside final : public Outside {
 public:
  RealOutside(const World& world, Instant now) : Outside(world), head_start_(now) {
    backend_.sockets();
    uv_async_init(backend_.uv_loop(), &visited_,
                  [](uv_async_t* handle) { static_cast<Backend*>(handle->data)->make_ready(no_socket); });
    visited_.data = static_cast<Backend*>(&backend_);
    create_peers();
    if (!world.network.empty() || !world.clients.empty()) thread_ = std::thread([this] { run(); });
  }
  RealOutside(const RealOutside&) = delete;
  RealOutside& operator=(const RealOutside&) = delete;

  ~RealOutside() override {
    visit([this] { is_stopping_ = true; });
    if (thread_.joinable()) thread_.join();
  }

 private:
  static constexpr SourceId no_socket = ~SourceId{};

  void run() try {
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
      std::optional<Event> deadline;
      if (!plans_.empty()) deadline = Event{{plans_.begin()->first - head_start_}};
      lock.unlock();
      backend_.wait(deadline);
      const std::vector<SourceId> sources = backend_.take_ready();
      lock.lock();
      for (const SourceId source : sources) {
        // A copy, since it may close the socket.
        if (const auto watcher = watchers_.find(source); watcher != watchers_.end()) Action(watcher->second)();
      }
      for (const Instant time = now().at; !plans_.empty() && plans_.begin()->first <= time;) {
        plans_.extract(plans_.begin()).mapped()();
      }
    }
  } catch (const Halt&) {
    return;  // The process was interrupted, and its own loop ends the run.
  }

  void visit(const Action& action) override {
    const std::scoped_lock lock(mutex_);
    action();
    uv_async_send(&visited_);
  }
  // The poll under way may have begun too early, so it takes two. An interrupted thread makes none.
  void catch_up() override {
    for (int polls = 0; polls < 2 && interrupt::received == 0; ++polls) {
      const auto polled = std::make_shared<std::promise<void>>();
      visit([&] { after(now(), {}, [polled] { polled->set_value(); }); });
      polled->get_future().wait_for(std::chrono::seconds(1));
    }
  }
  Sockets& sockets() override { return backend_.sockets(); }
  Moment now() override { return {clock_.now() + head_start_}; }
  void after(Moment start, Duration delay, Action action) override {
    plans_.emplace(start.at + delay, std::move(action));
  }
  void watch(SocketId id, Readiness interest, Action action) override {
    watchers_[id] = std::move(action);
    sockets().watch(id, id, interest);
  }
  void close(SocketId id, bool with_reset) override {
    sockets().close(id, with_reset);
    watchers_.erase(id);
  }

  Instant head_start_;
  World empty_world_;
  Clock clock_{{}, nullptr, IoMode::real};
  uv_async_t visited_{};  // The backend closes it, and so must go first.
  RealBackend backend_{clock_, empty_world_};
  std::mutex mutex_;
  bool is_stopping_ = false;
  std::multimap<Instant, Action> plans_;
  ankerl::unordered_dense::map<SocketId, Action> watchers_;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Outside> Outside::simulate(const World& world, VirtualSockets& sockets, const Timeline& timeline) {
  return std::make_unique<VirtualOutside>(world, sockets, timeline);
}

std::unique_ptr<Outside> Outside::start(const World& world, Instant now) {
  return std::make_unique<RealOutside>(world, now);
}

void Outside::create_peers() {
  PeerLoop& loop = *this;
  servers_ = std::make_unique<RouteServers>(loop, routes_);
  clients_ = std::make_unique<Clients>(loop, world_.clients);
}

void Outside::note_listening(const Address& address) {
  visit([&] { clients_->note_listening(address); });
}

void Outside::note_closed(const Address& address) {
  visit([&] { clients_->note_closed(address); });
}

std::string Outside::first_unrouted() {
  std::string request;
  visit([&] { request = servers_->first_unrouted(); });
  return request;
}

ClientFigures Outside::client_figures() {
  catch_up();
  ClientFigures figures;
  visit([&] { figures = clients_->figures(); });
  return figures;
}

}  // namespace loopsim
