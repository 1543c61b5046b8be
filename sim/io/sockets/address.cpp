#include "sim/io/sockets/address.h"

#include <uv.h>

#include <array>
#include <string_view>

namespace loopsim {
namespace {

constexpr std::string_view mapped_prefix = "::ffff:";

}  // namespace

std::optional<Address> Address::parse(const std::string& ip, std::uint16_t port) {
  const bool is_ipv6 = ip.contains(':');
  const int domain = is_ipv6 ? AF_INET6 : AF_INET;
  in6_addr bytes{};
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (uv_inet_pton(domain, ip.c_str(), &bytes) != 0) return std::nullopt;
  uv_inet_ntop(domain, &bytes, text.data(), text.size());
  return Address{is_ipv6 ? Family::ipv6 : Family::ipv4, text.data(), port};
}

Address Address::any(Family family) {
  return {family, family == Family::ipv6 ? "::" : family == Family::ipv4 ? "0.0.0.0" : ""};
}

Address Address::loopback(Family family, std::uint16_t port) {
  return {family, family == Family::ipv6 ? "::1" : "127.0.0.1", port};
}

bool Address::is_local() const {
  return family == Family::path || is_any() || host == "::1" || unmapped().host.starts_with("127.");
}

Address Address::seen_from(Family socket) const {
  if (family != Family::ipv4 || socket != Family::ipv6) return *this;
  return {socket, std::string(mapped_prefix) + host, port};
}

Address Address::unmapped() const {
  if (family != Family::ipv6 || !host.starts_with(mapped_prefix) || !host.contains('.')) return *this;
  return {Family::ipv4, host.substr(mapped_prefix.size()), port};
}

}  // namespace loopsim
