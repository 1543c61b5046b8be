#pragma once

#include <map>
#include <span>

#include "sim/core/outside_world.h"
#include "sim/io/sockets/address.h"

namespace loopsim {

std::string percent_decoded(std::string_view text);

/// `world.network`, for looking things up. It never changes, so any thread may use it.
class Routes {
 public:
  explicit Routes(std::span<const Route> routes);

  [[nodiscard]] std::span<const Route> all() const { return routes_; }
  /// The closest match: the target with its query, then its path, then the longest prefix. Null if there is none.
  [[nodiscard]] const Route* find(const Origin& origin, std::string_view method, std::string_view target) const;
  /// The route by which the name cannot be found, if there is one.
  [[nodiscard]] const Route* dns_failure(std::string_view host) const;
  /// The address that programs see for a host with routes. A name gets one from a range that no real host is in.
  [[nodiscard]] std::optional<Address> address_of(const Origin& origin) const;

 private:
  std::span<const Route> routes_;
  std::map<std::string, Address> addresses_;
  /// By decoded target, or "*" for all prefixes.
  std::multimap<std::pair<Origin, std::string>, const Route*> by_target_;
  std::map<std::string, const Route*, std::less<>> dns_failures_;
};

}  // namespace loopsim
