#pragma once

#include "sim/scenario/lowerer.h"

// What the steps for files, pool work and sockets become.
namespace loopsim::scenario::io_steps {

/// A function of Node's that takes the step's required keys, as text, and then an error-first callback.
void call(Lowerer& to, const Step& step);
void read_file(Lowerer& to, const Step& step);
void stat(Lowerer& to, const Step& step);
void hash(Lowerer& to, const Step& step);
void compress(Lowerer& to, const Step& step);

void listen(Lowerer& to, const Step& step);
void respond(Lowerer& to, const Step& step);
void request(Lowerer& to, const Step& step);
void connect(Lowerer& to, const Step& step);
void close(Lowerer& to, const Step& step);

}  // namespace loopsim::scenario::io_steps
