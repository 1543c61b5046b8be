#pragma once

#include <deque>

#include "sim/io/sockets/sockets.h"
#include "sim/loop/browser/net/transport.h"

namespace loopsim::browser {

/// Requests to real servers, each over an HTTP/1.1 connection of its own.
class SocketTransport final : public Transport {
 public:
  SocketTransport(BrowserLoop& loop, Clock& clock, Backend& backend, const World& world);

  void send(RequestId id, Request request);

  ReplyHead take_head(RequestId id) override;
  std::string take_bytes(RequestId id) override;
  Rest ask_for_rest(RequestId id, bool with_head) override;
  void wait_for(RequestId id) override;
  void close(RequestId id) override;

 private:
  struct Exchange {
    Request request;
    http::MessageReader reader;
    /// Those that are still to be tried.
    std::deque<Address> addresses;
    std::optional<SocketId> socket;
    SourceId source = 0;
    ByteQueue output;
    ByteQueue input;
    std::string content;
    Rest rest = Rest::to_come;
    QueuedId news;
    bool wants_news = true;
    bool is_connected = false;
    bool has_head = false;
  };

  struct Server {
    std::size_t connections = 0;
    std::deque<RequestId> waiting;
  };

  void start_waiting(const Origin& origin);
  void connect(Exchange& exchange);
  void serve(Exchange& exchange);
  void receive(Exchange& exchange);
  void disconnect(Exchange& exchange);
  void finish(Exchange& exchange, Rest rest);
  void tell(Exchange& exchange);

  BrowserLoop& loop_;
  Clock& clock_;
  Backend& backend_;
  const World& world_;
  std::map<RequestId, Exchange> exchanges_;
  std::map<Origin, Server> servers_;
};

}  // namespace loopsim::browser
