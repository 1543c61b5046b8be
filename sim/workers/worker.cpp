#include "sim/workers/worker.h"

#include "sim/io/files/file_system.h"
#include "sim/js/tracing/tracer.h"
#include "sim/js/watchdog.h"
#include "sim/threads/group.h"
#include "sim/trace/between_loops.h"

namespace loopsim::workers {
namespace {

// Each loop draws its own random numbers, but the date that the seed picks must stay.
std::uint32_t seed_for(std::uint32_t seed, std::uint32_t loop) {
  const std::uint32_t step = js::Realm::dates * loop;
  return seed < 1U << 31U ? seed + step : seed - step;
}

js::Engine& engine_of_this_thread(const Limits& limits) {
  thread_local std::unique_ptr<js::Engine> engine;
  return js::Engine::for_next_run(engine, limits.memory_mb << 20);
}

}  // namespace

threads::Thread::Child start_worker(js::Realm& parent, WorkerSetup setup) {
  parent.meter().keep_pace_by([&thread = parent.thread] { thread.keep_pace(); });
  // The parent's request may be gone by the time that the worker runs; what it points to is the whole run's.
  const RunRequest& from = parent.request;
  const TaskId cause = parent.tracer() != nullptr ? parent.tracer()->current_task() : TaskId::none;
  auto body = [program = std::move(setup.program), env = std::move(setup.env), run = std::move(setup.run),
               &profile = from.profile, &output = from.output, chooser = from.chooser,
               started_by = trace::StartedBy(from.trace, cause), figures = from.figures, &limits = parent.limits(),
               &watchdog = *parent.engine().watchdog](threads::Thread& thread) mutable {
    World world = thread.group().world();
    world.env = std::move(env);
    world.seed = seed_for(world.seed, thread.number());
    js::Engine& engine = engine_of_this_thread(limits);
    const js::Watchdog::Watch watch(watchdog, engine, output);
    const v8::Isolate::Scope isolate_scope(engine.isolate());
    const v8::HandleScope handle_scope(engine.isolate());
    run(engine, thread.clock(), {program, world, profile, output, chooser, started_by.if_traced(), figures, &thread},
        limits);
  };
  return parent.thread.spawn(setup.start, std::move(body));
}

std::shared_ptr<FileSystem> files_of(js::Realm& realm) {
  std::shared_ptr<FileSystem>& files = realm.thread.group().files;
  if (files) return files;
  const std::chrono::milliseconds start(realm.start_date());
  const auto date = [start] {
    const js::Realm* running = js::Realm::running();
    return start + (running != nullptr ? running->clock().show(Look::idle_round) : Instant{});
  };
  files = FileSystem::create(realm.world(), realm.program.directory, date);
  return files;
}

}  // namespace loopsim::workers
