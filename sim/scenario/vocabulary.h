#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The scenario format as data. Validation, the JSON Schema and the manual's table of steps all come from here.
namespace loopsim::scenario {

inline constexpr int format_version = 1;

struct Key;

/// What a value may be.
struct Shape {
  enum class Kind : std::uint8_t {
    text,
    word,     ///< Letters and digits, a letter first.
    choice,   ///< One of `choices`.
    flag,     ///< True or false.
    number,   ///< From `least` to `most`.
    integer,  ///< From `least` to `most`.
    list,     ///< From `least` to `most` of `parts[0]`.
    map,      ///< Any keys, each with a `parts[0]`.
    object,   ///< With `keys`.
    either,   ///< One of `parts`, which differ in JSON type.
    step,
  };

  Kind kind;
  double least = 0;
  double most = 0;
  std::vector<std::string_view> choices;
  std::vector<Shape> parts;
  std::vector<Key> keys;
};

enum class Need : std::uint8_t {
  optional,
  required,
  exclusive,    ///< At most one of the object's keys with this need.
  alternative,  ///< Exactly one of the object's keys with this need.
};

struct Key {
  std::string_view name;
  Shape shape;
  std::string_view meaning;
  Need need = Need::optional;
};

/// How a step is lowered. Steps that differ only in the function they call share a form.
enum class Form : std::uint8_t {
  call_with_text,
  call_with_callback,
  call_with_id,
  method_of_id,
  call_id,
  timeout,
  interval,
  promise,
  async,
  resolve,
  reject,
  sleep,
  deferred,
  combinator,
  chain,
  settle,
  await,
  return_value,
  throw_error,
  try_block,
  process_listener,
  emitter_listener,
  emit,
  exit,
  exit_code,
  block,
  pool,
  io_call,
  read_file,
  stat,
  hash,
  compress,
  listen,
  respond,
  request,
  connect,
  close,
  worker,
  send,
  receive,
  terminate,
  disconnect,
  idle_callback,
  post_task,
  yield,
  post_message,
  html,
  event_listener,
  click,
  mutate,
  observe,
  fetch,
  xhr,
  repeat,
  function,
  clock,
};

/// What an id names, as bits so that a step can accept several.
enum IdKind : std::uint16_t {
  timer_id = 1,
  immediate_id = 2,
  promise_id = 4,
  deferred_id = 8,
  function_id = 16,
  server_id = 32,
  socket_id = 64,
  frame_id = 128,
  idle_id = 256,
  worker_id = 1U << 12U,
  fork_id = 1U << 13U,
};

struct StepKind {
  std::string_view name;
  Form form;
  std::string_view meaning;
  std::vector<Key> keys;    ///< Besides `op`.
  std::string_view callee;  ///< Empty: the same as `name`.
  unsigned gives = 0;       ///< The IdKind of this step's own `id`.
  unsigned takes = 0;       ///< The IdKinds that it may refer to.
};

std::span<const StepKind> step_kinds();
std::vector<std::string_view> step_names();
const StepKind* find_step_kind(std::string_view name);

std::vector<std::string_view> runtime_names();

const Shape& scenario_shape();

}  // namespace loopsim::scenario
