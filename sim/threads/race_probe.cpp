#include "sim/threads/race_probe.h"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

#include "sim/core/halt.h"

namespace loopsim::threads {

void RaceProbe::spend(std::uint64_t effort) {
  constexpr std::uint64_t most_effort = 300'000'000;
  effort_ += effort;
  has_given_up_ |= effort_ > most_effort;
}

void RaceProbe::watch(std::span<std::byte> bytes, const std::shared_ptr<void>& owner) {
  const auto is_same = [&](const Region& region) {
    return region.bytes.data() == bytes.data() && !region.owner.expired();
  };
  if (bytes.empty() || std::ranges::any_of(regions_, is_same)) return;
  spend(bytes.size());
  if (!has_given_up_)
    regions_.push_back(
        {owner, bytes, {bytes.begin(), bytes.end()}, std::vector<Glimpse>(watches_elements_ ? bytes.size() : 0)});
}

RaceProbe::Segment* RaceProbe::open_segment(std::uint32_t loop) {
  const auto found = loops_.find(loop);
  if (found == loops_.end() || has_given_up_) return nullptr;
  auto& [segments, begun] = found->second;
  return begun > 0 && begun <= segments.size() ? &segments[begun - 1] : nullptr;
}

void RaceProbe::take_turn(std::uint32_t loop) {
  const Segment* segment = is_second_run_ ? open_segment(loop) : nullptr;
  if (segment == nullptr) return;
  for (const Segment* rival : segment->rivals) {
    spend(4 * rival->changes.size());
    for (const auto& [region, offset, before, after] : rival->changes) {
      if (region >= regions_.size() || regions_[region].owner.expired() || offset >= regions_[region].bytes.size())
        continue;
      if (before == after) {
        regions_[region].glimpses[offset].state = Glimpse::State::overwritten;
        glimpsed_.push_back({region, offset});
      }
      const std::byte truth = regions_[region].truth[offset];
      std::byte& shown = regions_[region].bytes[offset];
      // What has been written is taken back, and what has not is brought forward as far as it goes.
      if (shown == truth) swapped_.push_back({region, offset, truth, {}});
      if (shown == before && after != truth) {
        shown = after;
      } else if (shown == truth) {
        shown = before;
      }
    }
  }
  for (Change& swap : swapped_) swap.after = regions_[swap.region].bytes[swap.offset];
}

void RaceProbe::give_turn(std::uint32_t loop) {
  for (const auto& [region, offset, truth, shown] : std::exchange(swapped_, {})) {
    if (regions_[region].owner.expired()) continue;
    std::byte& byte = regions_[region].bytes[offset];
    has_seen_race_ |= byte != shown;
    byte = truth;
  }
  Segment* segment = open_segment(loop);
  if (segment != nullptr) compare(is_second_run_ ? nullptr : segment);
  take_glimpses(is_second_run_ ? nullptr : segment);
}

void RaceProbe::touch(std::span<const std::byte> bytes, bool is_one_element) {
  constexpr std::uint64_t effort_of_a_call = 10;
  spend(effort_of_a_call + bytes.size() / 8);
  const Cell cell = cell_of(bytes);
  for (std::size_t offset = cell.offset; offset < cell.offset + cell.size; ++offset) {
    Region& region = regions_[cell.region];
    auto& [state, value] = region.glimpses[offset];
    if (is_second_run_) {
      has_seen_race_ |= is_one_element && state == Glimpse::State::overwritten;
    } else if (state != Glimpse::State::none) {
      if (value != region.bytes[offset]) state = Glimpse::State::overwritten;
    } else if (region.bytes[offset] != region.truth[offset]) {
      region.glimpses[offset] = {Glimpse::State::seen, region.bytes[offset]};
      glimpsed_.push_back({cell.region, offset});
    }
  }
}

// The truth is up to date by now.
void RaceProbe::take_glimpses(Segment* segment) {
  for (const Cell& cell : std::exchange(glimpsed_, {})) {
    Region& region = regions_[cell.region];
    const auto [state, value] = std::exchange(region.glimpses[cell.offset], {});
    if (segment == nullptr || (state == Glimpse::State::seen && value == region.truth[cell.offset])) continue;
    segment->changes.push_back({cell.region, static_cast<std::uint32_t>(cell.offset), value, value});
    has_seen_overwriting_ = true;
    spend(2 * sizeof(Change));
  }
}

RaceProbe::Cell RaceProbe::cell_of(std::span<const std::byte> bytes) const {
  for (std::uint32_t index = 0; index < regions_.size(); ++index) {
    const Region& region = regions_[index];
    const auto offset =
        reinterpret_cast<std::uintptr_t>(bytes.data()) - reinterpret_cast<std::uintptr_t>(region.bytes.data());
    if (offset >= region.bytes.size() || region.owner.expired()) continue;
    return {index, offset, std::min(bytes.size(), region.bytes.size() - offset)};
  }
  return {};
}

void RaceProbe::compare(Segment* segment) {
  constexpr std::size_t block = 256;
  constexpr std::size_t bytes_in_a_nanosecond = 16;
  for (std::uint32_t index = 0; index < regions_.size(); ++index) {
    auto& [owner, bytes, truth, glimpses] = regions_[index];
    spend(1 + bytes.size() / bytes_in_a_nanosecond);
    if (owner.expired()) continue;
    for (std::size_t first = 0; first < bytes.size() && !has_given_up_; first += block) {
      const std::size_t size = std::min(block, bytes.size() - first);
      if (std::memcmp(&bytes[first], &truth[first], size) == 0) continue;
      for (auto offset = static_cast<std::uint32_t>(first); offset < first + size; ++offset) {
        const std::byte before = std::exchange(truth[offset], bytes[offset]);
        if (before == bytes[offset] || segment == nullptr) continue;
        segment->changes.push_back({index, offset, before, bytes[offset]});
        spend(2 * sizeof(Change));
      }
    }
  }
}

void RaceProbe::end_segment(std::uint32_t loop, Moment now) {
  give_turn(loop);
  if (has_given_up_) return;
  Segment* ended = open_segment(loop);
  Loop& own = loops_[loop];
  ++own.begun;
  if (is_second_run_) {
    constexpr Duration rounding = std::chrono::microseconds(1);
    has_seen_race_ |=
        own.begun > own.segments.size() || (ended != nullptr && std::chrono::abs(now.at - ended->end.at) > rounding);
    return take_turn(loop);
  }
  if (ended != nullptr) ended->end = now;
  own.segments.push_back({now, now});
}

void RaceProbe::begin_atomic(std::uint32_t loop, std::span<const std::byte> cell) {
  Segment* segment = open_segment(loop);
  if (segment == nullptr || is_second_run_) return;
  segment->is_atomic = true;
  segment->cell = cell_of(cell);
}

void RaceProbe::end_atomic(std::uint32_t loop) {
  if (const Segment* segment = open_segment(loop)) end_segment(loop, segment->start);
}

void RaceProbe::keep_pace(std::uint32_t loop, Instant now) {
  if (!is_second_run_) return;
  const Segment* segment = open_segment(loop);
  has_seen_race_ |= segment != nullptr && now > segment->end.at + std::chrono::milliseconds(1);
  if (has_seen_race_) throw Halt::limit("a data race");
}

bool RaceProbe::prepare(Chooser& chooser) {
  if (watches_elements_ && !has_seen_overwriting_) return false;
  for (auto& [reader, readers] : loops_) {
    for (const auto& [writer, writers] : loops_) {
      if (reader != writer && !has_given_up_) find_rivals(readers.segments, writers.segments, chooser);
    }
    readers.begun = 0;
  }
  regions_.clear();
  glimpsed_.clear();
  is_second_run_ = true;
  const auto has_rivals = [](const Loop& loop) {
    return std::ranges::any_of(loop.segments, [](const Segment& segment) { return !segment.rivals.empty(); });
  };
  return !has_given_up_ && !has_seen_race_ && std::ranges::any_of(loops_ | std::views::values, has_rivals);
}

// A thread's segments follow each other, so those that may overlap a write are a window, which only moves on.
void RaceProbe::find_rivals(std::vector<Segment>& readers, const std::vector<Segment>& writers, Chooser& chooser) {
  const auto may_begin_before_end = [&](const Segment& one, const Segment& other) {
    spend(readers.size() + writers.size());
    return chooser.may_precede(one.start + Duration(1), other.end);
  };
  std::size_t first = 0;
  std::size_t end = 0;
  for (const Segment& writer : writers) {
    if (writer.changes.empty() || has_given_up_) continue;
    while (first < readers.size() && !may_begin_before_end(writer, readers[first])) ++first;
    end = std::max(end, first);
    while (end < readers.size() && may_begin_before_end(readers[end], writer)) ++end;
    for (Segment& reader : std::span(readers).subspan(first, end - first)) {
      const auto is_in_cell = [cell = reader.cell](const Change& change) {
        return change.region == cell.region && change.offset - cell.offset < cell.size;
      };
      spend(reader.is_atomic ? writer.changes.size() : 1);
      if (!reader.is_atomic) reader.rivals.push_back(&writer);
      has_seen_race_ |= reader.is_atomic && !writer.is_atomic && std::ranges::any_of(writer.changes, is_in_cell);
    }
  }
}

}  // namespace loopsim::threads
