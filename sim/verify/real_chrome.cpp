#include "sim/core/error.h"
#include "sim/verify/visit.h"

namespace loopsim::verify {
namespace {

// A tab rests here between runs. It keeps the renderer warm, and wipes what the last page left in the tab.
constexpr std::string_view resting_url = "http://localhost/.loopsim";
constexpr std::string_view resting_page = R"(<!doctype html><body>.<script>
  localStorage.clear(); sessionStorage.clear(); name = '';
  requestAnimationFrame(() => setTimeout(() => console.log('loopsim: resting')));
</script>)";

class RealChrome final : public RealRuntime {
 public:
  explicit RealChrome(const Binary& binary) : binary_(binary.path) {}

  Observation run(const RealRequest& request) override try {
    if (!browser_) start_browser();
    if (tab_.empty()) open_tab();
    rest();
    const Observation seen = Visit(*browser_, tab_, request).run();
    // A page that has not finished may never let go, and a mouse would hover over the next.
    if (seen.was_cut || !seen.mishap.empty() || !request.scenario.world.input.empty()) close_tab();
    return seen;
  } catch (const InputError&) {
    browser_.reset();
    tab_.clear();
    throw;
  }

 private:
  void start_browser() {
    browser_ = std::make_unique<DevTools>(binary_);
    const Json patterns{{{"urlPattern", "http://*"}}, {{"urlPattern", "https://*"}}};
    browser_->call("", "Fetch.enable", {{"patterns", patterns}});
  }

  void open_tab() {
    target_ = browser_->call("", "Target.createTarget", {{"url", "about:blank"}}).value("targetId", "");
    tab_ =
        browser_->call("", "Target.attachToTarget", {{"targetId", target_}, {"flatten", true}}).value("sessionId", "");
    if (tab_.empty()) throw InputError("the browser would not open a tab");
    for (const char* method : {"Runtime.enable", "Page.enable", "Inspector.enable"}) browser_->send(tab_, method);
    attach_to_workers(*browser_, tab_);
    rest();
  }

  void close_tab() {
    browser_->call("", "Target.closeTarget", {{"targetId", target_}});
    tab_.clear();
  }

  void rest() {
    bool is_resting = false;
    browser_->listen([&](const std::string& method, const Json& params, const std::string&) {
      if (method == "Fetch.requestPaused") fulfil(*browser_, params, 200, "text/html", resting_page);
      if (method == "Page.javascriptDialogOpening")
        browser_->send(tab_, "Page.handleJavaScriptDialog", {{"accept", true}});
      if (method == "Runtime.consoleAPICalled") is_resting |= params.dump().contains("loopsim: resting");
    });
    browser_->send(tab_, "Page.navigate", {{"url", resting_url}});
    const Deadline deadline = deadline_after(std::chrono::seconds(60));
    while (!is_resting) {
      if (!browser_->dispatch(deadline)) throw InputError("the browser would not load a page");
    }
    browser_->listen({});
  }

  std::filesystem::path binary_;
  std::unique_ptr<DevTools> browser_;
  std::string target_;
  std::string tab_;  // Its session; empty while there is none.
};

}  // namespace

std::unique_ptr<RealRuntime> open_chrome(const Binary& binary) { return std::make_unique<RealChrome>(binary); }

}  // namespace loopsim::verify
