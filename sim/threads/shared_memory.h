#pragma once

#include <list>
#include <map>
#include <span>
#include <vector>

#include "sim/threads/port.h"

namespace loopsim::threads {

/// What is kept about memory that several loops see: who waits on which address, and who wrote where without Atomics.
/// The caller holds the group's lock.
class SharedMemory {
 public:
  struct Waiter {
    Thread* thread;
    PortId port = 0;  ///< For a wait that does not block: it gets a letter.
  };

  void add_waiter(const void* address, const Waiter& waiter) { waiters_[address].push_back(waiter); }
  /// Says whether it was still waiting.
  bool remove_waiter(const void* address, const Thread& thread, PortId port);
  void remove_waiters_of(const Thread& thread);
  /// The oldest first.
  std::vector<Waiter> take_waiters(const void* address, double most);

  // Loops take turns in long stretches, so plain writes that really interleave would come out wrong. These find them,
  // by comparing the memory with a copy whenever the turn passes.

  void watch(std::span<const std::byte> bytes, const std::shared_ptr<void>& owner);
  /// The running loop is about to use an atomic operation on those bytes.
  void note_atomic(std::span<const std::byte> bytes);
  /// A search may put a later atomic operation first. From then on, times do not tell which writes overlap.
  void note_turn(Instant now);
  void note_meeting(Instant now);
  void begin_stretch(Instant now);
  /// Says whether the loop has written, with nothing to order the two, where another was writing at the same time.
  bool end_stretch(const Thread& thread, Instant now);

 private:
  struct Write {
    const Thread* thread = nullptr;
    Instant from{};
    Instant until{};  ///< The writer's first meeting, after which another loop may take over.
  };
  struct Region {
    std::weak_ptr<void> owner;
    std::span<const std::byte> bytes;
    std::vector<std::byte> copy;
    std::vector<std::uint32_t> written_by;  ///< For each byte, a place in `writes_`. Empty until one is written.
  };

  void accept_atomic();

  std::map<const void*, std::list<Waiter>> waiters_;
  std::vector<Region> regions_;
  std::vector<Write> writes_{Write{}};
  std::span<const std::byte> last_atomic_;
  std::size_t compared_ = 0;
  Instant last_turn_{};
  bool is_out_of_order_ = false;
  Instant stretch_start_{};
  std::optional<Instant> first_meeting_;
  std::optional<Instant> last_meeting_;
};

}  // namespace loopsim::threads
