#include "sim/scenario/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "sim/core/error.h"
#include "sim/scenario/wording.h"

namespace loopsim::scenario {
namespace {

// nlohmann's parser gives no positions and refuses trailing commas, so we take the tokens from its lexer.
using Lexer = nlohmann::detail::lexer<nlohmann::json, nlohmann::detail::iterator_input_adapter<const char*>>;
using Token = Lexer::token_type;

class Parser {
 public:
  Parser(std::string_view text, std::string_view file)
      : text_(text), file_(file), lexer_({text.data(), text.data() + text.size()}, /*ignore_comments_=*/true) {
    if (text.starts_with("\xEF\xBB\xBF")) counted_ = 3;
  }

  Json document() {
    advance();
    Json root = value(1);
    if (token_ != Token::end_of_input) unexpected("the end of the file");
    return root;
  }

 private:
  Json value(int depth) {
    if (depth > max_json_depth) fail(fmt::format("nested more than {} levels deep", max_json_depth));
    if (++values_ > max_json_values) fail(fmt::format("more than {} values", fmt::group_digits(max_json_values)));
    Json json{.position = position_};
    switch (token_) {
      case Token::begin_object: members(json, depth); break;
      case Token::begin_array:
        json.type = Json::Type::array;
        until(Token::end_array, "',' or ']'", [&] { json.children.push_back(value(depth + 1)); });
        break;
      case Token::value_string:
        json.type = Json::Type::string;
        json.string = lexer_.get_string();
        break;
      case Token::value_unsigned: number(json, static_cast<double>(lexer_.get_number_unsigned())); break;
      case Token::value_integer: number(json, static_cast<double>(lexer_.get_number_integer())); break;
      case Token::value_float: number(json, lexer_.get_number_float()); break;
      case Token::literal_true:
      case Token::literal_false:
        json.type = Json::Type::boolean;
        json.boolean = token_ == Token::literal_true;
        break;
      case Token::literal_null: break;
      default: unexpected("a value");
    }
    advance();
    return json;
  }

  static void number(Json& json, double value) {
    json.type = Json::Type::number;
    json.number = value;
  }

  void members(Json& object, int depth) {
    object.type = Json::Type::object;
    std::unordered_set<std::string> seen;
    until(Token::end_object, "',' or '}'", [&] {
      if (token_ != Token::value_string) unexpected("a key in double quotes");
      std::string key = lexer_.get_string();
      const Position key_position = position_;
      if (!seen.insert(key).second) fail("duplicate key " + quote(key));
      advance();
      if (token_ != Token::name_separator) unexpected("':'");
      advance();
      Json& member = object.children.emplace_back(value(depth + 1));
      member.key = std::move(key);
      member.key_position = key_position;
    });
  }

  void until(Token closer, std::string_view expected, const auto& read_one) {
    advance();
    while (token_ != closer) {
      read_one();
      if (token_ == closer) return;
      if (token_ != Token::value_separator) unexpected(expected);
      advance();
    }
  }

  void advance() {
    token_ = lexer_.scan();
    const std::size_t end = lexer_.get_position().chars_read_total;
    for (const std::size_t start = std::min(end - token_length(), text_.size()); counted_ < start; ++counted_) {
      const bool continues_character = (text_[counted_] & 0xC0) == 0x80;
      if (text_[counted_] == '\n') {
        position_ = {position_.line + 1, 1};
      } else if (!continues_character) {
        ++position_.column;
      }
    }
    // The lexer takes a NUL for the end of the input.
    const bool stopped_early = token_ == Token::end_of_input && end <= text_.size();
    if (token_ == Token::parse_error || stopped_early) fail(lexer_complaint());
  }

  [[nodiscard]] std::size_t token_length() const {
    switch (token_) {
      case Token::value_string:
      case Token::value_unsigned:
      case Token::value_integer:
      case Token::value_float: return lexer_.get_token_string().size();
      case Token::literal_true:
      case Token::literal_null: return 4;
      case Token::literal_false: return 5;
      default: return 1;
    }
  }

  [[nodiscard]] std::string lexer_complaint() const {
    if (text_.contains('\0')) return "the file has NUL bytes, as UTF-16 does; save it as UTF-8";
    const std::string_view complaint = lexer_.get_error_message();
    if (complaint.contains("UTF-8")) return "the file is not valid UTF-8; save it as UTF-8";
    if (complaint == "invalid literal") {
      return "not valid JSON: expected a number, true, false, null, a bracket, or text in straight double quotes";
    }
    return fmt::format("not valid JSON: {}", complaint);
  }

  [[noreturn]] void unexpected(std::string_view expected) const {
    fail(fmt::format("not valid JSON: expected {}, found {}", expected, Lexer::token_type_name(token_)));
  }

  [[noreturn]] void fail(std::string_view message) const { fail_at(file_, position_, message); }

  std::string_view text_;
  std::string_view file_;
  Lexer lexer_;
  std::size_t values_ = 0;
  Token token_ = Token::uninitialized;
  Position position_;        ///< Of `token_`.
  std::size_t counted_ = 0;  ///< The offset that `position_` stands for.
};

}  // namespace

const Json* Json::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Json::key);
  return found == children.end() ? nullptr : &*found;
}

Json parse_json(std::string_view text, std::string_view file) { return Parser(text, file).document(); }

void fail_at(std::string_view file, Position position, std::string_view message) {
  throw InputError(fmt::format("{}:{}:{}: {}", file, position.line, position.column, message));
}

}  // namespace loopsim::scenario
