#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "sim/io/temporary_folder.h"
#include "sim/verify/process.h"

namespace loopsim::verify {

using Json = nlohmann::json;

/// A headless Chrome with a profile of its own, and the DevTools protocol over its pipe. It can reach no host but
/// 127.0.0.1. Each member throws InputError once the browser has gone.
class DevTools {
 public:
  /// It is given an empty object for an error.
  using Reply = std::function<void(const Json& result)>;
  using Listener = std::function<void(const std::string& method, const Json& params, const std::string& session)>;

  explicit DevTools(const std::filesystem::path& binary);

  /// The empty session is the browser's own.
  void send(const std::string& session, std::string_view method, const Json& params = Json::object(), Reply reply = {});
  /// Waits for the reply, and throws InputError if none comes.
  Json call(const std::string& session, std::string_view method, const Json& params = Json::object());
  /// Waits for messages, and hands them out. False if the deadline comes first.
  bool dispatch(Deadline deadline);
  /// Replies that are still awaited are dropped with the former listener.
  void listen(Listener listener);

 private:
  TemporaryFolder home_;
  Process browser_;
  Listener listener_;
  std::map<int, Reply> awaited_;
  int last_id_ = 0;
};

}  // namespace loopsim::verify
