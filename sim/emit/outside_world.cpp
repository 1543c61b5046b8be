#include "sim/emit/outside_world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "sim/core/error.h"
#include "sim/emit/outside_part.h"
#include "sim/scenario/names.h"

namespace loopsim::emit {
namespace {

using scenario::string_literal;

/// What a route and a client both have.
std::string message_fields(const auto& message) {
  std::vector<std::string> headers;
  headers.reserve(message.headers.size());
  for (const auto& [name, value] : message.headers) {
    headers.push_back(fmt::format("[{}, {}]", string_literal(name), string_literal(value)));
  }
  return fmt::format("method: {}, path: {}, headers: [{}], body: {}", string_literal(message.method),
                     string_literal(message.target), fmt::join(headers, ", "), string_literal(message.body));
}

std::string route_line(const Route& route) {
  constexpr std::array failures{"", "dns", "refused", "reset", "close", "hang"};
  constexpr int https_port = 443;
  if (route.origin.port == https_port) {
    throw InputError(fmt::format("emit: the program cannot serve https://{}; use an http URL", route.origin.host));
  }
  return fmt::format("  {{ origin: {}, {}, status: {}, latencyMs: {}, fail: '{}' }},\n",
                     string_literal(fmt::format("{} {}", route.origin.host, route.origin.port)), message_fields(route),
                     route.status, to_ms(route.latency), failures.at(std::to_underlying(route.failure)));
}

std::string clients_line(const ClientGroup& group) {
  return fmt::format("  {{ atMs: {}, everyMs: {}, count: {}, port: {}, {} }},\n",
                     group.first ? fmt::to_string(to_ms(*group.first)) : "null", to_ms(group.interval), group.count,
                     group.port.value_or(0), message_fields(group));
}

}  // namespace

std::string outside_world(const World& world) {
  if (world.network.empty() && world.clients.empty()) return "";
  std::string source = "// The outside world.\nconst routes = [\n";
  for (const Route& route : world.network) source += route_line(route);
  source += "];\nconst clients = [\n";
  for (const ClientGroup& group : world.clients) source += clients_line(group);
  return source.append("];\n\n").append(node_parts::outside);
}

}  // namespace loopsim::emit
