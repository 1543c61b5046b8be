#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace loopsim {

enum class Family : std::uint8_t { path = 0, ipv4 = 4, ipv6 = 6 };

/// One end of a connection: an IP address and a port, or the path of a Unix socket.
struct Address {
  Family family = Family::ipv4;
  std::string host;  ///< An IP address is in its shortest form.
  std::uint16_t port = 0;

  /// Gives nothing unless the text is an IP address.
  static std::optional<Address> parse(const std::string& ip, std::uint16_t port);
  static Address any(Family family);
  static Address loopback(Family family, std::uint16_t port = 0);

  [[nodiscard]] bool is_any() const { return family != Family::path && host == any(family).host; }
  /// Whether it names this machine.
  [[nodiscard]] bool is_local() const;
  /// An IPv4 address as a socket of that family shows it.
  [[nodiscard]] Address seen_from(Family socket) const;
  /// The reverse of `seen_from`.
  [[nodiscard]] Address unmapped() const;

  auto operator<=>(const Address&) const = default;
};

}  // namespace loopsim
