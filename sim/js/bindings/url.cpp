// Parses URLs with ada, as Node does. A URL is its serialised text, so nothing outlives a call.
#include <memory>
#include <type_traits>

#include "sim/js/native.h"

// libnode exports ada's C interface, but installs no header for it.
extern "C" {
struct AdaUrl;
struct AdaText {
  const char* data;
  std::size_t size;
};
AdaUrl* ada_parse(const char*, std::size_t);
AdaUrl* ada_parse_with_base(const char*, std::size_t, const char*, std::size_t);
void ada_free(AdaUrl*);
bool ada_is_valid(AdaUrl*);
AdaText ada_get_href(AdaUrl*);
bool ada_set_protocol(AdaUrl*, const char*, std::size_t);
bool ada_set_username(AdaUrl*, const char*, std::size_t);
bool ada_set_password(AdaUrl*, const char*, std::size_t);
bool ada_set_host(AdaUrl*, const char*, std::size_t);
bool ada_set_hostname(AdaUrl*, const char*, std::size_t);
bool ada_set_port(AdaUrl*, const char*, std::size_t);
bool ada_set_pathname(AdaUrl*, const char*, std::size_t);
void ada_set_search(AdaUrl*, const char*, std::size_t);
void ada_set_hash(AdaUrl*, const char*, std::size_t);
}

namespace loopsim::js {
namespace {

using ParsedUrl = std::unique_ptr<AdaUrl, decltype([](AdaUrl* url) { ada_free(url); })>;

Value href_of(Realm& realm, const ParsedUrl& url) {
  if (!ada_is_valid(url.get())) return v8::Undefined(realm.isolate());
  const AdaText href = ada_get_href(url.get());
  return to_js(realm.isolate(), std::string_view(href.data, href.size));
}

Value normalise_url(Realm& realm, const std::string& text) {
  return href_of(realm, ParsedUrl(ada_parse(text.data(), text.size())));
}

Value resolve_url(Realm& realm, const std::string& text, const std::string& base) {
  return href_of(realm, ParsedUrl(ada_parse_with_base(text.data(), text.size(), base.data(), base.size())));
}

template <auto set>
Value with_url_part(Realm& realm, const std::string& href, const std::string& value) {
  const ParsedUrl url(ada_parse(href.data(), href.size()));
  const auto apply = [&] { return set(url.get(), value.data(), value.size()); };
  if constexpr (std::is_void_v<decltype(apply())>) {
    apply();
  } else if (!apply()) {
    return v8::Undefined(realm.isolate());  // It may have been changed half way.
  }
  return href_of(realm, url);
}

}  // namespace

Binding url_binding() {
  static constexpr auto natives = std::to_array<Native>({
      {"normalise", native<normalise_url>},
      {"resolve", native<resolve_url>},
      {"protocol", native<with_url_part<ada_set_protocol>>},
      {"username", native<with_url_part<ada_set_username>>},
      {"password", native<with_url_part<ada_set_password>>},
      {"host", native<with_url_part<ada_set_host>>},
      {"hostname", native<with_url_part<ada_set_hostname>>},
      {"port", native<with_url_part<ada_set_port>>},
      {"pathname", native<with_url_part<ada_set_pathname>>},
      {"search", native<with_url_part<ada_set_search>>},
      {"hash", native<with_url_part<ada_set_hash>>},
  });
  return natives;
}

}  // namespace loopsim::js
