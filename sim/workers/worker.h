#pragma once

#include <map>

#include "sim/js/realm.h"
#include "sim/threads/thread.h"

namespace loopsim {
class FileSystem;
}

// What both runtimes' workers need of V8. sim/threads says when each loop runs.
namespace loopsim::workers {

struct WorkerSetup {
  Program program;
  std::map<std::string, std::string> env;
  threads::Thread::Start start;
  /// Makes the runtime's realm and runs it, on the worker's own thread and engine. It ends by throwing Halt.
  std::function<void(js::Engine&, Clock&, const RunRequest&, const Limits&)> run;
};

threads::Thread::Child start_worker(js::Realm& parent, WorkerSetup setup);

/// The files that all loops of the run share.
std::shared_ptr<FileSystem> files_of(js::Realm& realm);

}  // namespace loopsim::workers
