#include <algorithm>
#include <ranges>

#include "sim/js/native.h"
#include "sim/loop/browser/net/requests.h"
#include "sim/threads/group.h"
#include "sim/web/web_realm.h"

namespace loopsim::web {
namespace {

using browser::RequestId;
using js::native;

browser::Requests& requests(WebRealm& realm) {
  if (!realm.requests) {
    realm.requests = std::make_shared<browser::Requests>(realm.loop, realm.clock(), *realm.backend, realm.world());
  }
  return *realm.requests;
}

std::string bytes_in(v8::Local<v8::Uint8Array> array) {
  std::string bytes(array->ByteLength(), '\0');
  array->CopyContents(bytes.data(), bytes.size());
  return bytes;
}

js::Value array_of(WebRealm& realm, std::string_view bytes) {
  return v8::Uint8Array::New(realm.buffer_of(bytes), 0, bytes.size());
}

http::Headers headers_in(const std::string& lines) {
  http::Headers headers;
  for (const auto range : std::views::split(lines, '\n')) {
    const std::string_view line(range);
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos) headers.emplace(line.substr(0, colon), line.substr(colon + 1));
  }
  return headers;
}

int way_of(WebRealm& realm, const std::string& host, std::uint16_t port, const std::string& method,
           const std::string& target) {
  return std::to_underlying(requests(realm).way_of({host, port}, method, target));
}

RequestId send_request(WebRealm& realm, std::uint32_t slot, const std::string& host, std::uint16_t port,
                       const std::string& method, const std::string& target, const std::string& headers,
                       v8::Local<v8::Uint8Array> body, int cache, const std::string& file, const std::string& type) {
  // Towards the limit: a request takes real time.
  constexpr std::uint64_t steps = 5'000;
  realm.meter().count(steps);
  Route unrouted{.status = 404, .body = "not found"};
  if (!host.empty()) unrouted.failure = Route::Failure::reset;
  if (!file.empty()) {
    unrouted = {.headers = {{"content-type", type}}, .body = realm.files->read_file(file).value_or("")};
  }
  const auto on_news = [&realm, slot] { return realm.callback_for(js::Hook::runCallback, slot)(); };
  return requests(realm).send({{host, port},
                               method,
                               target,
                               headers_in(headers),
                               bytes_in(body),
                               static_cast<browser::Request::Cache>(cache),
                               on_news},
                              unrouted);
}

std::vector<std::string> take_head(WebRealm& realm, RequestId id) {
  const auto [status, headers] = requests(realm).transport_of(id).take_head(id);
  std::vector<std::string> fields{std::to_string(status), std::string(http::reason_phrase(status))};
  for (const auto& [name, value] : headers) fields.insert(fields.end(), {name, value});
  return fields;
}

js::Value take_bytes(WebRealm& realm, RequestId id) {
  return array_of(realm, requests(realm).transport_of(id).take_bytes(id));
}

int ask_for_rest(WebRealm& realm, RequestId id, bool with_head) {
  return std::to_underlying(requests(realm).transport_of(id).ask_for_rest(id, with_head));
}

void wait_for(WebRealm& realm, RequestId id) { requests(realm).transport_of(id).wait_for(id); }
void close_request(WebRealm& realm, RequestId id) { requests(realm).transport_of(id).close(id); }

/// Other loops first catch up, so that each finds the URLs that there are at its own time.
auto lock_objects(WebRealm& realm) {
  realm.thread.sync();
  return realm.thread.group().lock();
}

void add_object(WebRealm& realm, const std::string& url, const std::string& type, v8::Local<v8::Uint8Array> bytes) {
  const auto lock = lock_objects(realm);
  (*realm.objects)[url] = {type, bytes_in(bytes)};
}

void remove_object(WebRealm& realm, const std::string& url) {
  const auto lock = lock_objects(realm);
  realm.objects->erase(url);
}

std::optional<std::vector<js::Value>> find_object(WebRealm& realm, const std::string& url) {
  const auto lock = lock_objects(realm);
  const auto found = realm.objects->find(url);
  if (found == realm.objects->end()) return std::nullopt;
  return {{js::to_js(realm.isolate(), found->second.type), array_of(realm, found->second.bytes)}};
}

}  // namespace

js::Binding net_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"wayOf", native<way_of>},
      {"send", native<send_request>},
      {"takeHead", native<take_head>},
      {"takeBytes", native<take_bytes>},
      {"askForRest", native<ask_for_rest>},
      {"waitFor", native<wait_for>},
      {"close", native<close_request>},
      {"addObject", native<add_object>},
      {"removeObject", native<remove_object>},
      {"findObject", native<find_object>},
  });
  return natives;
}

}  // namespace loopsim::web
