#include "sim/loop/browser/net/planned_transport.h"

#include <algorithm>
#include <charconv>

namespace loopsim::browser {
namespace {

// After this, a request stops waiting for the cache: net/http/http_cache_transaction.cc in Chromium.
constexpr Duration longest_cache_lock = std::chrono::seconds(20);

Instant typical(const std::optional<Moment>& when) { return when ? when->at : Instant::max(); }

/// For how long the cache may answer in the server's place.
Duration lifetime_of(const Route& answer) {
  for (const auto& [name, value] : answer.headers) {
    if (http::lower_case(name) != "cache-control" || value.contains("no-store") || value.contains("no-cache")) continue;
    constexpr std::string_view key = "max-age=";
    const std::size_t found = value.find(key);
    std::int32_t seconds = 0;
    if (found != std::string::npos) std::from_chars(&value[found + key.size()], value.data() + value.size(), seconds);
    return std::chrono::seconds(seconds);
  }
  return {};
}

}  // namespace

PlannedTransport::PlannedTransport(BrowserLoop& loop, Clock& clock, const World& world)
    : loop_(loop), clock_(clock), world_(world) {
  loop.queues().gather_with([this] { plan_again(); });
}

void PlannedTransport::send(RequestId id, Request request, Route answer) {
  plan_again();
  Exchange& exchange = exchanges_[id] = {std::move(request), std::move(answer)};
  servers_[exchange.request.origin].unanswered.insert(id);
  plan(exchange, clock_.mark());
}

void PlannedTransport::plan(Exchange& exchange, Moment now) {
  const Timeline& timeline = clock_.timeline();
  const Request& request = exchange.request;
  Server& server = servers_[request.origin];
  Moment ready = now;
  Instant fresh_until{};
  if (request.cache != Request::Cache::bypassed) {
    const auto stored = fresh_until_.find({request.origin, request.target});
    if (stored != fresh_until_.end()) fresh_until = stored->second;
    if (const auto lock = server.unlocked_at.find(request.target); lock != server.unlocked_at.end()) {
      const bool gives_up = typical(lock->second) > now.at + longest_cache_lock;
      ready = gives_up ? now + longest_cache_lock : timeline.later_of(now, *lock->second);
      if (!gives_up && lock->second->at > now.at) fresh_until = ready.at + lifetime_of(exchange.answer);
    }
  }
  const bool is_cached = request.cache == Request::Cache::used && ready.at < fresh_until;

  // Of the connections that are free in time, the last to be so, which leaves the others to later requests.
  When& connection = *std::ranges::min_element(server.free_at, {}, [&](const When& free_at) {
    return std::pair(std::max(typical(free_at), ready.at), -typical(free_at));
  });
  exchange.start = is_cached ? ready : connection.transform([&](Moment at) { return timeline.later_of(ready, at); });
  exchange.arrival.reset();
  if (exchange.start && exchange.answer.failure != Route::Failure::hang) {
    const Duration latency = is_cached ? Duration{} : exchange.answer.latency;
    exchange.arrival = timeline.after(*exchange.start + latency, world_.costs.resource_load);
    queue_news(exchange, *exchange.arrival, "response");
  }
  if (!is_cached) hold(exchange, connection);
}

void PlannedTransport::hold(const Exchange& exchange, When& connection) {
  const Request& request = exchange.request;
  connection = exchange.arrival;
  if (request.cache != Request::Cache::bypassed) servers_[request.origin].unlocked_at[request.target] = connection;
}

// Put off until the loop next looks, since one signal may abort a great many requests.
void PlannedTransport::plan_again() {
  for (const Origin& origin : std::exchange(disturbed_, {})) {
    const Moment now = clock_.mark();
    Server& server = servers_[origin];
    server.free_at.fill(Moment{});
    server.unlocked_at.clear();
    std::vector<Exchange*> waiting;
    for (const RequestId id : server.unanswered) {
      Exchange& exchange = exchanges_.at(id);
      if (typical(exchange.start) > now.at) {
        waiting.push_back(&exchange);
      } else if (typical(exchange.arrival) > now.at) {
        hold(exchange, *std::ranges::min_element(server.free_at, {}, typical));
      }
    }
    for (Exchange* exchange : waiting) {
      loop_.queues().cancel(exchange->news);
      plan(*exchange, now);
    }
  }
}

void PlannedTransport::queue_news(Exchange& exchange, Moment arrival, std::string_view what) {
  const Request& request = exchange.request;
  exchange.news = loop_.queue_from_outside(TaskSource::networking, request.on_news, arrival, request.describe(what));
}

ReplyHead PlannedTransport::take_head(RequestId id) {
  Exchange& exchange = exchanges_.at(id);
  const auto& [request, answer] = std::tie(exchange.request, exchange.answer);
  servers_[request.origin].unanswered.erase(id);
  if (answer.failure != Route::Failure::none) return {};
  exchange.head_taken = clock_.mark();
  if (request.method == "GET" && lifetime_of(answer) > Duration{}) {
    Instant& fresh_until = fresh_until_[{request.origin, request.target}];
    if (fresh_until < clock_.now()) fresh_until = clock_.now() + lifetime_of(answer);
  }
  ReplyHead head{answer.status};
  for (const auto& [name, value] : answer.headers) head.headers.emplace(http::lower_case(name), value);
  if (answer.status != 204 && answer.status != 304) {
    head.headers.insert({{"content-length", std::to_string(answer.body.size())}, {"content-type", "text/plain"}});
  }
  return head;
}

std::string PlannedTransport::take_bytes(RequestId id) { return std::exchange(exchanges_.at(id).answer.body, {}); }

// The bytes come with the head. That they are all is told by a message of its own, a little later.
Rest PlannedTransport::ask_for_rest(RequestId id, bool with_head) {
  Exchange& exchange = exchanges_.at(id);
  if (std::exchange(exchange.is_whole, true)) return Rest::none;
  const Timeline& timeline = clock_.timeline();
  const Moment end = timeline.after(*exchange.arrival, world_.costs.response_end);
  if (loop_.queues().is_quiet_until(end)) {
    clock_.sleep_until(end);
  } else if (!timeline.has_happened({end, {.kind = TaskKind::io}}, with_head ? *exchange.head_taken : clock_.mark())) {
    queue_news(exchange, timeline.later_of(clock_.mark(), end), "end of body");
    return Rest::to_come;
  }
  return Rest::none;
}

void PlannedTransport::wait_for(RequestId id) {
  Exchange& exchange = exchanges_.at(id);
  loop_.queues().cancel(exchange.news);
  if (!exchange.arrival && !world_.until) {
    throw Halt::limit("a synchronous request would wait for ever; end the run with --until");
  }
  const Moment end = exchange.arrival ? *exchange.arrival : Moment{*world_.until + Duration(1)};
  clock_.is_real() ? clock_.block(end.at - clock_.now()) : clock_.sleep_until(end);
  exchange.is_whole = true;
}

void PlannedTransport::close(RequestId id) {
  const Exchange exchange = std::move(exchanges_.extract(id).mapped());
  loop_.queues().cancel(exchange.news);
  const Origin& origin = exchange.request.origin;
  if (servers_[origin].unanswered.erase(id) > 0) disturbed_.insert(origin);
}

}  // namespace loopsim::browser
