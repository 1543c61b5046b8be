#include "sim/core/costs.h"

#include <algorithm>
#include <array>

namespace loopsim {

std::span<const NamedCost> named_costs() {
  static constexpr auto table = std::to_array<NamedCost>({
      {"loopStart", &Costs::loop_start, "From the end of the main script to the loop's first look at the clock."},
      {"loopTurn", &Costs::loop_turn, "One turn of the loop."},
      {"wakeUp", &Costs::wake_up, "How long the loop oversleeps."},
      {"callback", &Costs::callback, "Entering a timer, immediate or I/O callback."},
      {"tick", &Costs::tick, "Entering a nextTick or queueMicrotask callback."},
      {"timerStart", &Costs::timer_start, "Starting or refreshing a timer."},
      {"clockRead", &Costs::clock_read, "Date.now(), performance.now() and their like."},
      {"firstOutput", &Costs::first_output, "The first write to stdout or stderr, which sets the stream up."},
      {"output", &Costs::output, "Each later write."},
      {"moduleLoad", &Costs::module_load, "Finding, reading and compiling one imported or required file."},
      {"firstSocketCall", &Costs::first_socket_call,
       "The first listen, accept, connect, read, write, shutdown or close."},
      {"socketCall", &Costs::socket_call, "Each later one."},
      {"lookup", &Costs::lookup, "Looking up a host name, on a pool thread."},
      {"poolStart", &Costs::pool_start, "Starting the thread pool, on its first use."},
      {"fileOperation", &Costs::file_operation, "One file system request, such as a stat, open or read."},
      {"fileMegabyte", &Costs::file_megabyte, "Each MiB that a file system request reads, writes or copies."},
      {"fileFlush", &Costs::file_flush, "What an fsync adds to a file system request."},
      {"httpStart", &Costs::http_start, "Receiving the first HTTP message, while Node's code for it is cold."},
      {"httpMessage", &Costs::http_message, "Receiving each later HTTP request or response."},
      {"fetchLoad", &Costs::fetch_load, "The first use of fetch or one of its classes, which loads them all."},
      {"compressMegabyte", &Costs::compress_megabyte, "Deflating a megabyte of text at the default level."},
      {"decompressMegabyte", &Costs::decompress_megabyte, "Each megabyte that inflating or brotli decoding puts out."},
      {"cryptoCall", &Costs::crypto_call, "One call into OpenSSL, before the size of its work counts."},
      {"hashMegabyte", &Costs::hash_megabyte,
       "SHA-256 of a megabyte. Other digests, ciphers and randomness follow it."},
      {"pbkdf2Rounds", &Costs::pbkdf2_rounds,
       "A thousand PBKDF2 iterations with SHA-256, for a key of up to 32 bytes."},
      {"scrypt", &Costs::scrypt, "One scrypt with the default parameters."},
      {"intlLoad", &Costs::intl_load, "The first use of a locale, by Intl, toLocaleString or localeCompare."},
      {"millionSteps", &Costs::million_steps, "A million steps of computation; a round of a plain loop is one step."},
      {"workerCreation", &Costs::worker_creation, "What `new Worker` takes of the caller's time."},
      {"workerStart", &Costs::worker_start, "From then to the worker's first statement."},
      {"workerEnd", &Costs::worker_end, "From a worker's last statement until its parent can tell."},
      {"fork", &Costs::fork, "What `cluster.fork` takes of the caller's time."},
      {"processStart", &Costs::process_start, "From then to the new process's first statement."},
      {"processEnd", &Costs::process_end, "From a process's last statement until its parent can tell."},
      {"message", &Costs::message, "Posting a message to a port that another loop may own, apart from cloning it."},
      {"atomic", &Costs::atomic, "An Atomics operation on memory that is shared with another loop."},
      {"browserTask", &Costs::browser_task, "In a browser: picking a task and starting it."},
      {"firstFrame", &Costs::first_frame, "From the start of a page to the first frame that it can have."},
      {"frameRequest", &Costs::frame_request, "From a tick of the display to the task for its frame."},
      {"idleStart", &Costs::idle_start, "Starting an idle period."},
      {"broadcast", &Costs::broadcast, "A BroadcastChannel message's trip through the browser process."},
      {"click", &Costs::click, "From the press of a user's click to the release."},
      {"resourceLoad", &Costs::resource_load, "What a page's request or file takes, on top of its latency."},
      {"responseEnd", &Costs::response_end, "From a response's headers to the news that its body is complete."},
      {"blobRead", &Costs::blob_read, "Reading a Blob, which the browser process holds."},
      {"webWorkerStart", &Costs::web_worker_start, "From the arrival of a Web Worker's script to its first line."},
  });
  return table;
}

}  // namespace loopsim
