#include "sim/check/golden.h"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "sim/core/text.h"

namespace loopsim::check {
namespace {

constexpr int format_version = 2;
constexpr std::string_view header = "loopsim golden ";
constexpr std::string_view runtime_prefix = "runtime ";
constexpr std::string_view search_prefix = "search ";
constexpr std::string_view exit_prefix = "exit ";
constexpr std::string_view no_newline = "no final newline";
constexpr std::string_view until = "stopped at until";

std::optional<int> number_after(std::string_view prefix, std::string_view line) {
  if (!line.starts_with(prefix)) return std::nullopt;
  int number = 0;
  const char* const end = line.data() + line.size();
  const auto [stop, error] = std::from_chars(line.data() + prefix.size(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

void append_order(std::string& text, const Order& order) {
  text += "order\n";
  for (const std::string_view line : lines_of(order.output)) {
    text += line == "\n" ? "|" : "| ";
    text += line;
  }
  if (!text.ends_with('\n')) text += fmt::format("\n{}\n", no_newline);
  if (order.until) text += fmt::format("{}\n", until);
  text += fmt::format("{}{}\n", exit_prefix, order.exit_code);
}

class Parser {
 public:
  Parser(std::string_view text, std::string_view file) : file_(file) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (is_utf16(text)) expected("UTF-8, but the file is UTF-16");
    lines_ = lines_of(text);
    advance();
  }

  Golden golden() {
    const auto version = number_after(header, line_);
    if (version > format_version) {
      throw InputError(fmt::format("{}:1: golden format {} needs a newer loopsim", file_, *version));
    }
    if (version < 1) expected(fmt::format("\"{}{}\"", header, format_version));
    advance();

    Golden golden;
    while (!line_.empty()) {
      if (!line_.starts_with(runtime_prefix)) expected("\"runtime NAME\"");
      auto& [orders, search] = golden[std::string(line_.substr(runtime_prefix.size()))];
      if (!orders.empty()) expected("each runtime once");
      advance();
      if (line_.starts_with(search_prefix)) {
        search = Coverage::parse(line_.substr(search_prefix.size()));
        if (!search) expected(R"("search all", "search default" or "search SAMPLES")");
        advance();
      }
      while (take("order")) orders.push_back(order());
      if (orders.empty()) expected("\"order\"");
    }
    return golden;
  }

 private:
  Order order() {
    Order order;
    for (; line_ == "|" || line_.starts_with("| "); advance()) {
      order.output += line_.substr(line_ == "|" ? 1 : 2);
      order.output += '\n';
    }
    if (!order.output.empty() && take(no_newline)) order.output.pop_back();
    order.until = take(until);
    const auto code = number_after(exit_prefix, line_);
    if (!code) expected(R"("| OUTPUT" or "exit CODE")");
    order.exit_code = *code;
    advance();
    return order;
  }

  bool take(std::string_view line) {
    if (line_ != line) return false;
    advance();
    return true;
  }

  /// Moves to the next line that is not blank; `line_` is empty at the end.
  void advance() {
    for (line_ = {}; line_.empty() && number_ < lines_.size(); ++number_) {
      line_ = lines_[number_].substr(0, lines_[number_].find_last_not_of(" \t\r\n") + 1);
    }
  }

  [[noreturn]] void expected(std::string_view what) const {
    throw DamagedGolden(fmt::format("{}:{}: damaged golden: expected {}", file_, std::max(number_, 1UZ), what));
  }

  std::string_view file_;
  std::vector<std::string_view> lines_;
  std::string_view line_;
  std::size_t number_ = 0;
};

}  // namespace

std::string format_golden(const Golden& golden) {
  std::string text = fmt::format("{}{}\n", header, format_version);
  for (const auto& [runtime, section] : golden) {
    text += fmt::format("\n{}{}\n", runtime_prefix, runtime);
    if (section.search) text += fmt::format("{}{}\n", search_prefix, section.search->text());
    for (const Order& order : section.orders) append_order(text, order);
  }
  return text;
}

Golden parse_golden(std::string_view text, std::string_view file) { return Parser(text, file).golden(); }

}  // namespace loopsim::check
