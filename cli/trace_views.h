#pragma once

#include "cli/explain_printer.h"
#include "cli/result_file.h"
#include "sim/loop/run_request.h"
#include "sim/trace/chrome_trace.h"

namespace loopsim::cli {

/// What `--explain` and `--trace` make of a run. An explanation holds the program's output, and so takes its place.
class TraceViews final : TraceSink, Output {
 public:
  /// Throws InputError. `trace_path` is opened at once, so that a long run is not lost to a wrong path.
  TraceViews(bool explains, const std::optional<std::string>& trace_path, const RunRequest& request,
             const std::filesystem::path& input);

  /// The request, with these views attached if there are any.
  RunRequest attached_to(const RunRequest& request);
  /// Throws InputError.
  void finish(const Outcome& outcome);

 private:
  void record(const TraceEvent& event) override;
  void write(Stream stream, std::string_view bytes) override;

  Output& output_;
  std::unique_ptr<WholeFile> file_;
  std::optional<trace::ChromeTrace> chrome_;
  std::optional<ExplainPrinter> printer_;
  std::optional<trace::Explanation> explanation_;
  std::size_t explained_ = 0;  // Writes that are still to come, though the explanation has shown them.
};

}  // namespace loopsim::cli
