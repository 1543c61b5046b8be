#include "sim/report/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/core/text.h"
#include "sim/explore/causes.h"
#include "sim/figures/figures.h"
#include "sim/report/page_template.h"
#include "sim/report/recording.h"
#include "sim/report/source_text.h"

namespace loopsim::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t most_orders = 30;

/// The object, with one more member whose value is JSON already.
std::string with_member(const Json& object, std::string_view name, std::string_view value) {
  std::string text = object.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.pop_back();
  return fmt::format(R"({},"{}":{}}})", text, name, value);
}

/// Without a `<`, nothing in it can end a script element or begin a comment.
std::string safe_in_script(std::string_view json) {
  std::string safe;
  for (const char c : json) safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return safe;
}

std::string_view name_of(Ending ending) {
  return ending == Ending::exited ? "exited" : ending == Ending::until ? "until" : "stopped";
}

class Author {
 public:
  Author(const explore::Subject& subject, const Options& options)
      : subject_(subject), options_(options), is_real_(subject.world.io == IoMode::real) {}

  Page write() {
    find_orders();
    std::size_t room = 2 * options_.max_events;
    std::size_t longest = 0;
    for (std::size_t index = 0; index < std::min(found_.orders.size(), most_orders); ++index) {
      if (index > 1 && room < longest) break;
      const std::size_t size = add_order(index);
      room -= std::min(room, size);
      longest = std::max(longest, size);
    }
    page_.outcome = found_.orders[first_order_].outcome;
    const std::string data = with_member(overview(), "orders", fmt::format("[{}]", fmt::join(orders_, ",")));
    page_.html = fmt::format("{}{}{}", page_before_data, safe_in_script(data), page_after_data);
    return std::move(page_);
  }

 private:
  void find_orders() {
    if (is_real_) {
      found_.orders.emplace_back();  // A real run happens once, when it is traced.
      return;
    }
    found_ = explore::search(subject_, {.max_schedules = options_.max_schedules});
    if (!options_.schedule || options_.schedule->is_usual()) return;
    explore::Trial asked = try_schedule(subject_, *options_.schedule, {});
    const auto prints_alike = [&](const explore::Order& order) {
      return order.out == asked.out && order.outcome.exit_code == asked.outcome.exit_code;
    };
    first_order_ = prints_alike(found_.orders.front()) ? 0 : 1;
    std::erase_if(found_.orders, prints_alike);
    found_.orders.insert(found_.orders.begin() + static_cast<std::ptrdiff_t>(first_order_),
                         {asked.outcome, asked.out, asked.err, asked.schedule});
  }

  /// Gives the number of its events.
  std::size_t add_order(std::size_t index) {
    explore::Order& order = found_.orders[index];
    Recording recording(options_.max_events, !is_real_);
    Figures figures;
    CapturedOutput output;
    explore::Navigator navigator(order.schedule);
    RunRequest request{subject_.program, subject_.world, subject_.profile, output};
    request.chooser = order.schedule.is_usual() ? nullptr : &navigator;
    request.trace = &recording;
    request.figures = &figures;
    const Outcome traced = subject_.simulator.run(request);
    if (is_real_) order.outcome = traced;

    Json facts = describe(order, index);
    facts["poolSize"] = find_reading(figures.close(traced.time), "pool.threads").value_or(0);
    orders_.push_back(with_member(facts, "trace", recording.json()));
    page_.files.insert(recording.files().begin(), recording.files().end());
    page_.is_cut |= recording.is_cut();
    return options_.max_events - recording.room();
  }

  [[nodiscard]] Json describe(const explore::Order& order, std::size_t index) const {
    return {{"ending", name_of(order.outcome.ending)},
            {"message", printable(without_folder(order.outcome.message))},
            {"exitCode", order.outcome.exit_code},
            {"endMs", to_ms(order.outcome.time)},
            {"difference", index == 0 ? "" : describe_parting(found_.orders.front(), order)},
            {"causes", causes_of(subject_, order.schedule)},
            {"replay", options_.invocation.replay(format_token(order.schedule))}};
  }

  /// A page is passed around, so it names files as the trace does.
  [[nodiscard]] std::string without_folder(std::string message) const {
    const std::string folder = subject_.program.file.parent_path() / "";
    if (const std::size_t at = message.find(folder); at != std::string::npos) message.erase(at, folder.size());
    return message;
  }

  /// The entry comes first.
  [[nodiscard]] Json sources() const {
    const std::string entry = subject_.program.file.filename();
    Json all = Json::array();
    const auto add = [&](const std::string& name) {
      const std::optional<std::string> text = source_text(name, subject_.program, subject_.world);
      all.push_back({{"name", printable(name)}, {"text", text ? Json(*text) : Json()}});
    };
    add(entry);
    for (const std::string& name : page_.files) {
      if (name != entry) add(name);
    }
    return all;
  }

  [[nodiscard]] Json overview() const {
    const auto* node = std::get_if<const NodeProfile*>(&subject_.profile.loop);
    return {{"file", printable(options_.invocation.file.filename().native())},
            {"description", printable(options_.description)},
            {"runtime", subject_.profile.name},
            {"isBrowser", subject_.profile.is_browser()},
            {"drainsAfterEach", node == nullptr || (*node)->checkpoint_between_callbacks},
            {"sources", sources()},
            {"firstOrder", first_order_},
            {"ordersFound", found_.orders.size()},
            {"shortfall", found_.caveat()}};
  }

  const explore::Subject& subject_;
  const Options& options_;
  bool is_real_;
  explore::Exploration found_;
  std::size_t first_order_ = 0;
  std::vector<std::string> orders_;
  Page page_;
};

}  // namespace

Page make_page(const explore::Subject& subject, const Options& options) { return Author(subject, options).write(); }

}  // namespace loopsim::report
