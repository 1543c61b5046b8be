#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "sim/core/time.h"

namespace loopsim {

/// A host in lower case, and a port. The empty host is a page's own origin.
struct Origin {
  std::string host;
  std::uint16_t port = 0;

  auto operator<=>(const Origin&) const = default;
};

/// How a URL in `world.network` is answered.
struct Route {
  enum class Failure : std::uint8_t { none, dns, refused, reset, close, hang };

  Origin origin;
  std::string target = "/";  ///< A path, perhaps with a query, or a prefix and `*`.
  std::string method;        ///< Empty: any.
  Duration latency{};
  int status = 200;
  std::map<std::string, std::string> headers;
  std::string body;
  Failure failure = Failure::none;
};

/// Outside HTTP clients that all make the same request, each on a connection of its own.
struct ClientGroup {
  std::optional<Instant> first;  ///< Unset: when the program starts to listen.
  Duration interval{};
  std::uint64_t count = 1;
  std::optional<std::uint16_t> port;  ///< Unset: the first that the program listens on.
  std::string method = "GET";
  std::string target = "/";
  std::map<std::string, std::string> headers;
  std::string body;
};

}  // namespace loopsim
