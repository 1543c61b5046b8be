#pragma once

#include <span>
#include <string>
#include <string_view>

/// Bytes as hex or base64 digits. The decoders are as lenient as Node's Buffer, and say how much of `room` they filled.
namespace loopsim {

std::string to_hex(std::string_view bytes);
/// The alphabet for URLs has no padding.
std::string to_base64(std::string_view bytes, bool for_urls = false);

/// Stops at the first pair that is not two digits.
std::size_t from_hex(std::string_view text, std::span<char> room);
/// Takes both alphabets, skips anything else, and stops at padding.
std::size_t from_base64(std::string_view text, std::span<char> room);

}  // namespace loopsim
