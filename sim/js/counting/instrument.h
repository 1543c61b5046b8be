#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct TSParser;

namespace loopsim::js {

/// Syntax that an older engine lacks, or times differently.
enum class SyntaxForm : std::uint8_t {
  await,
  async_generator,
  async_delegation,
  optional_chain,
  nullish_or_logical_assignment,
  class_field,
  dynamic_import,
  import_attribute,
  using_declaration,
};

/// What a search has the code report, besides its steps. It changes no count.
enum class Watch : std::uint8_t { nothing, decisions, shared_elements, count };

struct SyntaxNotes {
  std::map<SyntaxForm, int> forms;                                 ///< With the line of the first use.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> functions;  ///< Where each function or class starts and ends.
  std::vector<std::uint32_t> unseen_sizes;  ///< Where the name of each starts. See layout_reads.h.
  int unparsed_line = 0;                    ///< Where functions or loops may have been missed; 0 if nowhere.
};

/// Source in which every function and loop counts its steps. Only insertions are made, and none has a line break.
struct Instrumented {
  struct Insertion {
    std::uint32_t end;    ///< In `text`.
    std::uint32_t total;  ///< The length of this insertion and all before it.
  };

  std::u16string text;
  std::vector<Insertion> insertions;
  SyntaxNotes notes;

  /// The original column of an offset in `text`, given its column there.
  [[nodiscard]] std::uint32_t original_column(std::uint32_t offset, std::uint32_t column) const;
  [[nodiscard]] bool has_unseen_size_at(std::uint32_t offset) const;
  /// The original text of the first function or class whose instrumented text begins so.
  [[nodiscard]] std::optional<std::u16string> original_function(std::u16string_view beginning) const;
};

/// The one transform that all of a program's code passes through. What it inserts is run by StepMeter, and taken out
/// of a function's text again by sim/js/lib/internal/counters.ts.
class Instrumenter {
 public:
  Instrumenter();
  Instrumented instrument(std::u16string_view source, Watch watch = Watch::nothing);

 private:
  std::unique_ptr<TSParser, void (*)(TSParser*)> parser_;
};

}  // namespace loopsim::js
