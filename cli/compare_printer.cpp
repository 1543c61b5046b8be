#include "cli/compare_printer.h"

#include <algorithm>
#include <cstdio>

#include "cli/table.h"
#include "sim/core/text.h"

namespace loopsim::cli {
namespace {

using compare::Trial;

constexpr std::size_t most_rows_in_a_list = 40;

std::vector<std::string> labels_of(const std::vector<Trial>& trials, std::vector<std::string> labels = {}) {
  for (const Trial& trial : trials) labels.push_back(trial.label);
  return labels;
}

/// One trial for each different output, with the labels of all that gave it.
std::vector<Trial> merged(const std::vector<Trial>& trials) {
  std::vector<Trial> distinct;
  for (const Trial& trial : trials) {
    const auto twin = std::ranges::find_if(distinct, [&](const Trial& other) { return trial.agrees_with(other); });
    if (twin == distinct.end()) {
      distinct.push_back(trial);
    } else {
      twin->label += ", " + trial.label;
    }
  }
  return distinct;
}

}  // namespace

ComparePrinter::Verdict ComparePrinter::judge(const std::filesystem::path& file, const std::vector<Trial>& trials) {
  std::vector<Trial> finished;
  std::vector<std::string_view> reasons;
  for (const Trial& trial : trials) {
    if (trial.failure.empty()) {
      finished.push_back(trial);
    } else if (!std::ranges::contains(reasons, trial.failure)) {
      reasons.emplace_back(trial.failure);
      failure_ = std::max(failure_, trial.exit_code);
      std::fflush(stdout);
      fmt::println(stderr, "loopsim: {}",
                   printable(fmt::format("{} ({}): {}", file.string(), trial.label, trial.failure)));
    }
  }
  if (merged(finished).size() > 1) {
    ++different_;
    return Verdict::different;
  }
  if (!compare::with_unshared_order(finished).empty()) {
    ++different_;
    return Verdict::other_orders;
  }
  if (reasons.empty() && std::ranges::any_of(finished, &Trial::may_have_more_orders)) ++partly_searched_;
  ++(reasons.empty() ? same_ : unknown_);
  return reasons.empty() ? Verdict::same : Verdict::unknown;
}

void ComparePrinter::print_tables(const std::vector<Trial>& trials, std::size_t most_rows) const {
  const auto table_of = [most_rows](const std::vector<Trial>& shown) {
    return Table(labels_of(shown), compare::output_rows(shown, most_rows));
  };
  Table outputs = table_of(trials);
  if (outputs.full_width() > width_) outputs = table_of(merged(trials));
  outputs.print(width_, colour_);
  fmt::println("");
  if (!shows_figures_) return;
  Table(labels_of(trials, {"figure"}), compare::figure_rows(trials)).print(width_, colour_);
  fmt::println("");
}

void ComparePrinter::show(const std::filesystem::path& file, const std::vector<Trial>& trials) {
  print_tables(trials, std::numeric_limits<std::size_t>::max());
  switch (judge(file, trials)) {
    case Verdict::same: return fmt::println("The outputs are the same.");
    case Verdict::other_orders:
    case Verdict::different: return fmt::println("The outputs differ.");
    case Verdict::unknown: return fmt::println("Not every run finished.");
  }
}

void ComparePrinter::list(const std::filesystem::path& file, const std::vector<Trial>& trials) {
  const Verdict verdict = judge(file, trials);
  if (verdict == Verdict::same || verdict == Verdict::unknown) return;
  fmt::println("{}", painted(colour_, fmt::emphasis::bold, printable(file.string())));
  if (verdict == Verdict::other_orders) {
    fmt::println("The usual order is the same, but not all can print this other one:");
    std::vector<Trial> finished = trials;
    std::erase_if(finished, [](const Trial& trial) { return !trial.failure.empty(); });
    print_tables(compare::with_unshared_order(finished), most_rows_in_a_list);
  } else {
    print_tables(trials, most_rows_in_a_list);
  }
  std::fflush(stdout);
}

void ComparePrinter::summarise() const {
  fmt::println("{} different, {} the same{}{}", different_, same_,
               partly_searched_ > 0 ? fmt::format(" ({} as far as the search went)", partly_searched_) : "",
               unknown_ > 0 ? fmt::format(", {} not compared", unknown_) : "");
}

}  // namespace loopsim::cli
