#pragma once

#include <set>

#include "sim/loop/browser/net/transport.h"

namespace loopsim::browser {

/// Requests whose answers are known beforehand. Each is given its time of arrival at once, so that the network goes on
/// while the page is blocked.
///
/// Which connection a request gets goes by typical times. A wrong guess moves its answer by no more than the range of
/// `resourceLoad`, over which the answer races anyway.
class PlannedTransport final : public Transport {
 public:
  PlannedTransport(BrowserLoop& loop, Clock& clock, const World& world);

  void send(RequestId id, Request request, Route answer);

  ReplyHead take_head(RequestId id) override;
  std::string take_bytes(RequestId id) override;
  Rest ask_for_rest(RequestId id, bool with_head) override;
  void wait_for(RequestId id) override;
  void close(RequestId id) override;

 private:
  /// Unset: never.
  using When = std::optional<Moment>;

  struct Exchange {
    Request request;
    Route answer;
    QueuedId news;
    When start;
    When arrival;
    When head_taken;
    bool is_whole = false;
  };

  struct Server {
    Server() { free_at.fill(Moment{}); }

    std::array<When, connections_per_host> free_at;
    /// By target: when the last request for it lets the next one out.
    std::map<std::string, When> unlocked_at;
    std::set<RequestId> unanswered;
  };

  void plan(Exchange& exchange, Moment now);
  void hold(const Exchange& exchange, When& connection);
  void plan_again();
  void queue_news(Exchange& exchange, Moment arrival, std::string_view what);

  BrowserLoop& loop_;
  Clock& clock_;
  const World& world_;
  std::map<RequestId, Exchange> exchanges_;
  std::map<Origin, Server> servers_;
  /// Those with a connection that was given up early.
  std::set<Origin> disturbed_;
  std::map<std::pair<Origin, std::string>, Instant> fresh_until_;
};

}  // namespace loopsim::browser
