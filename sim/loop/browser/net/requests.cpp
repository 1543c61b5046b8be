#include "sim/loop/browser/net/requests.h"

#include <algorithm>

namespace loopsim::browser {

Requests::Requests(BrowserLoop& loop, Clock& clock, Backend& backend, const World& world)
    : has_real_network_(world.io == IoMode::real),
      routes_(world.network),
      planned_(loop, clock, world),
      sockets_(loop, clock, backend, world) {}

const Route* Requests::route_of(const Origin& origin, std::string_view method, std::string_view target) const {
  if (const Route* lookup = routes_.dns_failure(origin.host)) return lookup;
  for (const Route& route : routes_.all()) {
    if (route.origin == origin && route.failure == Route::Failure::refused) return &route;
  }
  return routes_.find(origin, method, target);
}

Requests::Way Requests::way_of(const Origin& origin, std::string_view method, std::string_view target) const {
  if (route_of(origin, method, target) != nullptr) return Way::routed;
  const bool is_described = origin.host.empty() || std::ranges::contains(routes_.all(), origin, &Route::origin);
  return has_real_network_ && !is_described ? Way::real : Way::unrouted;
}

RequestId Requests::send(Request request, const Route& unrouted) {
  const auto id = static_cast<RequestId>(is_real_.size());
  is_real_.push_back(way_of(request.origin, request.method, request.target) == Way::real);
  if (is_real_.back()) {
    sockets_.send(id, std::move(request));
  } else {
    const Route* route = route_of(request.origin, request.method, request.target);
    planned_.send(id, std::move(request), route != nullptr ? *route : unrouted);
  }
  return id;
}

Transport& Requests::transport_of(RequestId id) {
  if (is_real_.at(id)) return sockets_;
  return planned_;
}

}  // namespace loopsim::browser
