#include "sim/io/sockets/real_sockets.h"

#include <sys/epoll.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace loopsim {
namespace {

constexpr auto epoll_bits = std::to_array<std::pair<Readiness, std::uint32_t>>(
    {{ready::to_read, EPOLLIN}, {ready::to_write, EPOLLOUT}, {ready::hung_up, EPOLLHUP}, {ready::failed, EPOLLERR}});

int descriptor(SocketId id) { return static_cast<int>(id); }

Errno outcome(int result) { return result < 0 ? errno : 0; }

OrErrno<std::size_t> count_or_errno(ssize_t result) {
  if (result < 0) return std::unexpected(errno);
  return static_cast<std::size_t>(result);
}

template <class Value>
Errno set_option(SocketId id, int level, int name, Value value) {
  return outcome(setsockopt(descriptor(id), level, name, &value, sizeof value));
}

struct KernelAddress {
  union {
    sockaddr any;
    sockaddr_in ipv4;
    sockaddr_in6 ipv6;
    sockaddr_un path{};
  };
  socklen_t size = sizeof(sockaddr_un);
};

Errno call_with(int (*call)(int, const sockaddr*, socklen_t), SocketId id, const Address& address) {
  KernelAddress raw;
  if (address.family == Family::ipv4) uv_ip4_addr(address.host.c_str(), address.port, &raw.ipv4);
  if (address.family == Family::ipv6) uv_ip6_addr(address.host.c_str(), address.port, &raw.ipv6);
  if (address.family == Family::path) {
    if (address.host.size() >= sizeof raw.path.sun_path) return EINVAL;
    raw.path.sun_family = AF_UNIX;
    std::ranges::copy(address.host, std::begin(raw.path.sun_path));
    raw.size = offsetof(sockaddr_un, sun_path) + address.host.size();
  }
  return outcome(call(descriptor(id), &raw.any, raw.size));
}

OrErrno<Address> ask_with(int (*ask)(int, sockaddr*, socklen_t*), SocketId id) {
  KernelAddress raw;
  if (ask(descriptor(id), &raw.any, &raw.size) < 0) return std::unexpected(errno);
  if (raw.any.sa_family == AF_UNIX) return Address{Family::path, std::begin(raw.path.sun_path)};
  std::array<char, INET6_ADDRSTRLEN> text{};
  uv_ip_name(&raw.any, text.data(), text.size());
  if (raw.any.sa_family == AF_INET) return Address{Family::ipv4, text.data(), ntohs(raw.ipv4.sin_port)};
  return Address{Family::ipv6, text.data(), ntohs(raw.ipv6.sin6_port)};
}

void close_and_unlink(SocketId id, const std::string& file) {
  if (!file.empty()) unlink(file.c_str());
  close(descriptor(id));
}

}  // namespace

RealSockets::RealSockets(Backend& backend, uv_loop_t* loop) : backend_(backend), epoll_(epoll_create1(EPOLL_CLOEXEC)) {
  if (epoll_ < 0) throw Halt::refusal("cannot watch sockets: " + std::generic_category().message(errno));
  if (const int error = uv_poll_init(loop, &poll_, epoll_)) {
    ::close(epoll_);
    throw Halt::refusal(std::string("cannot watch sockets: ") + uv_strerror(error));
  }
  poll_.data = this;
  uv_poll_start(&poll_, UV_READABLE,
                [](uv_poll_t* poll, int, int) { static_cast<RealSockets*>(poll->data)->collect_ready(); });
}

RealSockets::~RealSockets() {
  for (const auto& [id, file] : open_) close_and_unlink(id, file);
  ::close(epoll_);
}

OrErrno<SocketId> RealSockets::adopt(int descriptor) {
  if (descriptor < 0) return std::unexpected(errno);
  return open_.try_emplace(descriptor).first->first;
}

OrErrno<SocketId> RealSockets::open(Family family) {
  const int domain = family == Family::path ? AF_UNIX : family == Family::ipv4 ? AF_INET : AF_INET6;
  return adopt(socket(domain, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
}

Errno RealSockets::bind(SocketId id, const Address& address, BindOptions options) {
  set_option(id, SOL_SOCKET, SO_REUSEADDR, 1);
  if (options.reuse_port) set_option(id, SOL_SOCKET, SO_REUSEPORT, 1);
  if (address.family == Family::ipv6) set_option(id, IPPROTO_IPV6, IPV6_V6ONLY, options.ipv6_only ? 1 : 0);
  const Errno error = call_with(::bind, id, address);
  if (error == 0 && address.family == Family::path) open_[id] = address.host;
  return error;
}

Errno RealSockets::listen(SocketId id, int backlog) { return outcome(::listen(descriptor(id), backlog)); }

OrErrno<SocketId> RealSockets::accept(SocketId id) {
  return adopt(accept4(descriptor(id), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
}

Errno RealSockets::connect(SocketId id, const Address& address) {
  const Errno error = call_with(::connect, id, address);
  return error == EINPROGRESS ? 0 : error;
}

Errno RealSockets::take_error(SocketId id) {
  Errno error = 0;
  socklen_t size = sizeof error;
  return getsockopt(descriptor(id), SOL_SOCKET, SO_ERROR, &error, &size) < 0 ? errno : error;
}

OrErrno<std::size_t> RealSockets::read(SocketId id, std::span<char> buffer) {
  return count_or_errno(recv(descriptor(id), buffer.data(), buffer.size(), 0));
}

OrErrno<std::size_t> RealSockets::write(SocketId id, std::string_view bytes) {
  return count_or_errno(send(descriptor(id), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

void RealSockets::set_no_delay(SocketId id, bool no_delay) {
  set_option(id, IPPROTO_TCP, TCP_NODELAY, no_delay ? 1 : 0);
}

Errno RealSockets::shutdown(SocketId id) { return outcome(::shutdown(descriptor(id), SHUT_WR)); }

OrErrno<Address> RealSockets::local_address(SocketId id) { return ask_with(getsockname, id); }

OrErrno<Address> RealSockets::peer_address(SocketId id) { return ask_with(getpeername, id); }

void RealSockets::release(SocketId id, bool with_reset) {
  if (with_reset) set_option(id, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
  close_and_unlink(id, open_.at(id));
  open_.erase(id);
}

void RealSockets::register_watch(SocketId id, Readiness before, const Watch& watch) {
  epoll_event event{.events = 0, .data = {.u64 = id}};
  for (const auto& [ours, theirs] : epoll_bits) event.events |= (watch.registered & ours) != 0 ? theirs : 0;
  const int change = before == 0 ? EPOLL_CTL_ADD : watch.registered == 0 ? EPOLL_CTL_DEL : EPOLL_CTL_MOD;
  epoll_ctl(epoll_, change, descriptor(id), &event);
}

void RealSockets::collect_ready() {
  std::array<epoll_event, 1024> events;  // As many as libuv takes at once.
  const int count = epoll_wait(epoll_, events.data(), events.size(), 0);
  for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
    Watch* watch = find_watch(event.data.u64);
    if (watch == nullptr) continue;
    watch->found = 0;
    for (const auto& [ours, theirs] : epoll_bits) watch->found |= (event.events & theirs) != 0 ? ours : 0;
    backend_.make_ready(watch->source);
  }
}

}  // namespace loopsim
