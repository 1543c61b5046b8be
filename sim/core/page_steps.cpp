#include "sim/core/page_steps.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopsim {
namespace {

// As much of Node's module as steps use.
constexpr std::string_view worker_threads_in_a_page = R"(const worker_threads = (() => {{
const listen = (target, type, steps, once) => {{
if (type === 'exit') throw new Error('A browser does not tell when a worker ends; try --runtime node');
const errorOf = (event) => (event.preventDefault(), new Error(event.message.replace(/^Uncaught (\w*Error: )?/, '')));
target.addEventListener(type, (event) => steps(type === 'error' ? errorOf(event) : event.data), {{ once }});
return target; }};
const emitter = (target) => Object.assign(target, {{
on: (type, steps) => listen(target, type, steps, false), once: (type, steps) => listen(target, type, steps, true) }});
function Thread(url, {{ workerData }}) {{
return emitter(new Worker(url, {{ name: JSON.stringify(workerData), type: '{}' }})); }}
return {{ Worker: Thread, ...(!self.document && {{ workerData: JSON.parse(self.name), parentPort: emitter(self) }}) }};
}})();)";

void replace_line(std::string& source, std::string_view line, std::string replacement) {
  const std::size_t found = ('\n' + source).find(fmt::format("\n{}\n", line));
  std::ranges::replace(replacement, '\n', ' ');
  if (found != std::string::npos) source.replace(found, line.size(), replacement);
}

}  // namespace

std::string steps_for_page(const LoweredSteps& steps, std::string_view own_url) {
  const bool is_module = steps.format == ModuleFormat::module;
  std::string source = steps.source;
  replace_line(
      source,
      is_module ? "import worker_threads from 'worker_threads';" : "const worker_threads = require('worker_threads');",
      fmt::format(worker_threads_in_a_page, is_module ? "module" : "classic"));
  replace_line(source, own_file_line, fmt::format("const ownFile = self.document ? {} : location.href;", own_url));
  return source;
}

}  // namespace loopsim
