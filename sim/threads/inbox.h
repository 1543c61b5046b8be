#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/io/backend.h"
#include "sim/threads/port.h"

namespace loopsim::threads {

class Group;

/// The ports that one loop owns. Only that loop calls these, and a port that it does not own is ignored. Those that
/// take letters may hand over to other loops, and so may throw Halt.
class Inbox {
 public:
  Inbox(Thread& thread, Group& group) : thread_(thread), group_(group) {}

  /// The source is ready whenever a letter may have come, and its owner then calls `take_next`.
  void announce_by(SourceId source);
  /// Has a port come after those made or adopted before it, as in Node. Otherwise all have rank 0.
  void rank_by_creation() { ranks_by_creation_ = true; }

  std::pair<PortId, PortId> open_channel();
  PortId open_broadcast(const std::string& name);
  /// The port is to travel, with the letters that wait at it. Whoever gets its id calls `adopt`.
  void release(PortId id);
  void adopt(PortId id);
  /// Before it listens.
  void put(PortId id, Rank rank);
  /// Keeps a new port from `take_next` until `settle_ranks`, which puts it straight after that rank.
  void put_after(PortId id, Rank rank);
  void settle_ranks();
  void close(PortId id);

  void listen(PortId id, Listening listening);
  /// Sends to the other end, if there still is one.
  void post(PortId from, const std::shared_ptr<Parcel>& parcel, TaskTag task);

  /// The port's next letter, if it has come by now, whether or not the port listens.
  std::optional<Letter> take(PortId id);
  /// The letter of the first listening port, from that rank on, that has one by now.
  std::optional<Letter> take_next(Rank from = 0);
  [[nodiscard]] Rank rank_of(PortId id) const;
  /// What `take` would give sooner or later, if it has been sent. It decides nothing.
  [[nodiscard]] std::optional<Letter> peek(PortId id) const;
  /// How many letters typically wait there by now.
  [[nodiscard]] std::size_t backlog(PortId id) const;

  /// For a loop that has nothing else to do, in place of `take_next(from)`: it may go straight to sleep, and a search
  /// asks whether a letter had come by now only if that turns out to matter. False if it must look after all.
  bool put_off_looking(Rank from);
  /// Has the next poll come back to letters that the loop leaves waiting.
  void look_again();

  [[nodiscard]] std::optional<SourceId> source() const;
  [[nodiscard]] std::vector<Event> next_letters() const;
  /// Whether each port that listens has its next letter, from a loop that no third one can stop without this one.
  [[nodiscard]] bool has_all_next_letters() const;

  /// For the language: the parcel that is about to be posted or opened.
  std::shared_ptr<Parcel> in_hand;

 private:
  friend class Group;
  using Place = std::pair<Rank, PortId>;
  struct PutOff {
    Rank from;
    Moment by;
  };

  [[nodiscard]] Port* own(PortId id) const;
  PortId add_port(Port port);
  void set_rank(PortId id, Port& port, Rank rank);
  void rank_straight_after(PortId id, Rank rank);
  void refile(PortId id, const Port& port);
  void disown(PortId id, Port& port);
  void close_at(PortId id, Moment moment);
  void close_all(Moment moment);

  [[nodiscard]] bool others_may_write(const Port& port) const;
  [[nodiscard]] bool must_sync(Rank from, Moment now);
  bool has_come(const Port& port, Moment by);
  PortId first_come(Rank from, Moment by, PortId except = 0);
  PortId settle(PutOff put_off, PortId found);
  Letter pop(PortId id);

  Thread& thread_;
  Group& group_;
  std::optional<SourceId> source_;
  bool ranks_by_creation_ = false;
  Rank last_rank_ = 0;
  std::set<PortId> owned_;
  std::set<Place> ranked_;  // Those between rank 0 and `last_rank`.
  std::set<Place> listening_;
  std::set<Place> waiting_;  // Those that listen for their next letter, which may be still to come.
  std::optional<PutOff> put_off_;
  std::map<PortId, Rank> newcomers_;
};

}  // namespace loopsim::threads
