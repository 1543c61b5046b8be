#include "sim/verify/devtools.h"

#include <fmt/format.h>
#include <unistd.h>

#include "sim/core/error.h"
#include "sim/core/text.h"

namespace loopsim::verify {
namespace {

Command browser_command(const std::filesystem::path& binary, const std::filesystem::path& home) {
  Command command{.words = {binary, "--headless", "--remote-debugging-pipe", "--user-data-dir=" + home.string(),
                            "--disable-gpu", "--no-first-run", "--lang=en-US", "--mute-audio",
                            // It goes nowhere by itself.
                            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
                            "--disable-background-networking", "--disable-component-update", "--disable-sync",
                            "--disable-quic", "--disable-breakpad", "--disable-extensions",
                            "--disable-component-extensions-with-background-pages", "--disable-default-apps",
                            // A page gets an early click, may reach its routes, and is gone once it is left.
                            "--allow-pre-commit-input", "--disable-ipc-flooding-protection",
                            "--disable-features=LocalNetworkAccessChecks,BackForwardCache"},
                  .directory = home};
  if (geteuid() == 0) command.words.emplace_back("--no-sandbox");  // Chrome's sandbox refuses root.
  command.environment["HOME"] = home;
  // It puts a socket there, whose path must be short.
  command.environment["TMPDIR"] = "/proc/self/cwd";
  return command;
}

/// Chrome passes on half a surrogate pair, which JSON parsers turn down. As when it is printed, it becomes U+FFFD.
Json parse_message(std::string text) {
  const auto is_half = [&](std::size_t at, std::string_view third_digits) {
    return at + 3 < text.size() && text.compare(at, 3, "\\ud") == 0 && third_digits.contains(text[at + 3]);
  };
  constexpr std::size_t width = 6;
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos; at += 2) {
    if (is_half(at, "89ab") && is_half(at + width, "cdef")) {
      at += width;
    } else if (is_half(at, "89abcdef")) {
      text.replace(at, width, "\\ufffd");
    }
  }
  return Json::parse(text, nullptr, false);
}

}  // namespace

DevTools::DevTools(const std::filesystem::path& binary) : browser_(browser_command(binary, home_.path()), true) {}

void DevTools::send(const std::string& session, std::string_view method, const Json& params, Reply reply) {
  Json message{{"id", ++last_id_}, {"method", method}, {"params", params}};
  if (!session.empty()) message["sessionId"] = session;
  if (reply) awaited_[last_id_] = std::move(reply);
  browser_.tell(message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\0');
}

Json DevTools::call(const std::string& session, std::string_view method, const Json& params) {
  const auto result = std::make_shared<std::optional<Json>>();
  send(session, method, params, [result](const Json& reply) { *result = reply; });
  const Deadline deadline = deadline_after(std::chrono::seconds(60));
  while (!*result) {
    if (!dispatch(deadline)) throw InputError(fmt::format("the browser did not answer {}", method));
  }
  return **result;
}

void DevTools::listen(Listener listener) {
  listener_ = std::move(listener);
  awaited_.clear();
}

bool DevTools::dispatch(Deadline deadline) {
  if (!browser_.listen(deadline)) return false;
  constexpr std::size_t complaints_kept = 2000;
  std::string& complaints = browser_.heard(Process::err);
  if (complaints.size() > complaints_kept) complaints.erase(0, complaints.size() - complaints_kept);
  if (const auto code = browser_.exit_code()) {
    throw InputError(fmt::format("the browser ended with exit code {}\n{}", *code, without_newline(complaints)));
  }
  std::string& heard = browser_.heard(Process::replies);
  const std::string whole = heard.substr(0, heard.rfind('\0') + 1);
  heard.erase(0, whole.size());
  for (std::size_t start = 0; start < whole.size(); start = whole.find('\0', start) + 1) {
    const Json message = parse_message(whole.c_str() + start);
    if (!message.is_object()) continue;
    if (!message.contains("id")) {
      if (listener_)
        listener_(message.at("method"), message.value("params", Json::object()), message.value("sessionId", ""));
    } else if (auto reply = awaited_.extract(message.at("id").get<int>())) {
      reply.mapped()(message.value("result", Json::object()));
    }
  }
  return true;
}

}  // namespace loopsim::verify
