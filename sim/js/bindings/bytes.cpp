#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include "sim/core/byte_digits.h"
#include "sim/js/native.h"

namespace loopsim::js {
namespace {

using Bytes = v8::Local<v8::Uint8Array>;
using Text = v8::Local<v8::String>;

/// Clamped to the array, whose `length` a program can misreport.
std::span<char> span_of(Bytes bytes, std::size_t start = 0, std::size_t end = SIZE_MAX) {
  end = std::min(end, bytes->ByteLength());
  if (start >= end) return {};
  return {static_cast<char*>(bytes->Buffer()->Data()) + bytes->ByteOffset() + start, end - start};
}

std::string_view view_of(Bytes bytes) { return std::string_view(span_of(bytes)); }

/// V8 takes lengths as int; it rejects the largest as too long.
int string_length(std::size_t units) { return static_cast<int>(std::min<std::size_t>(units, INT_MAX)); }

// Steps for each byte or character, as bench/work.mjs measures them in Node 24.
constexpr double copying_steps = 0.04;
constexpr double comparing_steps = 0.015;
constexpr double searching_steps = 0.1;
constexpr double utf8_steps = 0.3;
constexpr double decoding_steps = 1.5;  // Of UTF-8 that is not ASCII.
constexpr double hex_steps = 0.6;
constexpr double base64_steps = 0.06;

/// Gives `count` back.
std::size_t charged(Realm& realm, std::size_t count, double steps_for_each) {
  const auto steps = static_cast<std::uint64_t>(static_cast<double>(count) * steps_for_each);
  if (steps > 0) realm.meter().spend(steps);
  return count;
}

std::size_t utf8_length(Realm& realm, Text text) {
  return charged(realm, text->Utf8LengthV2(realm.isolate()), utf8_steps);
}

std::size_t write_utf8(Realm& realm, Text text, Bytes bytes, std::size_t start, std::size_t end) {
  const auto room = span_of(bytes, start, end);
  if (room.empty()) return 0;
  constexpr auto flags = v8::String::WriteFlags::kReplaceInvalidUtf8;
  return charged(realm, text->WriteUtf8V2(realm.isolate(), room.data(), room.size(), flags), utf8_steps);
}

v8::MaybeLocal<v8::String> read_utf8(Realm& realm, Bytes bytes, std::size_t start, std::size_t end) {
  const auto part = span_of(bytes, start, end);
  auto made =
      v8::String::NewFromUtf8(realm.isolate(), part.data(), v8::NewStringType::kNormal, string_length(part.size()));
  const bool is_ascii = made.IsEmpty() || std::cmp_equal(made.ToLocalChecked()->Length(), part.size());
  charged(realm, part.size(), is_ascii ? copying_steps : decoding_steps);
  return made;
}

v8::MaybeLocal<v8::String> latin1_text(Realm& realm, std::string_view bytes, double steps_for_each) {
  charged(realm, bytes.size(), steps_for_each);
  return v8::String::NewFromOneByte(realm.isolate(), reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                    v8::NewStringType::kNormal, string_length(bytes.size()));
}

v8::MaybeLocal<v8::String> read_latin1(Realm& realm, Bytes bytes, std::size_t start, std::size_t end) {
  return latin1_text(realm, std::string_view(span_of(bytes, start, end)), copying_steps);
}

v8::MaybeLocal<v8::String> read_hex(Realm& realm, Bytes bytes, std::size_t start, std::size_t end) {
  return latin1_text(realm, to_hex(std::string_view(span_of(bytes, start, end))), hex_steps);
}

template <bool for_urls>
v8::MaybeLocal<v8::String> read_base64(Realm& realm, Bytes bytes, std::size_t start, std::size_t end) {
  return latin1_text(realm, to_base64(std::string_view(span_of(bytes, start, end)), for_urls), base64_steps);
}

/// Like Node, it reads the low byte of each character.
template <auto decode>
std::size_t write_digits(Realm& realm, Text text, Bytes bytes, std::size_t start, std::size_t end) {
  const auto room = span_of(bytes, start, end);
  charged(realm, room.size(), decode == from_hex ? hex_steps : 2 * base64_steps);
  const v8::String::ValueView view(realm.isolate(), text);  // V8 may not allocate while it lasts.
  if (view.is_one_byte())
    return decode(std::string_view(reinterpret_cast<const char*>(view.data8()), view.length()), room);
  return decode(std::string(view.data16(), view.data16() + view.length()), room);
}

v8::MaybeLocal<v8::String> read_utf16(Realm& realm, Bytes bytes, std::size_t start, std::size_t end) {
  const auto part = span_of(bytes, start, end);
  std::vector<std::uint16_t> aligned(part.size() / 2);
  if (!aligned.empty()) std::memcpy(aligned.data(), part.data(), aligned.size() * 2);
  return v8::String::NewFromTwoByte(realm.isolate(), aligned.data(), v8::NewStringType::kNormal,
                                    string_length(aligned.size()));
}

int compare(Realm& realm, Bytes left, Bytes right) {
  charged(realm, std::min(left->ByteLength(), right->ByteLength()), comparing_steps);
  return std::clamp(view_of(left).compare(view_of(right)), -1, 1);
}

double find(Realm& realm, Bytes bytes, Bytes wanted, std::size_t from, bool forwards) {
  const auto place =
      forwards ? view_of(bytes).find(view_of(wanted), from) : view_of(bytes).rfind(view_of(wanted), from);
  const std::size_t last = place != std::string_view::npos ? place : forwards ? bytes->ByteLength() : 0;
  charged(realm, std::max(last, from) - std::min(last, from),
          wanted->ByteLength() > 1 ? searching_steps : comparing_steps);
  return place == std::string_view::npos ? -1 : static_cast<double>(place);
}

v8::MaybeLocal<v8::Array> named_keys(Realm& realm, v8::Local<v8::Object> object) {
  return object->GetPropertyNames(realm.context(), v8::KeyCollectionMode::kOwnOnly, v8::ONLY_ENUMERABLE,
                                  v8::IndexFilter::kSkipIndices);
}

}  // namespace

Binding bytes_binding() {
  static constexpr std::array natives{
      Native{"utf8Length", native<utf8_length>},
      Native{"writeUtf8", native<write_utf8>},
      Native{"readUtf8", native<read_utf8>},
      Native{"readLatin1", native<read_latin1>},
      Native{"readUtf16", native<read_utf16>},
      Native{"readHex", native<read_hex>},
      Native{"readBase64", native<read_base64<false>>},
      Native{"readBase64url", native<read_base64<true>>},
      Native{"writeHex", native<write_digits<from_hex>>},
      Native{"writeBase64", native<write_digits<from_base64>>},
      Native{"compare", native<compare>},
      Native{"find", native<find>},
      Native{"namedKeys", native<named_keys>},
  };
  return natives;
}

}  // namespace loopsim::js
