#include "sim/js/counting/instrument.h"

#include <algorithm>

#include "sim/js/counting/counter_sites.h"

namespace loopsim::js {
namespace {

std::uint32_t original_offset(const std::vector<Instrumented::Insertion>& insertions, std::uint32_t offset) {
  const auto next = std::ranges::upper_bound(insertions, offset, {}, &Instrumented::Insertion::end);
  const std::uint32_t outside = offset - (next == insertions.begin() ? 0 : next[-1].total);
  return next == insertions.end() ? outside : std::min(outside, next->end - next->total);
}

std::u16string original_text(const Instrumented& code) {
  std::u16string original;
  Instrumented::Insertion last{};
  for (const Instrumented::Insertion& next : code.insertions) {
    original.append(code.text, last.end, next.end - last.end - (next.total - last.total));
    last = next;
  }
  return original.append(code.text, last.end);
}

}  // namespace

Instrumenter::Instrumenter() : parser_(ts_parser_new(), ts_parser_delete) {
  ts_parser_set_language(parser_.get(), tree_sitter_javascript());
}

Instrumented Instrumenter::instrument(std::u16string_view source, Watch watch) {
  const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(
      ts_parser_parse_string_encoding(parser_.get(), nullptr, reinterpret_cast<const char*>(source.data()),
                                      source.size() * 2, TSInputEncodingUTF16LE),
      ts_tree_delete);
  Instrumented result;
  std::uint32_t copied = 0;
  for (const CounterSite& site : find_counter_sites({ts_tree_root_node(tree.get()), source}, result.notes, watch)) {
    result.text += source.substr(copied, site.at - copied);
    result.text.append(site.text.begin(), site.text.end());
    copied = site.at;
    const auto end = static_cast<std::uint32_t>(result.text.size());
    result.insertions.push_back({end, end - copied});
  }
  result.text += source.substr(copied);
  return result;
}

std::uint32_t Instrumented::original_column(std::uint32_t offset, std::uint32_t column) const {
  return original_offset(insertions, offset) - original_offset(insertions, offset - std::min(offset, column));
}

bool Instrumented::has_unseen_size_at(std::uint32_t offset) const {
  return std::ranges::contains(notes.unseen_sizes, original_offset(insertions, offset));
}

std::optional<std::u16string> Instrumented::original_function(std::u16string_view beginning) const {
  const std::size_t found = text.find(beginning);
  if (found == std::u16string::npos) return std::nullopt;
  const std::uint32_t start = original_offset(insertions, found);
  const auto function = std::ranges::find_if(notes.functions, [&](const auto& span) { return span.first == start; });
  if (function == notes.functions.end()) return std::nullopt;
  return original_text(*this).substr(start, function->second - start);
}

}  // namespace loopsim::js
