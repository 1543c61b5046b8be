#include "sim/io/outside/routes.h"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <ranges>

namespace loopsim {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const std::string_view digits = text.substr(1, 2);
    unsigned char byte = 0;
    const bool is_escape = text[0] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

namespace {

/// 0 if it does not match at all.
std::size_t closeness(std::string_view pattern, std::string_view target) {
  constexpr std::size_t exact = std::numeric_limits<std::size_t>::max();
  if (pattern == target) return exact;
  if (pattern == target.substr(0, target.find('?'))) return exact - 1;
  return pattern.ends_with('*') && target.starts_with(pattern.substr(0, pattern.size() - 1)) ? pattern.size() : 0;
}

}  // namespace

Routes::Routes(std::span<const Route> routes) : routes_(routes) {
  for (const Route& route : routes) {
    const std::string& host = route.origin.host;
    const std::string target = percent_decoded(route.target);
    by_target_.emplace(std::pair(route.origin, target.ends_with('*') ? "*" : target), &route);
    if (route.failure == Route::Failure::dns) dns_failures_.emplace(host, &route);
    if (host.empty()) continue;
    const std::size_t number = addresses_.size() + 1;
    // RFC 2544 sets 198.18.0.0/15 aside for tests.
    const Address made_up{Family::ipv4, fmt::format("198.18.{}.{}", number / 256, number % 256)};
    addresses_.emplace(
        host, host == "localhost" ? Address::loopback(Family::ipv4) : Address::parse(host, 0).value_or(made_up));
  }
}

const Route* Routes::find(const Origin& origin, std::string_view method, std::string_view target) const {
  const std::string decoded = percent_decoded(target);
  const Route* best = nullptr;
  std::pair<std::size_t, bool> best_match{0, true};
  for (const std::string& key : {decoded, decoded.substr(0, decoded.find('?')), std::string("*")}) {
    const auto [first, last] = by_target_.equal_range({origin, key});
    for (const Route* route : std::ranges::subrange(first, last) | std::views::values) {
      if (!route->method.empty() && route->method != method) continue;
      const std::pair match{closeness(percent_decoded(route->target), decoded), !route->method.empty()};
      if (match <= best_match) continue;
      best = route;
      best_match = match;
    }
  }
  return best;
}

const Route* Routes::dns_failure(std::string_view host) const {
  const auto found = dns_failures_.find(host);
  return found == dns_failures_.end() ? nullptr : found->second;
}

std::optional<Address> Routes::address_of(const Origin& origin) const {
  const auto found = addresses_.find(origin.host);
  if (found == addresses_.end()) return std::nullopt;
  return Address{found->second.family, found->second.host, origin.port};
}

}  // namespace loopsim
