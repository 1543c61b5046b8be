#include "sim/scenario/outside_world.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "sim/io/outside/http_message.h"
#include "sim/io/sockets/address.h"
#include "sim/scenario/shapes.h"
#include "sim/scenario/wording.h"

namespace loopsim::scenario {
namespace {

using namespace shapes;
using Failure = Route::Failure;

constexpr int most_clients = 10'000'000;

// In the order of Route::Failure, after `none`.
const std::vector<std::string_view>& failure_names() {
  static const std::vector<std::string_view> names{"dns", "refused", "reset", "close", "hang"};
  return names;
}

bool consists_of(std::string_view text, std::string_view punctuation) {
  return !text.empty() && std::ranges::all_of(text, [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || punctuation.contains(static_cast<char>(letter));
  });
}

bool is_token(std::string_view text) { return consists_of(text, "!#$%&'*+-.^_`|~"); }

std::string read_method(const Place& place) {
  if (!is_token(place->string)) place.fail(R"(expected a method, such as "POST")");
  std::string method = place->string;
  for (char& letter : method) letter = static_cast<char>(std::toupper(letter));
  return method;
}

http::Headers read_headers(const Place& object) {
  http::Headers headers;
  object.for_each([&](const Place& header) {
    const std::string name = http::lower_case(header->key);
    if (!is_token(name)) object.fail(header->key_position, quote(header->key) + " cannot be the name of a header");
    if (name == "content-length" || name == "transfer-encoding") {
      object.fail(header->key_position, "the body decides this header");
    }
    if (header->string.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
      header.fail("a header must be one line of text");
    }
    headers.emplace(header->key, header->string);
  });
  return headers;
}

/// As it goes on the wire: a slash first, no fragment, and only visible ASCII.
std::string as_target(std::string_view text) {
  std::string target = text.starts_with('/') ? "" : "/";
  for (const unsigned char byte : text.substr(0, text.find('#'))) {
    target += byte > ' ' && byte <= '~' ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return target;
}

Origin read_origin(const Place& url, std::string_view authority, std::uint16_t default_port) {
  Origin origin{.port = default_port};
  if (const std::size_t colon = authority.rfind(':'); colon != std::string_view::npos && !authority.ends_with(']')) {
    const auto [end, error] = std::from_chars(authority.begin() + colon + 1, authority.end(), origin.port);
    if (error != std::errc() || end != authority.end() || origin.port == 0) url.fail("expected a port from 1 to 65535");
    authority = authority.substr(0, colon);
  }
  if (authority.starts_with('[') && authority.ends_with(']')) {
    origin.host = Address::parse(std::string(authority.substr(1, authority.size() - 2)), 0).value_or(Address{}).host;
  } else if (consists_of(authority, "-._")) {
    origin.host = http::lower_case(authority.substr(0, authority.find_last_not_of('.') + 1));
  }
  if (origin.host.empty())
    url.fail("expected an IP address, or a host name in ASCII (xn--), found " + quote(authority));
  return origin;
}

void read_url(const Place& url, Route& route) {
  std::string_view rest = url->string;
  if (!rest.starts_with('/') || rest.starts_with("//")) {
    const std::string scheme = http::lower_case(rest.substr(0, rest.find("//") + 2));
    if (scheme != "http://" && scheme != "https://") {
      url.fail(R"(expected a URL that starts with "http://" or "https://", or a path such as "/data")");
    }
    rest.remove_prefix(scheme.size());
    const std::string_view authority = rest.substr(0, rest.find_first_of("/?#"));
    route.origin = read_origin(url, authority, scheme == "http://" ? 80 : 443);
    rest.remove_prefix(authority.size());
  }
  route.target = as_target(rest);
}

bool fails_before_request(const Route& route) {
  return route.failure == Failure::dns || route.failure == Failure::refused;
}

void read_failure(const Place& place, const Place& failure, Route& route) {
  const auto& names = failure_names();
  route.failure = static_cast<Failure>(std::ranges::find(names, failure->string) - names.begin() + 1);
  std::vector<std::string_view> unused{"status", "headers", "body"};
  if (fails_before_request(route)) unused.emplace_back("method");
  if (route.failure == Failure::refused || route.failure == Failure::hang) unused.emplace_back("latencyMs");
  for (const std::string_view key : unused) {
    if (const auto given = place.find(key)) given->fail(fmt::format("this has no use with {:?}", failure->string));
  }
  if (fails_before_request(route) && route.origin.host.empty()) failure.fail("this needs a URL with a host");
  if (route.failure == Failure::dns && Address::parse(route.origin.host, 0))
    failure.fail("an IP address is not looked up");
}

Route read_route(const Place& place) {
  Route route;
  read_url(place.at("url"), route);
  if (const auto method = place.find("method")) route.method = read_method(*method);
  if (const auto headers = place.find("headers")) route.headers = read_headers(*headers);
  if (const Json* latency = place->find("latencyMs")) route.latency = from_ms(latency->number);
  if (const Json* status = place->find("status")) route.status = static_cast<int>(status->number);
  if (const Json* body = place->find("body")) route.body = body->string;
  if (const auto failure = place.find("fail")) read_failure(place, *failure, route);
  return route;
}

/// Whether one keeps every request from reaching the other.
bool hides(const Route& one, const Route& other) {
  if (one.failure == other.failure) return false;
  if (one.failure == Failure::dns) return one.origin.host == other.origin.host;
  return one.failure == Failure::refused && one.origin == other.origin;
}

ClientGroup read_group(const Place& place) {
  ClientGroup group;
  if (const Json* at = place->find("atMs")) group.first = from_ms(at->number);
  if (const Json* every = place->find("everyMs")) group.interval = from_ms(every->number);
  if (const Json* rate = place->find("perSecond")) group.interval = from_ms(1000 / rate->number);
  if (group.interval > Duration{}) group.count = most_clients;
  if (const Json* count = place->find("count")) group.count = static_cast<std::uint64_t>(count->number);
  if (const Json* port = place->find("port")) group.port = static_cast<std::uint16_t>(port->number);
  if (const auto method = place.find("method")) group.method = read_method(*method);
  if (const Json* path = place->find("path")) group.target = as_target(path->string);
  if (const auto headers = place.find("headers")) group.headers = read_headers(*headers);
  if (const Json* body = place->find("body")) group.body = body->string;
  return group;
}

}  // namespace

Shape routes_shape() {
  return list(object({
      {"url", text(), "An http or https URL, or a path on a page's own origin. A final * matches any rest.",
       Need::required},
      {"method", text(), "Only requests with this method. Default: any."},
      {"latencyMs", milliseconds(), "From the end of the request to the answer or failure. Default: 0."},
      {"status", integer(200, 599), "The answer's status. Default: 200."},
      {"headers", map(text()), "The answer's headers."},
      {"body", text(), "The answer's body."},
      {"fail", choice(failure_names()), "How the request fails, in place of an answer."},
  }));
}

Shape clients_shape() {
  constexpr double day_ms = 86'400'000;
  return list(object({
      {"atMs", milliseconds(), "When the first arrives. Default: when the program starts to listen."},
      {"everyMs", number(0.001, day_ms), "The time from one to the next.", Need::exclusive},
      {"perSecond", number(0.0001, 1'000'000), "How many arrive each second, evenly spaced.", Need::exclusive},
      {"count", integer(0, most_clients), "How many arrive. Default: 1, or with a rate, the most allowed."},
      {"port", integer(1, 65535), "The program's port. Default: the first that it listens on."},
      {"method", text(), "The request's method. Default: GET."},
      {"path", text(), "The request's path and query. Default: /."},
      {"headers", map(text()), "The request's headers."},
      {"body", text(), "The request's body."},
  }));
}

std::vector<Route> read_routes(const Place& list) {
  std::vector<Route> routes;
  std::map<Origin, std::size_t> by_origin;  // The first of each; port 0 stands for a whole host.
  list.for_each([&](const Place& place) {
    const Route& route = routes.emplace_back(read_route(place));
    for (const Origin& origin : {route.origin, Origin{route.origin.host}}) {
      const Route& first = routes[by_origin.emplace(origin, routes.size() - 1).first->second];
      if (!hides(first, route) && !hides(route, first)) continue;
      place.fail(R"("dns" fails a whole host and "refused" a whole port, so no other route can share it)");
    }
  });
  return routes;
}

std::vector<ClientGroup> read_clients(const Place& list) {
  std::vector<ClientGroup> groups;
  list.for_each([&](const Place& place) { groups.push_back(read_group(place)); });
  return groups;
}

}  // namespace loopsim::scenario
