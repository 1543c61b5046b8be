#pragma once

#include "sim/scenario/lowerer.h"

// What the steps for a browser's messages and document become.
namespace loopsim::scenario::page_steps {

void post_message(Lowerer& to, const Step& step);
void html(Lowerer& to, const Step& step);
void add_event_listener(Lowerer& to, const Step& step);
void click(Lowerer& to, const Step& step);
void mutate(Lowerer& to, const Step& step);
void observe(Lowerer& to, const Step& step);
void xhr(Lowerer& to, const Step& step);

}  // namespace loopsim::scenario::page_steps
