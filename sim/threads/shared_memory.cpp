#include "sim/threads/shared_memory.h"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

namespace loopsim::threads {

bool SharedMemory::remove_waiter(const void* address, const Thread& thread, PortId port) {
  const auto found = waiters_.find(address);
  if (found == waiters_.end()) return false;
  const bool was_waiting = found->second.remove_if([&](const Waiter& waiter) {
    return waiter.thread == &thread && waiter.port == port;
  }) > 0;
  if (found->second.empty()) waiters_.erase(found);
  return was_waiting;
}

void SharedMemory::remove_waiters_of(const Thread& thread) {
  for (auto& line : waiters_ | std::views::values) {
    line.remove_if([&](const Waiter& waiter) { return waiter.thread == &thread; });
  }
}

std::vector<SharedMemory::Waiter> SharedMemory::take_waiters(const void* address, double most) {
  std::vector<Waiter> taken;
  const auto found = waiters_.find(address);
  if (found == waiters_.end()) return taken;
  for (auto& line = found->second; !line.empty() && static_cast<double>(taken.size()) < most; line.pop_front()) {
    taken.push_back(line.front());
  }
  if (found->second.empty()) waiters_.erase(found);
  return taken;
}

void SharedMemory::watch(std::span<const std::byte> bytes, const std::shared_ptr<void>& owner) {
  constexpr std::size_t most_bytes = std::size_t{4} << 20;
  constexpr std::size_t most_regions = 64;
  std::erase_if(regions_, [](const Region& region) { return region.owner.expired(); });
  const auto is_same = [&](const Region& region) { return region.bytes.data() == bytes.data(); };
  if (bytes.empty() || regions_.size() == most_regions || std::ranges::any_of(regions_, is_same)) return;
  bytes = bytes.first(std::min(bytes.size(), most_bytes));
  regions_.push_back({owner, bytes, {bytes.begin(), bytes.end()}, {}});
}

void SharedMemory::accept_atomic() {
  const std::span<const std::byte> bytes = std::exchange(last_atomic_, {});
  for (Region& region : regions_) {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(bytes.data()) - reinterpret_cast<std::uintptr_t>(region.bytes.data());
    if (offset < region.bytes.size() && bytes.size() <= region.bytes.size() - offset && !region.owner.expired()) {
      std::ranges::copy(bytes, region.copy.data() + offset);
    }
  }
}

void SharedMemory::note_atomic(std::span<const std::byte> bytes) {
  accept_atomic();
  last_atomic_ = bytes;
}

void SharedMemory::note_turn(Instant now) { is_out_of_order_ |= now < std::exchange(last_turn_, now); }

void SharedMemory::note_meeting(Instant now) {
  if (!first_meeting_) first_meeting_ = now;
  last_meeting_ = now;
}

void SharedMemory::begin_stretch(Instant now) {
  stretch_start_ = now;
  first_meeting_ = last_meeting_ = std::nullopt;
}

bool SharedMemory::end_stretch(const Thread& thread, Instant now) {
  if (is_out_of_order_) return false;
  accept_atomic();
  const Instant unordered_from = last_meeting_.value_or(stretch_start_);
  const auto write = static_cast<std::uint32_t>(writes_.size());
  bool has_raced = false;
  for (Region& region : regions_) {
    // To go on comparing more at every hand-over would take longer than the program does.
    constexpr std::size_t most_compared = std::size_t{256} << 20;
    constexpr std::size_t always_compared = std::size_t{64} << 10;
    const bool is_large = region.copy.size() > always_compared;
    if (is_large) compared_ += region.copy.size();
    if (is_large && compared_ > most_compared) {
      region.bytes = region.bytes.first(always_compared);
      region.copy.resize(always_compared);
    }
    if (region.owner.expired() || std::memcmp(region.bytes.data(), region.copy.data(), region.copy.size()) == 0)
      continue;
    if (writes_.size() == write) writes_.push_back({&thread, stretch_start_, first_meeting_.value_or(now)});
    region.written_by.resize(region.copy.size());
    for (std::size_t index = 0; index < region.copy.size(); ++index) {
      constexpr std::size_t block = 256;
      if (index % block == 0 && index + block <= region.copy.size() &&
          std::memcmp(&region.bytes[index], &region.copy[index], block) == 0) {
        index += block - 1;
        continue;
      }
      if (std::exchange(region.copy[index], region.bytes[index]) == region.bytes[index]) continue;
      const Write& other = writes_[std::exchange(region.written_by[index], write)];
      has_raced |= other.thread != &thread && unordered_from < other.until && other.from < now;
    }
  }
  return has_raced;
}

}  // namespace loopsim::threads
