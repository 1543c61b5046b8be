#include "sim/scenario/lower_page_step.h"

namespace loopsim::scenario::page_steps {
namespace {

std::string target(Lowerer& to, const Step& step) {
  if (!step.has("selector")) return "window";
  to.out.need(Support::find);
  return fmt::format("find({})", to.text(step, "selector"));
}

bool is_set(const Step& step, std::string_view key) { return step.has(key) && step.place->find(key)->boolean; }

}  // namespace

void post_message(Lowerer& to, const Step& step) {
  const std::string via = step.has("via") ? step.place->find("via")->string : "window";
  to.out.need(Support::letters);
  to.out.need(via == "port" ? Support::port : via == "broadcast" ? Support::broadcast : Support::window_messages);
  to.line("{}.postMessage(letter(() => {{", via);
  to.body(step.place.find("do"), Body::callback);
  to.line("}}));");
}

void html(Lowerer& to, const Step& step) {
  to.line("document.body.insertAdjacentHTML('beforeend', {});", to.text(step, "text"));
}

void add_event_listener(Lowerer& to, const Step& step) {
  to.line("{}.addEventListener({}, () => {{", target(to, step), to.text(step, "event"));
  to.body(step.place.find("do"), Body::callback);
  to.line("}}, {{ capture: {}, once: {} }});", is_set(step, "capture"), is_set(step, "once"));
}

void click(Lowerer& to, const Step& step) { to.line("{}.click();", target(to, step)); }

void mutate(Lowerer& to, const Step& step) {
  if (step.has("text")) return to.line("{}.textContent = {};", target(to, step), to.text(step, "text"));
  to.line("{}.toggleAttribute('data-changed');", target(to, step));
}

void observe(Lowerer& to, const Step& step) {
  to.line("new MutationObserver(() => {{");
  to.body(step.place.find("do"), Body::callback);
  to.line("}}).observe({}, {{ attributes: true, characterData: true, childList: true, subtree: true }});",
          target(to, step));
}

void xhr(Lowerer& to, const Step& step) {
  const bool blocks = is_set(step, "blocking");
  if (blocks && step.has("catch")) step.place.at("catch").fail("a blocking request throws when it fails");
  to.line("{{");
  to.line("const xhr = new XMLHttpRequest();");
  to.line("xhr.open({}, {}, {});", step.has("method") ? to.text(step, "method") : "'GET'", to.text(step, "url"),
          !blocks);
  for (const auto& [key, type, value] : {std::tuple("do", "load", "target.responseText"), {"catch", "error", "type"}}) {
    if (!step.has(key)) continue;
    to.line("xhr.on{} = ({}) => {{", type, parameter(step));
    if (step.has("as")) to.line("{0} = {0}.{1};", parameter(step), value);
    to.body(step.place.find(key), Body::callback, value_placeholder(to, step));
    to.line("}};");
  }
  to.line("xhr.send({});", to.text(step, "text"));
  to.line("}}");
}

}  // namespace loopsim::scenario::page_steps
