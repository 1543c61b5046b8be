#include "sim/verify/site.h"

#include <fmt/format.h>

#include <charconv>

#include "sim/core/byte_digits.h"
#include "sim/emit/emit.h"
#include "sim/io/outside/http_message.h"
#include "sim/scenario/files.h"

namespace loopsim::verify {
namespace {

constexpr std::uintmax_t most_served_mib = 64;
constexpr auto patience_for_a_route = std::chrono::seconds(2);

std::string_view type_of(const std::string& path) {
  static const std::map<std::string, std::string_view> types{
      {".html", "text/html"}, {".htm", "text/html"},         {".js", "text/javascript"}, {".mjs", "text/javascript"},
      {".css", "text/css"},   {".json", "application/json"}, {".svg", "image/svg+xml"},  {".cjs", "text/javascript"}};
  const auto found = types.find(scenario::extension_of(path));
  return found == types.end() ? "text/plain" : found->second;
}

/// The script's lines keep their numbers. `\x3C` means `<` in a string or a pattern, and does no harm in a comment.
std::string page_around(std::string script, bool is_module) {
  if (script.starts_with("\xEF\xBB\xBF")) script.erase(0, 3);
  for (std::size_t at = 0; (at = script.find('<', at)) != std::string::npos; ++at) {
    const std::string next = http::lower_case(std::string_view(script).substr(at + 1, 7));
    if (next == "/script" || next.starts_with("!--")) script.replace(at, 1, "\\x3C");
  }
  return fmt::format("<!doctype html><body><script{}>{}</script>", is_module ? " type=\"module\"" : "", script);
}

/// Of a URL as the browser has normalised it.
std::pair<Origin, std::string> origin_and_target(const std::string& url) {
  if (url.starts_with(page_url)) return {{}, url.substr(page_url.size() - 1)};
  const std::size_t start = url.find("//") + 2;
  const std::size_t end = std::min(url.find('/', start), url.size());
  constexpr std::uint16_t http_port = 80;
  constexpr std::uint16_t https_port = 443;
  Origin origin{url.substr(start, end - start), url.starts_with("https") ? https_port : http_port};
  if (const std::size_t colon = origin.host.rfind(':'); colon != std::string::npos && !origin.host.ends_with(']')) {
    std::from_chars(&origin.host[colon + 1], origin.host.data() + origin.host.size(), origin.port);
    origin.host.erase(colon);
  }
  return {origin, url.substr(end)};
}

void fail_request(DevTools& browser, const Json& paused) {
  browser.send("", "Fetch.failRequest", {{"requestId", paused.at("requestId")}, {"errorReason", "NameNotResolved"}});
}

}  // namespace

void fulfil(DevTools& browser, const Json& paused, int status, std::string_view type, std::string_view body) {
  const Json headers{{{"name", "content-type"}, {"value", fmt::format("{}; charset=utf-8", type)}},
                     {{"name", "cache-control"}, {"value", "no-store"}}};
  browser.send("", "Fetch.fulfillRequest",
               {{"requestId", paused.at("requestId")},
                {"responseCode", status},
                {"responseHeaders", headers},
                {"body", to_base64(body)}});
}

Site::Site(DevTools& browser, const Scenario& scenario) : browser_(browser), scenario_(scenario) {
  const std::filesystem::path& file = scenario.program.file;
  if (scenario.program.steps) {
    emit::Emitted emitted = emit::emit(scenario, "chrome");
    page_ = std::move(emitted.source);
    steps_offset_ = emitted.steps_offset;
  } else {
    page_ = scenario.program.piped ? *scenario.program.piped : scenario::read_file(file, most_served_mib);
    if (!scenario::is_page(file)) page_ = page_around(std::move(page_), file.extension() == ".mjs");
  }
  if (!scenario.world.network.empty()) outside_ = Outside::start(scenario.world);
}

void Site::answer(const Json& paused) {
  if (paused.contains("responseStatusCode") || paused.contains("responseErrorReason")) {
    --awaited_;
    last_news_ = WallClock::now();
    return browser_.send("", "Fetch.continueRequest", {{"requestId", paused.at("requestId")}});
  }
  const Json& request = paused.at("request");
  const auto [origin, target] = origin_and_target(request.at("url"));
  const bool is_own = origin == Origin{};
  if (is_own && target == "/" && paused.at("resourceType") == "Document") {
    return fulfil(browser_, paused, 200, "text/html", page_);
  }
  const std::string method = request.at("method");
  if (const Route* route = outside_ ? outside_->routes().find(origin, method, target) : nullptr) {
    return forward(paused, *route, target);
  }
  if (!is_own) return fail_request(browser_, paused);
  const std::string path = percent_decoded(target.substr(0, target.find('?')));
  if (const auto content = file_at(path)) return fulfil(browser_, paused, 200, type_of(path), *content);
  fulfil(browser_, paused, 404, "text/plain", "not found");
}

// Chrome does not say when a page gives a request up. One that it had queued starts when another is answered.
bool Site::is_awaited() const {
  return awaited_ > 0 && WallClock::now() < last_news_ + longest_latency_ + patience_for_a_route;
}

// The page does not see that the URL has changed.
void Site::forward(const Json& paused, const Route& route, const std::string& target) {
  if (route.failure == Route::Failure::dns) return fail_request(browser_, paused);
  const bool will_answer = route.failure != Route::Failure::hang;
  if (will_answer) ++awaited_;
  longest_latency_ = std::max(longest_latency_, route.latency);
  last_news_ = WallClock::now();
  const std::string url = fmt::format("http://127.0.0.1:{}{}", outside_->addresses().at(route.origin).port, target);
  browser_.send("", "Fetch.continueRequest",
                {{"requestId", paused.at("requestId")}, {"url", url}, {"interceptResponse", will_answer}});
}

// The site's root is not known, so a path is tried in the page's folder and in each above it.
std::optional<std::string> Site::file_at(const std::string& path) const {
  if (path.contains("/../") || path.contains('\0')) return std::nullopt;
  for (std::filesystem::path folder = scenario_.program.file; folder.has_relative_path();) {
    folder = folder.parent_path();
    const auto file = (folder / std::filesystem::path(path).relative_path()).lexically_normal();
    for (const auto& [name, content] : scenario_.world.files) {
      if ((scenario_.program.directory / name).lexically_normal() == file) return content;
    }
    if (std::error_code missing; is_regular_file(file, missing)) return scenario::read_file(file, most_served_mib);
  }
  return std::nullopt;
}

}  // namespace loopsim::verify
