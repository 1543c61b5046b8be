#include "sim/scenario/lower_worker_step.h"

namespace loopsim::scenario::worker_steps {
namespace {

/// The expression that a worker's steps send and listen on.
std::string_view parent_of(const Lowerer& to, const Step& step) {
  if (to.role == Role::main)
    step.place.fail(fmt::format("without an id, {} must be inside a worker or fork step", step.kind.name));
  return to.role == Role::thread ? "worker_threads.parentPort" : "process";
}

void listener(Lowerer& to, const Step& step, std::string_view key, std::string_view event) {
  if (!step.has(key)) return;
  to.out.append(fmt::format(".on('{}', ({}) => {{", event, parameter(step)));
  to.body(step.place.find(key), Body::callback, value_placeholder(to, step));
  to.line("}})");
}

}  // namespace

void start(Lowerer& to, const Step& step) {
  const bool is_thread = step.kind.gives == worker_id;
  if (!is_thread && to.role != Role::main) step.place.fail("only the main steps can fork");
  to.out.need_module(is_thread ? "worker_threads" : "cluster");
  const std::string role = to.add_role(step.place.at("do"), is_thread ? Role::thread : Role::process);
  if (is_thread) {
    to.line("{}new worker_threads.Worker(ownFile, {{ workerData: {} }})", to.assignment(step), role);
  } else {
    to.line("{}cluster.fork({{ SCENARIO_ROLE: JSON.stringify({}) }})", to.assignment(step), role);
  }
  listener(to, step, "onMessage", "message");
  listener(to, step, "catch", "error");
  listener(to, step, "onExit", "exit");
  to.out.append(";");
}

void send(Lowerer& to, const Step& step) {
  to.out.need(Support::send);
  const std::string target = step.has("to") ? to.variable(step, step.place.at("to")) : std::string(parent_of(to, step));
  to.line("send({}, {});", target, to.text(step, "text"));
}

void receive(Lowerer& to, const Step& step) {
  if (to.role == Role::main)
    step.place.fail(R"(receive must be inside a worker or fork step; a parent has "onMessage")");
  const Json* once = step.place->find("once");
  to.line("{}.{}('message', ({}) => {{", parent_of(to, step), once != nullptr && once->boolean ? "once" : "on",
          parameter(step));
  to.body(step.place.find("do"), Body::callback, value_placeholder(to, step));
  to.line("}});");
}

void terminate(Lowerer& to, const Step& step) {
  to.line("({0}.process ? {0}.process.kill() : {0}.terminate());", to.variable(step, step.place.at("id")));
}

void disconnect(Lowerer& to, const Step& step) {
  if (step.has("id")) return to.line("{}.disconnect();", to.variable(step, step.place.at("id")));
  to.out.need_module("cluster");
  to.line("{}.disconnect();", to.role == Role::process ? "cluster.worker" : "cluster");
}

}  // namespace loopsim::scenario::worker_steps
