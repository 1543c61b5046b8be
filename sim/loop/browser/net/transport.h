#pragma once

#include "sim/io/outside/http_message.h"
#include "sim/loop/browser/browser_loop.h"

namespace loopsim::browser {

/// Chrome's limit under HTTP/1.1. Further requests wait for one of them.
inline constexpr std::size_t connections_per_host = 6;

using RequestId = std::uint32_t;

struct Request {
  /// Chrome's cache lets one request for a URL out at a time, unless they bypass it.
  enum class Cache : std::uint8_t { bypassed, validated, used };

  Origin origin;
  std::string method;
  std::string target;
  http::Headers headers;
  std::string body;
  Cache cache = Cache::bypassed;
  /// Runs as a networking task: once for the head or a failure, and then once after each `Rest::to_come`.
  std::function<Completion()> on_news;

  /// For a trace.
  [[nodiscard]] std::string describe(std::string_view news) const {
    return std::string(news) + " of " + method + " " + origin.host + target;
  }
};

struct ReplyHead {
  int status = 0;  ///< 0 is a failure.
  http::Headers headers;
};

enum class Rest : std::uint8_t { to_come, none, lost };

/// What carries a page's requests, as Chrome's network process does. A request lasts until it is closed.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual ReplyHead take_head(RequestId id) = 0;
  virtual std::string take_bytes(RequestId id) = 0;
  /// What follows the bytes that were taken, as it is known by now or else as it was known when the head came.
  virtual Rest ask_for_rest(RequestId id, bool with_head) = 0;
  /// Blocks until the whole answer is there. No task is queued for it.
  virtual void wait_for(RequestId id) = 0;
  /// Frees its connection, and drops its tasks.
  virtual void close(RequestId id) = 0;
};

}  // namespace loopsim::browser
