#include "cli/trace_views.h"

namespace loopsim::cli {

TraceViews::TraceViews(bool explains, const std::optional<std::string>& trace_path, const RunRequest& request,
                       const std::filesystem::path& input)
    : output_(request.output) {
  if (trace_path) {
    file_ = open_result_file("--trace", *trace_path, {input, request.program.file});
    chrome_.emplace(file_->stream(), request.program.file.filename().native());
  }
  if (!explains) return;
  printer_.emplace(output_, request.profile.is_browser());
  explanation_.emplace(request.program.file.filename(), request.profile.is_browser(),
                       [this](const trace::ExplainedRow& row) { printer_->print(row); });
}

RunRequest TraceViews::attached_to(const RunRequest& request) {
  if (!chrome_ && !explanation_) return request;
  RunRequest traced{request.program, request.world, request.profile, *this, request.chooser, this};
  traced.figures = request.figures;
  return traced;
}

void TraceViews::record(const TraceEvent& event) {
  if (chrome_) chrome_->record(event);
  if (!explanation_) return;
  explanation_->record(event);
  if (event.kind == TraceEvent::Kind::output || event.kind == TraceEvent::Kind::error_output) ++explained_;
}

// What loopsim itself says is not in the trace.
void TraceViews::write(Stream stream, std::string_view bytes) {
  if (explained_ == 0) return output_.write(stream, bytes);
  --explained_;
}

void TraceViews::finish(const Outcome& outcome) {
  if (explanation_) explanation_->finish(outcome);
  if (!chrome_) return;
  chrome_->finish(outcome.time);
  file_->commit();
}

}  // namespace loopsim::cli
