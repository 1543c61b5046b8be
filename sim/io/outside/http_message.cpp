#include "sim/io/outside/http_message.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace loopsim::http {
namespace {

constexpr std::string_view line_end = "\r\n";
constexpr std::size_t longest_line = 1 << 20;

bool parse_number(std::string_view text, auto& number, int base = 10) {
  return std::from_chars(text.begin(), text.end(), number, base).ec == std::errc();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

std::string_view reason_phrase(int status) {
  static const std::map<int, std::string_view> phrases = {{200, "OK"},
                                                          {201, "Created"},
                                                          {202, "Accepted"},
                                                          {204, "No Content"},
                                                          {206, "Partial Content"},
                                                          {301, "Moved Permanently"},
                                                          {302, "Found"},
                                                          {303, "See Other"},
                                                          {304, "Not Modified"},
                                                          {307, "Temporary Redirect"},
                                                          {308, "Permanent Redirect"},
                                                          {400, "Bad Request"},
                                                          {401, "Unauthorized"},
                                                          {402, "Payment Required"},
                                                          {403, "Forbidden"},
                                                          {404, "Not Found"},
                                                          {405, "Method Not Allowed"},
                                                          {406, "Not Acceptable"},
                                                          {408, "Request Timeout"},
                                                          {409, "Conflict"},
                                                          {410, "Gone"},
                                                          {412, "Precondition Failed"},
                                                          {413, "Payload Too Large"},
                                                          {415, "Unsupported Media Type"},
                                                          {418, "I'm a Teapot"},
                                                          {422, "Unprocessable Entity"},
                                                          {429, "Too Many Requests"},
                                                          {500, "Internal Server Error"},
                                                          {501, "Not Implemented"},
                                                          {502, "Bad Gateway"},
                                                          {503, "Service Unavailable"},
                                                          {504, "Gateway Timeout"}};
  const auto found = phrases.find(status);
  return found == phrases.end() ? "unknown" : found->second;
}

std::string format_head(std::string_view start_line, const Headers& headers, Headers defaults) {
  std::string head = fmt::format("{}\r\n", start_line);
  for (const auto& [name, value] : headers) {
    defaults.erase(lower_case(name));
    head += fmt::format("{}: {}\r\n", name, value);
  }
  for (const auto& [name, value] : defaults) head += fmt::format("{}: {}\r\n", name, value);
  return head += line_end;
}

int Head::status() const {
  int status = 0;
  return first.starts_with("HTTP/") && parse_number(second, status) ? status : 0;
}

bool Head::has(const std::string& name, std::string_view token) const {
  const auto header = headers.find(name);
  return header != headers.end() && lower_case(header->second).contains(token);
}

MessageReader::Stage MessageReader::read(ByteQueue& input, std::string* content) {
  const auto take_content = [&](std::size_t count) {
    if (content != nullptr) *content += input.view().substr(0, count);
    input.drop(count);
  };
  while (stage_ != Stage::complete && stage_ != Stage::malformed && !input.empty()) {
    if (stage_ == Stage::until_closed) {
      take_content(input.size());
    } else if (stage_ == Stage::body || stage_ == Stage::chunk) {
      const std::size_t count = std::min<std::uint64_t>(left_, input.size());
      take_content(count);
      left_ -= count;
      if (left_ == 0) stage_ = stage_ == Stage::body ? Stage::complete : Stage::chunk_size;
    } else {
      const std::size_t length = input.view().find(line_end);
      if (length == std::string_view::npos) return input.size() > longest_line ? Stage::malformed : stage_;
      stage_ = after_line(input.view().substr(0, length));
      input.drop(length + line_end.size());
    }
  }
  return stage_;
}

MessageReader::Stage MessageReader::after_line(std::string_view line) {
  if (stage_ == Stage::trailers) return line.empty() ? Stage::complete : stage_;
  if (stage_ == Stage::chunk_size) {
    if (line.empty()) return stage_;  // It ends the chunk before.
    if (!parse_number(line, left_, 16)) return Stage::malformed;
    return left_ == 0 ? Stage::trailers : Stage::chunk;
  }
  if (line.empty()) return head_.first.empty() ? stage_ : after_head();
  if (head_.first.empty()) {
    std::istringstream(std::string(line)) >> head_.first >> head_.second >> head_.third;
    const bool is_http = kind_ == Kind::request ? head_.third.starts_with("HTTP/1.") : head_.status() != 0;
    return is_http ? stage_ : Stage::malformed;
  }
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return Stage::malformed;
  const std::size_t value = std::min(line.find_first_not_of(" \t", colon + 1), line.size());
  head_.headers[lower_case(line.substr(0, colon))] = line.substr(value);
  return stage_;
}

// RFC 9112, section 6.3.
MessageReader::Stage MessageReader::after_head() {
  const int status = head_.status();
  if (status >= 100 && status < 200 && status != 101) {
    head_ = {};
    return Stage::head;
  }
  if (kind_ == Kind::response_to_head || status == 101 || status == 204 || status == 304) return Stage::complete;
  if (head_.has("transfer-encoding", "chunked")) return Stage::chunk_size;
  const auto length = head_.headers.find("content-length");
  if (length == head_.headers.end()) return kind_ == Kind::request ? Stage::complete : Stage::until_closed;
  if (!parse_number(length->second, left_)) return Stage::malformed;
  return left_ == 0 ? Stage::complete : Stage::body;
}

}  // namespace loopsim::http
