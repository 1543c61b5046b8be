#include "sim/io/sockets/lookup.h"

#include <uv.h>

#include <array>
#include <thread>

#include "sim/io/outside/http_message.h"

namespace loopsim {
namespace {

LookupAnswer ask_system(const std::string& name, int family, int flags) {
  const int domain = family == 4 ? AF_INET : family == 6 ? AF_INET6 : AF_UNSPEC;
  const addrinfo hints{.ai_flags = flags, .ai_family = domain, .ai_socktype = SOCK_STREAM};
  // With no callback, libuv does it on this thread, and needs a loop only to count the request in.
  uv_loop_t unused{};
  uv_getaddrinfo_t request{};
  LookupAnswer answer{uv_getaddrinfo(&unused, &request, nullptr, name.c_str(), nullptr, &hints)};
  for (const addrinfo* found = request.addrinfo; found != nullptr; found = found->ai_next) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (uv_ip_name(found->ai_addr, text.data(), text.size()) == 0) answer.addresses.emplace_back(text.data());
  }
  uv_freeaddrinfo(request.addrinfo);
  answer.lacks_route = answer.error != 0;
  return answer;
}

}  // namespace

Lookup Lookup::of(const World& world, const Routes& routes, const std::string& name, int family, int flags) {
  const auto answering = [&](LookupAnswer answer) {
    return Lookup{world.costs.lookup, [answer = std::move(answer)] { return answer; }};
  };
  const bool is_real = world.io == IoMode::real;
  std::string host = http::lower_case(name);
  if (host.ends_with('.')) host.pop_back();

  if (const Route* failing = routes.dns_failure(host)) {
    return {world.costs.lookup + Cost::exactly(failing->latency), [wait = is_real ? failing->latency : Duration{}] {
              std::this_thread::sleep_for(wait);
              return LookupAnswer{UV_EAI_NONAME};
            }};
  }
  if (const auto address = routes.address_of({host})) {
    return answering(family == 6 ? LookupAnswer{UV_EAI_NONAME} : LookupAnswer{0, {address->host}});
  }
  if (is_real) return {world.costs.lookup, [=] { return ask_system(name, family, flags); }};
  if (host != "localhost") return answering({.error = UV_EAI_NONAME, .lacks_route = true});
  return answering({0, {Address::loopback(family == 6 ? Family::ipv6 : Family::ipv4).host}});
}

}  // namespace loopsim
