#include "sim/scenario/lower.h"

#include <utility>

#include "sim/scenario/lowerer.h"

namespace loopsim::scenario {

Lowerer::Lowerer(ModuleFormat format)
    : format_(format), sort_(format == ModuleFormat::module ? Body::module : Body::script) {}

LoweredSteps Lowerer::run(const Place& steps) && {
  block(steps);
  ids_.check_uses();
  if (!roles_.empty()) {
    *this = Lowerer(format_);
    run_with_roles(steps);
  }
  return std::move(out).finish(format_);
}

void Lowerer::run_with_roles(const Place& steps) {
  out.need(Support::role);
  line("if (!role) {{");
  block(steps);
  // A role may add more.
  for (std::size_t number = 0; number < roles_.size(); ++number) {
    const OtherRole other = roles_[number];
    line("}} else if (role.number === {}) {{", number);
    role = other.kind;
    placeholders_ = other.placeholders;
    ids_ = {};
    block(other.steps);
    ids_.check_uses();
  }
  line("}}");
}

std::string Lowerer::add_role(const Place& steps, Role kind) {
  OtherRole& added = roles_.emplace_back(steps, kind);
  std::string values;
  for (const Placeholder& placeholder : placeholders_) {
    values += (values.empty() ? "" : ", ") + placeholder.expression;
    added.placeholders.push_back({placeholder.name, fmt::format("role.values[{}]", added.placeholders.size())});
  }
  return fmt::format("{{ number: {}, values: [{}] }}", roles_.size() - 1, values);
}

void Lowerer::body(const std::optional<Place>& steps, Body sort, const std::optional<Placeholder>& bound) {
  if (!steps) return;
  const Body outer_sort = std::exchange(sort_, sort);
  if (bound) placeholders_.push_back(*bound);
  std::vector<std::string_view> made_here;

  steps->for_each([&](const Place& place) {
    const StepKind& kind = *find_step_kind(place->find("op")->string);
    StepOrigin outer_origin =
        out.set_origin({fmt::format("{} ({})", place.path(), kind.name), place->position.line, place->position.column});
    lower_step(*this, {place, kind});
    out.set_origin(std::move(outer_origin));
    if (const Json* id = place->find("id"); id != nullptr && kind.gives != 0) {
      surely_made_.insert(made_here.emplace_back(id->string));
    }
  });

  for (const std::string_view id : made_here) surely_made_.erase(id);
  if (bound) placeholders_.pop_back();
  sort_ = outer_sort;
}

std::string Lowerer::text(const Step& step, std::string_view key) const {
  const Json* text = step.place->find(key);
  return text == nullptr ? "" : string_literal(text->string, placeholders_);
}

std::string Lowerer::assignment(const Step& step) {
  const auto id = step.place.find("id");
  if (!id) return "";
  refuse_placeholders(*id);
  ids_.give(*id, step.kind);
  out.need(Support::ids);
  return id_property("ids", (*id)->string) + " = ";
}

std::string Lowerer::variable(const Step& step, const Place& id) {
  refuse_placeholders(id);
  ids_.use(id, step.kind);
  return id_property("ids", id->string);
}

std::string Lowerer::promise(const Step& step, const Place& id) {
  std::string name = variable(step, id);
  if (surely_made_.contains(id->string)) return name;
  const std::string message = fmt::format("The step with the id \"{}\" has not run yet", id->string);
  return fmt::format("({} || (() => {{ throw new ReferenceError({}); }})())", name, string_literal(message));
}

void Lowerer::refuse_placeholders(const Place& id) const {
  for (std::string_view rest = id->string; !rest.empty(); rest.remove_prefix(1)) {
    if (const Placeholder* placeholder = placeholder_at(rest, placeholders_)) {
      id.fail(fmt::format("{{{}}} is not filled in here: an id names whatever its step made last", placeholder->name));
    }
  }
}

LoweredSteps lower(const Place& steps, ModuleFormat format) { return Lowerer(format).run(steps); }

}  // namespace loopsim::scenario
