#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "sim/io/sockets/byte_queue.h"

// As much of HTTP/1.1 as the peers outside a program need: they write whole messages.
namespace loopsim::http {

using Headers = std::map<std::string, std::string>;

std::string lower_case(std::string_view text);
std::string_view reason_phrase(int status);

/// The defaults, whose names are in lower case, apply where the headers do not have them.
std::string format_head(std::string_view start_line, const Headers& headers, Headers defaults);

struct Head {
  // The words of the first line: a method, target and version, or a version and status.
  std::string first, second, third;
  Headers headers;  ///< By name in lower case.

  [[nodiscard]] int status() const;
  [[nodiscard]] bool has(const std::string& name, std::string_view token) const;
};

/// Finds where one message ends.
class MessageReader {
 public:
  enum class Kind : std::uint8_t { request, response, response_to_head };
  enum class Stage : std::uint8_t { head, body, chunk_size, chunk, trailers, until_closed, complete, malformed };

  explicit MessageReader(Kind kind) : kind_(kind) {}

  /// Takes from the queue what belongs to the message, and says how far that has come. `content` gets the body.
  Stage read(ByteQueue& input, std::string* content = nullptr);
  [[nodiscard]] const Head& head() const { return head_; }

 private:
  Stage after_line(std::string_view line);
  Stage after_head();

  Kind kind_;
  Stage stage_ = Stage::head;
  Head head_;
  std::uint64_t left_ = 0;
};

}  // namespace loopsim::http
