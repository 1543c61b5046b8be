#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/core/clock.h"
#include "sim/io/pool/pool_queue.h"

namespace loopsim {

class Neighbours;
class Outside;
class Sockets;

/// Something that can wake the poll phase, as a file descriptor does. The loop hands out the ids.
using SourceId = std::uint64_t;

/// Ready whenever a finished job is waiting.
inline constexpr SourceId pool_source = 0;

/// The loop's door to what happens outside it.
class Backend {
 public:
  /// The kind that the world asks for.
  static std::unique_ptr<Backend> create(Clock& clock, const World& world);
  virtual ~Backend() = default;

  /// The backend of another loop, which shares this one's network and, unless it is a process, its pool.
  virtual std::unique_ptr<Backend> branch(Clock& clock, bool is_process) = 0;
  /// From now on there may be other loops, or letters.
  virtual void meet(Neighbours& neighbours) = 0;
  /// The loop has the turn again.
  virtual void resume() {}
  /// From any thread: has a real loop look for letters.
  virtual void poke() {}
  /// `make_ready`, for what another loop or a peer did at that moment.
  virtual void wake(SourceId source, Moment /*moment*/) { make_ready(source); }

  /// Before the first job.
  virtual void report_pool_to(PoolFigures& figures) = 0;
  /// What UV_THREADPOOL_SIZE says. As in libuv, it counts only before the first job.
  virtual void resize_pool(int threads) = 0;
  virtual void submit(Job job) = 0;

  // Each is made on first use.
  virtual Sockets& sockets() = 0;
  virtual Outside& outside() = 0;

  /// Lets all that was to happen by now happen. It comes before any look at what jobs or peers may have changed.
  virtual void catch_up() = 0;
  /// Returns once a source is ready, or at the deadline. Throws Halt if neither can ever be.
  virtual void wait(const std::optional<Event>& deadline) = 0;

  /// Has the next poll serve the source. One that is still ready after being served must be made so again.
  void make_ready(SourceId source);
  /// The sources that are ready by now, in the order in which they became so.
  virtual std::vector<SourceId> take_ready() = 0;
  /// The jobs that have finished by now, in order of finishing.
  virtual std::vector<JobId> take_finished() = 0;

  // The rest is for a timeline that merges, under which `take_finished` gives only the jobs known to have finished.

  /// What the loop has to do besides serving the pool.
  struct Outlook {
    bool is_idle;  ///< Nothing, timers aside.
    std::optional<Event> next_timer;
  };
  /// One more job of the last batch, if there is one.
  virtual std::optional<JobId> extend_batch(const Outlook& /*outlook*/) { return std::nullopt; }
  /// How many jobs are running, if the end of one is all that can come next and none has ended unseen; else 0.
  virtual std::size_t jobs_racing_alone(const Outlook& /*outlook*/) { return 0; }
  /// Whether surely no source is ready before then.
  virtual bool is_quiet_until(Moment /*moment*/) { return false; }
  /// The same, except that letters may come.
  virtual bool has_only_letters_until(Moment /*moment*/) { return false; }

 protected:
  [[nodiscard]] bool has_ready() const { return !ready_.empty(); }
  [[nodiscard]] bool is_ready(SourceId source) const { return ready_.contains(source); }
  std::vector<SourceId> release_ready();

 private:
  ankerl::unordered_dense::set<SourceId> ready_;  // It keeps the order of insertion.
};

}  // namespace loopsim
