#include "sim/core/byte_digits.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace loopsim {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view url_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// What each character is worth in either of two alphabets, or a negative number.
class DigitValues {
 public:
  constexpr DigitValues(std::string_view one, std::string_view other) {
    values_.fill(-1);
    for (std::size_t value = 0; value < one.size(); ++value) {
      values_.at(one[value]) = values_.at(other[value]) = static_cast<std::int16_t>(value);
    }
  }
  int operator()(char digit) const { return values_[static_cast<unsigned char>(digit)]; }

 private:
  std::array<std::int16_t, 256> values_{};
};

constexpr DigitValues hex_value(hex_digits, "0123456789ABCDEF");
constexpr DigitValues base64_value(base64_digits, url_digits);

}  // namespace

std::string to_hex(std::string_view bytes) {
  std::string text(2 * bytes.size(), '\0');
  for (char* out = text.data(); const unsigned char byte : bytes) {
    *out++ = hex_digits[byte >> 4];
    *out++ = hex_digits[byte & 15];
  }
  return text;
}

std::string to_base64(std::string_view bytes, bool for_urls) {
  const std::string_view digits = for_urls ? url_digits : base64_digits;
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  char* out = text.data();
  const auto put = [&](unsigned char first, unsigned char second, unsigned char third) {
    const int bits = first << 16 | second << 8 | third;
    *out++ = digits[bits >> 18];
    *out++ = digits[(bits >> 12) & 63];
    *out++ = digits[(bits >> 6) & 63];
    *out++ = digits[bits & 63];
  };
  for (; bytes.size() >= 3; bytes.remove_prefix(3)) put(bytes[0], bytes[1], bytes[2]);
  if (bytes.empty()) return text;
  put(bytes[0], bytes.size() > 1 ? bytes[1] : '\0', 0);
  const std::size_t missing = 3 - bytes.size();
  text.replace(text.size() - missing, missing, for_urls ? 0 : missing, '=');
  return text;
}

std::size_t from_hex(std::string_view text, std::span<char> room) {
  const std::size_t most = std::min(text.size() / 2, room.size());
  for (std::size_t filled = 0; filled < most; ++filled) {
    const int byte = hex_value(text[2 * filled]) << 4 | hex_value(text[2 * filled + 1]);
    if (byte < 0) return filled;
    room[filled] = static_cast<char>(byte);
  }
  return most;
}

std::size_t from_base64(std::string_view text, std::span<char> room) {
  std::size_t filled = 0;
  // Most text is whole groups of digits up to its end.
  for (; text.size() >= 4 && room.size() - filled >= 3; text.remove_prefix(4)) {
    const int bits =
        base64_value(text[0]) << 18 | base64_value(text[1]) << 12 | base64_value(text[2]) << 6 | base64_value(text[3]);
    if (bits < 0) break;
    room[filled++] = static_cast<char>(bits >> 16);
    room[filled++] = static_cast<char>(bits >> 8);
    room[filled++] = static_cast<char>(bits);
  }
  unsigned bits = 0;
  for (int held = 0; const char digit : text) {
    if (digit == '=' || filled == room.size()) break;
    if (base64_value(digit) < 0) continue;
    bits = bits << 6 | base64_value(digit);
    held += 6;
    if (held >= 8) room[filled++] = static_cast<char>(bits >> (held -= 8));
  }
  return filled;
}

}  // namespace loopsim
