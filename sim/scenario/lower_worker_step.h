#pragma once

#include "sim/scenario/lowerer.h"

// Steps for worker threads and forked processes. Each runs the scenario's own file again, in another role.
namespace loopsim::scenario::worker_steps {

void start(Lowerer& to, const Step& step);
void send(Lowerer& to, const Step& step);
void receive(Lowerer& to, const Step& step);
void terminate(Lowerer& to, const Step& step);
void disconnect(Lowerer& to, const Step& step);

}  // namespace loopsim::scenario::worker_steps
