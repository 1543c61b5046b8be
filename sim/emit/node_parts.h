#pragma once

#include <string_view>

// What stands in for loopsim in a real Node, from release 10 on. Those with a `{}` are format strings.
namespace loopsim::emit::node_parts {

inline constexpr std::string_view require_in_module = R"(import { createRequire } from 'module';
const require = createRequire(import.meta.url);
)";

inline constexpr std::string_view restart_with_pool_size =
    R"(// Loading a module may have started the pool already, so its size takes a new process.
if (process.argv[1] && process.env.UV_THREADPOOL_SIZE !== {0}) {{
  const options = {{ stdio: 'inherit', env: {{ ...process.env, UV_THREADPOOL_SIZE: {0} }} }};
  process.exit(require('child_process').spawnSync(process.execPath, process.argv.slice(1), options).status);
}}
)";

inline constexpr std::string_view files = R"(// The world's files, in a temporary working folder.
{{
  const fs = require('fs');
  const path = require('path');
  const folder = fs.mkdtempSync(path.join(require('os').tmpdir(), 'loopsim-'));
  process.on('exit', () => require('child_process').spawnSync('rm', ['-rf', folder]));
  process.chdir(folder);
  const write = (name, text) => {{
    fs.mkdirSync(path.dirname(name), {{ recursive: true }});
    fs.writeFileSync(name, text);
  }};
{}}}
)";

inline constexpr std::string_view in_main_loop_only =
    R"(if (!process.env.SCENARIO_ROLE && (process.version.startsWith('v10.') || require('worker_threads').isMainThread)) {{
{}}}
)";

inline constexpr std::string_view block = R"(// Holds the main thread.
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
)";

inline constexpr std::string_view pipe = R"(// A pipe whose ends block.
const pipe = () => {
  const fs = require('fs');
  const folder = fs.mkdtempSync(require('os').tmpdir() + '/loopsim-');
  const name = folder + '/pipe';
  require('child_process').execFileSync('mkfifo', [name]);
  const both = fs.openSync(name, 'r+');
  const ends = { reader: fs.openSync(name, 'r'), writer: fs.openSync(name, 'w') };
  fs.closeSync(both);
  fs.unlinkSync(name);
  fs.rmdirSync(folder);
  return ends;
};
)";

inline constexpr std::string_view pool =
    R"(// Holds a pool thread for `ms`, using no core. A free thread tells a shell that the job has begun, then blocks in a read.
// When the time is up, the shell answers with the job's number.
const pool = (() => {
  const fs = require('fs');
  const { spawn } = require('child_process');
  const [begun, ended] = [pipe(), pipe()];
  const script = 'while read -r job seconds; do (sleep "$seconds"; printf %12d "$job") & done';
  const shell = spawn('sh', ['-c', script], { stdio: [begun.reader, ended.writer, 'ignore'], detached: true });
  shell.unref();
  fs.closeSync(begun.reader);
  fs.closeSync(ended.writer);
  process.on('exit', () => process.kill(-shell.pid));
  const callbacks = [];
  return (ms, done) => {
    fs.write(begun.writer, `${callbacks.push(done) - 1} ${(ms / 1000).toFixed(6)}\n`, () => {});
    const answer = Buffer.alloc(12);
    fs.read(ended.reader, answer, 0, answer.length, null, () => callbacks[Number(answer.toString())]());
  };
})();
)";

inline constexpr std::string_view until = R"(// The run ends after {0} ms. Only the exit listeners above are called.
{{
  const tidyUp = process.listeners('exit');
  setTimeout(() => {{
    process.removeAllListeners('exit');
    tidyUp.forEach((listener) => listener());
    process.exit(0);
  }}, {0}).unref();
}}
)";

inline constexpr std::string_view script = R"(process.argv[1] = {};
require('module').runMain();
)";

}  // namespace loopsim::emit::node_parts
