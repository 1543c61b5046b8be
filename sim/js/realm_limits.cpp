// How a realm stops at a limit, and finds the line to blame.
#include <fmt/format.h>

#include "sim/js/realm.h"
#include "sim/js/watchdog.h"

namespace loopsim::js {
namespace {

void put_at(const std::string& place, Halt& halt) {
  if (place.empty() || std::exchange(halt.has_place, true)) return;
  halt.message = place + ": " + halt.message;
}

}  // namespace

std::string Realm::current_place() const {
  const SourcePlace place = sources_.current_place();
  return place.line == 0 ? "" : describe_place(place.script, place.line);
}

bool Realm::note_place() {
  std::string place = current_place();
  if (place.empty()) return false;
  if (engine_.watchdog != nullptr) engine_.watchdog->note_place(place);
  noted_place_ = std::move(place);
  return true;
}

void Realm::add_place(Halt& halt) {
  if (halt.ending != Ending::limit) return;
  put_at(noted_place_, halt);
  if (engine_.out_of_memory()) put_at(place_of_buffer_, halt);
  if (halt.has_place || halt_ || engine_.is_alarmed()) return;
  const v8::HandleScope scope(isolate());
  const v8::TryCatch no_place(isolate());
  if (Value place; call_back(Hook::placeOfWait, {}).ToLocal(&place) && place->IsString()) {
    put_at(from_js<std::string>(isolate(), place), halt);
  }
}

void Realm::terminate(Halt halt) {
  if (!halt.message.empty()) put_at(current_place(), halt);
  halt_ = std::move(halt);
  isolate()->TerminateExecution();
}

void Realm::terminate_by_what_was_thrown() {
  try {
    throw;
  } catch (Halt& halt) {
    terminate(std::move(halt));
  } catch (const std::exception& error) {
    terminate(Halt::refusal(std::string("internal error: ") + error.what()));
  }
}

std::optional<std::string> Realm::broken_limit() const {
  if (engine_.out_of_memory()) return out_of_memory_message();
  return engine_.watchdog != nullptr ? engine_.watchdog->verdict() : std::nullopt;
}

void Realm::heed_alarm() {
  if (auto message = broken_limit()) throw Halt::limit(std::move(*message));
  meter_.seek_place();
}

// V8 allows an interrupt to allocate, even inside a regular expression, but not to run JavaScript or change its
// objects. Reading the stack does neither, and Node's --trace-sigint does the same. It leaves the meter alone, as the
// code that was interrupted may hold the fuel in a register.
void Realm::take_interrupt() {
  if (halt_) return;
  note_place();
  if (auto message = broken_limit()) terminate(Halt::limit(std::move(*message)));
}

v8::Local<v8::ArrayBuffer> Realm::buffer_of(std::string_view bytes) {
  v8::Local<v8::ArrayBuffer> buffer;
  if (!v8::ArrayBuffer::MaybeNew(isolate(), bytes.size()).ToLocal(&buffer)) throw Halt::limit(out_of_memory_message());
  std::ranges::copy(bytes, static_cast<char*>(buffer->Data()));
  return buffer;
}

std::string Realm::out_of_memory_message() const {
  return fmt::format("the program needs more than {} MB of memory; raise --max-memory", limits_.memory_mb);
}

void Realm::report_fatal_error(bool may_ask_for_place) {
  if (may_ask_for_place) note_place();
  Halt halt = Halt::limit(broken_limit().value_or("V8 had to stop, most likely because " + out_of_memory_message()));
  put_at(noted_place_, halt);
  output_.write(Stream::err, fmt::format("loopsim: {}\n", halt.message));
}

}  // namespace loopsim::js
