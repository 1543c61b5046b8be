#include "sim/scenario/lower_io_step.h"

#include <fmt/ranges.h>

namespace loopsim::scenario::io_steps {
namespace {

// Nothing outside the machine can reach a scenario's server.
constexpr std::string_view loopback = "'127.0.0.1'";

std::string text_or(const Lowerer& to, const Step& step, std::string_view key, std::string_view if_absent) {
  return step.has(key) ? to.text(step, key) : std::string(if_absent);
}

void steps_at(Lowerer& to, const Step& step, std::string_view key) {
  to.body(step.place.find(key), Body::callback, value_placeholder(to, step));
}

/// `part` is what `as` shows of the result, such as `.size`.
void call_with(Lowerer& to, const Step& step, std::string_view arguments, std::string_view part = "") {
  const std::string_view callee = step.kind.callee;
  to.out.need_module(callee.substr(0, callee.find('.')));
  to.line("{}({}, (error{}) => {{", callee, arguments, after_comma(parameter(step)));
  if (step.has("catch")) {
    to.line("if (error) {{");
    if (step.has("as")) to.line("{} = error;", parameter(step));
    steps_at(to, step, "catch");
    to.line("return;");
    to.line("}}");
  } else {
    to.line("if (error) throw error;");
  }
  if (step.has("as") && !part.empty()) to.line("{0} = {0}{1};", parameter(step), part);
  steps_at(to, step, "do");
  to.line("}});");
}

/// Continues the emitter's expression on the last line. Without a listener, an error is thrown.
void catch_errors(Lowerer& to, const Step& step) {
  if (!step.has("catch")) return;
  to.out.append(fmt::format(".on('error', ({}) => {{", parameter(step)));
  steps_at(to, step, "catch");
  to.line("}})");
}

std::string port_of_server(Lowerer& to, const Step& step) {
  to.out.need(Support::port_of);
  return fmt::format("portOf({})", to.variable(step, step.place.at("to")));
}

}  // namespace

void call(Lowerer& to, const Step& step) {
  std::vector<std::string> arguments;
  for (const Key& key : step.kind.keys) {
    if (key.need == Need::required) arguments.push_back(to.text(step, key.name));
  }
  call_with(to, step, fmt::to_string(fmt::join(arguments, ", ")));
}

void read_file(Lowerer& to, const Step& step) { call_with(to, step, to.text(step, "path") + ", 'utf8'"); }

void stat(Lowerer& to, const Step& step) { call_with(to, step, to.text(step, "path"), ".size"); }

void hash(Lowerer& to, const Step& step) {
  const auto arguments =
      fmt::format("{}, 'salt', {}, 32, 'sha256'", text_or(to, step, "text", "''"), number(step, "rounds"));
  call_with(to, step, arguments, ".toString('hex')");
}

void compress(Lowerer& to, const Step& step) {
  const std::string repeats = step.has("times") ? fmt::format(".repeat({})", number(step, "times")) : "";
  call_with(to, step, to.text(step, "text") + repeats, ".length");
}

void listen(Lowerer& to, const Step& step) {
  to.out.need_module("http");
  to.line("{}http.createServer((request, response) => {{", to.assignment(step));
  if (step.has("as")) to.line("const {} = request.url;", parameter(step));
  ++to.open_handlers;
  steps_at(to, step, "do");
  --to.open_handlers;
  to.line("}})");
  catch_errors(to, step);
  to.out.append(fmt::format(".listen({}, {}", number(step, "port", "0"), loopback));
  if (!step.has("ready")) return to.out.append(");");
  to.out.append(", function () {");
  if (step.has("as")) to.line("const {} = this.address().port;", parameter(step));
  steps_at(to, step, "ready");
  to.line("}});");
}

void respond(Lowerer& to, const Step& step) {
  if (to.open_handlers == 0) step.place.fail(R"(respond must be inside the "do" of a listen step)");
  if (step.has("status")) to.line("response.statusCode = {};", number(step, "status"));
  to.line("response.end({});", to.text(step, "text"));
}

void request(Lowerer& to, const Step& step) {
  if (step.has("url") && step.has("path")) step.place.at("path").fail(R"(this goes with "to"; a url has its own path)");
  const std::string_view module =
      step.has("url") && step.place->find("url")->string.starts_with("https:") ? "https" : "http";
  to.out.need_module(module);
  const std::string target = step.has("url") ? to.text(step, "url") + ", { "
                                             : fmt::format("{{ host: {}, port: {}, path: {}, ", loopback,
                                                           port_of_server(to, step), text_or(to, step, "path", "'/'"));
  // With no agent, each request has a connection of its own in every release.
  to.line("{}.request({}method: {}, agent: false }}, (reply) => {{", module, target,
          text_or(to, step, "method", "'GET'"));
  if (step.has("as")) {
    to.line("let {} = '';", parameter(step));
    to.line("reply.setEncoding('utf8').on('data', (chunk) => ({} += chunk));", parameter(step));
  }
  to.line("reply.resume().on('end', () => {{");
  steps_at(to, step, "do");
  to.line("}});");
  to.line("}})");
  catch_errors(to, step);
  to.out.append(fmt::format(".end({});", to.text(step, "text")));
}

void connect(Lowerer& to, const Step& step) {
  to.out.need_module("net");
  const std::string port = step.has("to") ? port_of_server(to, step) : number(step, "port");
  to.line("{}net.connect({}, {}, () => {{", to.assignment(step), port, loopback);
  to.body(step.place.find("do"), Body::callback);
  to.line("}})");
  catch_errors(to, step);
  to.out.append(".resume();");
}

void close(Lowerer& to, const Step& step) {
  to.out.need(Support::close);
  to.line("close({}, () => {{", to.variable(step, step.place.at("id")));
  to.body(step.place.find("do"), Body::callback);
  to.line("}});");
}

}  // namespace loopsim::scenario::io_steps
