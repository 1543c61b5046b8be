#include "sim/threads/inbox.h"

#include <algorithm>
#include <ranges>

#include "sim/threads/group.h"

namespace loopsim::threads {
namespace {

constexpr Rank rank_spacing = Rank{1} << 24U;  // Leaves room for ports that are put between.

}  // namespace

void Inbox::announce_by(SourceId source) {
  const auto lock = group_.lock();
  source_ = source;
  thread_.meet_neighbours();
}

Port* Inbox::own(PortId id) const {
  Port* port = group_.find_port(id);
  return port != nullptr && port->owner == &thread_ ? port : nullptr;
}

PortId Inbox::add_port(Port port) {
  const PortId id = group_.add_port(std::move(port));
  adopt(id);
  return id;
}

std::pair<PortId, PortId> Inbox::open_channel() {
  const auto lock = group_.lock();
  const PortId one = add_port({});
  const PortId other = add_port({.peer = one});
  own(one)->peer = other;
  return {one, other};
}

PortId Inbox::open_broadcast(const std::string& name) {
  thread_.sync();
  const auto lock = group_.lock();
  return add_port({.broadcast = std::to_string(thread_.process()) + ' ' + name});
}

void Inbox::adopt(PortId id) {
  const auto lock = group_.lock();
  Port* port = group_.find_port(id);
  if (port == nullptr || port->owner != nullptr) return;
  port->owner = &thread_;
  set_rank(id, *port, ranks_by_creation_ ? last_rank_ + rank_spacing : 0);
  owned_.insert(id);
}

void Inbox::put(PortId id, Rank rank) {
  const auto lock = group_.lock();
  if (Port* port = own(id); port != nullptr && port->listening == Listening::no) set_rank(id, *port, rank);
}

void Inbox::put_after(PortId id, Rank rank) { newcomers_[id] = rank; }

void Inbox::settle_ranks() {
  if (newcomers_.empty()) return;
  const auto lock = group_.lock();
  std::vector<std::tuple<Rank, Rank, PortId>> order;
  for (const auto& [id, after] : std::exchange(newcomers_, {})) {
    const Port* port = own(id);
    if (port != nullptr && ranked_.erase({port->rank, id}) != 0) order.emplace_back(after, port->rank, id);
  }
  // From the back, since making room moves only later ports.
  std::ranges::sort(order, std::greater());
  for (const Rank highest = last_rank_; const auto& [after, rank, id] : order) {
    rank_straight_after(id, std::min(after, highest));
  }
  if (!waiting_.empty()) look_again();
}

// Dietz and Sleator's rule: spread out the n ports that follow, for the least n that spans more than n squared ranks.
void Inbox::rank_straight_after(PortId id, Rank rank) {
  std::vector<PortId> moved{id};
  auto next = ranked_.lower_bound({rank + 1, 0});
  for (; next != ranked_.end() && next->first - rank <= moved.size() * moved.size(); ++next) {
    moved.push_back(next->second);
  }
  const Rank step = next == ranked_.end() ? rank_spacing : (next->first - rank) / (moved.size() + 1);
  for (const PortId each : moved) set_rank(each, *own(each), rank += step);
}

void Inbox::set_rank(PortId id, Port& port, Rank rank) {
  for (std::set<Place>* places : {&ranked_, &listening_, &waiting_}) places->erase({port.rank, id});
  port.rank = rank;
  refile(id, port);
  if (rank == 0 || rank == last_rank) return;
  ranked_.insert({rank, id});
  last_rank_ = std::max(last_rank_, rank);
}

void Inbox::disown(PortId id, Port& port) {
  port.listening = Listening::no;
  refile(id, port);
  port.owner = nullptr;
  ranked_.erase({port.rank, id});
  owned_.erase(id);
}

void Inbox::release(PortId id) {
  const auto lock = group_.lock();
  if (Port* port = own(id)) disown(id, *port);
}

void Inbox::close(PortId id) { close_at(id, thread_.clock().mark()); }

void Inbox::close_at(PortId id, Moment moment) {
  const auto lock = group_.lock();
  Port* port = own(id);
  if (port == nullptr) return;
  disown(id, *port);
  group_.deliver({port->peer, nullptr, {moment}, &thread_});
  group_.remove_port(id);
}

void Inbox::close_all(Moment moment) {
  const auto lock = group_.lock();
  while (!owned_.empty()) close_at(*owned_.begin(), moment);
}

void Inbox::listen(PortId id, Listening listening) {
  const auto lock = group_.lock();
  Port* port = own(id);
  if (port == nullptr) return;
  port->listening = listening;
  refile(id, *port);
  if (waiting_.contains({port->rank, id})) look_again();
}

void Inbox::refile(PortId id, const Port& port) {
  const auto file = [&](std::set<Place>& places, bool belongs) {
    belongs ? void(places.insert({port.rank, id})) : void(places.erase({port.rank, id}));
  };
  const bool is_next_unwanted =
      !port.letters.empty() &&
      port.listening == (port.letters.front().parcel ? Listening::for_closing : Listening::for_messages);
  const bool listens = port.listening != Listening::no && !is_next_unwanted;
  file(listening_, listens);
  file(waiting_, listens && !port.letters.empty());
}

void Inbox::look_again() {
  // A virtual backend finds waiting letters by itself, and knows when they come.
  if (source_ && thread_.clock().is_real()) thread_.backend().make_ready(*source_);
}

void Inbox::post(PortId from, const std::shared_ptr<Parcel>& parcel, TaskTag task) {
  auto lock = group_.lock();
  const Port* port = own(from);
  if (port == nullptr) return;
  if (!port->broadcast) return group_.deliver({port->peer, parcel, {thread_.clock().mark(), task}, &thread_});
  // Several loops write to each of these, so they must do it in order of time.
  const std::string name = *port->broadcast;
  lock.unlock();
  thread_.sync();
  lock.lock();
  const Event sent{thread_.clock().mark(), task};
  for (const PortId id : group_.broadcast_ports(name)) {
    if (id != from) group_.deliver({id, parcel, sent, &thread_});
  }
}

bool Inbox::others_may_write(const Port& port) const {
  // Any loop may notify a port that waits on shared memory, though both its ends are here.
  return port.broadcast || thread_.shares_memory() ||
         (group_.find_port(port.peer) != nullptr && own(port.peer) == nullptr);
}

bool Inbox::has_come(const Port& port, Moment by) {
  if (port.letters.empty()) return false;
  const Letter& letter = port.letters.front();
  Clock& clock = thread_.clock();
  return clock.is_real() || clock.timeline().has_happened(letter.sent, by);
}

Letter Inbox::pop(PortId id) {
  Port& port = *own(id);
  Letter letter = std::move(port.letters.front());
  port.letters.pop_front();
  refile(id, port);
  thread_.clock().catch_up(letter.sent.when.at);
  thread_.meet();
  return letter;
}

std::optional<Letter> Inbox::take(PortId id) {
  const Moment now = thread_.clock().mark();
  auto lock = group_.lock();
  const Port* port = own(id);
  if (port == nullptr) return std::nullopt;
  if (port->letters.empty() && others_may_write(*port)) {
    lock.unlock();
    thread_.sync_to(now);
    lock.lock();
  }
  return has_come(*port, now) ? std::optional(pop(id)) : std::nullopt;
}

// Whether a letter that another loop has yet to send could be the one to take.
bool Inbox::must_sync(Rank from, Moment now) {
  if (thread_.clock().is_real() || thread_.is_alone()) return false;
  for (const auto& [rank, id] : std::ranges::subrange(listening_.lower_bound({from, 0}), listening_.end())) {
    const Port& port = *own(id);
    if (newcomers_.contains(id)) continue;
    if (port.letters.empty() && others_may_write(port)) return true;
    if (rank != 0 && !put_off_ && has_come(port, now)) return false;
  }
  return false;
}

PortId Inbox::first_come(Rank from, Moment by, PortId except) {
  const Timeline& timeline = thread_.clock().timeline();
  std::vector<PortId> equals;
  std::vector<Event> arrivals;
  auto place = waiting_.lower_bound({from, 0});
  for (; place != waiting_.end() && place->first == 0; ++place) {
    const Event& sent = own(place->second)->letters.front().sent;
    if (place->second == except || !(thread_.clock().is_real() || timeline.may_precede(sent.when, by))) continue;
    equals.push_back(place->second);
    arrivals.push_back(sent);
  }
  if (!equals.empty()) {
    if (!thread_.clock().is_real()) arrivals.push_back({by});
    if (const std::size_t first = timeline.first_of(arrivals); first < equals.size()) return equals[first];
  }
  for (; place != waiting_.end(); ++place) {
    const PortId id = place->second;
    if (id != except && !newcomers_.contains(id) && has_come(*own(id), by)) return id;
  }
  return 0;
}

// Had the loop looked then, it might have found another port than it has found now.
PortId Inbox::settle(PutOff put_off, PortId found) {
  const PortId earlier = first_come(put_off.from, put_off.by, found);
  if (earlier == 0) return found;
  const Rank rank = rank_of(found);
  const bool found_wins = rank >= put_off.from && rank <= rank_of(earlier) && has_come(*own(found), put_off.by);
  return found_wins ? found : earlier;
}

std::optional<Letter> Inbox::take_next(Rank from) {
  if (!source()) return std::nullopt;
  const Moment now = thread_.clock().mark();
  if (must_sync(from, now)) thread_.sync_to(now);
  const auto lock = group_.lock();
  const PortId found = first_come(from, now);
  const std::optional<PutOff> put_off = std::exchange(put_off_, {});
  if (found == 0) return std::nullopt;
  return pop(put_off ? settle(*put_off, found) : found);
}

bool Inbox::put_off_looking(Rank from) {
  const auto is_own = [this](const Place& place) { return own(place.second)->letters.front().sender == &thread_; };
  if (!thread_.clock().timeline().merges() || std::ranges::any_of(waiting_, is_own)) return false;
  if (!newcomers_.empty()) return false;
  put_off_ = {from, thread_.clock().mark()};
  return true;
}

Rank Inbox::rank_of(PortId id) const {
  const auto lock = group_.lock();
  const Port* port = own(id);
  return port != nullptr ? port->rank : 0;
}

std::optional<Letter> Inbox::peek(PortId id) const {
  const auto lock = group_.lock();
  const Port* port = own(id);
  return port == nullptr || port->letters.empty() ? std::nullopt : std::optional(port->letters.front());
}

std::size_t Inbox::backlog(PortId id) const {
  const auto lock = group_.lock();
  const Port* port = own(id);
  if (port == nullptr) return 0;
  const auto time_of = [](const Letter& letter) { return letter.sent.when.at; };
  return std::ranges::upper_bound(port->letters, thread_.clock().now(), {}, time_of) - port->letters.begin();
}

std::optional<SourceId> Inbox::source() const {
  const auto lock = group_.lock();
  return listening_.empty() ? std::nullopt : source_;
}

bool Inbox::has_all_next_letters() const {
  return waiting_.size() == listening_.size() && std::ranges::all_of(waiting_, [this](const Place& place) {
           const Thread* sender = own(place.second)->letters.front().sender;
           return sender == thread_.parent_ || (sender != nullptr && sender->parent_ == &thread_);
         });
}

std::vector<Event> Inbox::next_letters() const {
  const auto arrival = [this](const Place& place) { return own(place.second)->letters.front().sent; };
  return waiting_ | std::views::transform(arrival) | std::ranges::to<std::vector>();
}

}  // namespace loopsim::threads
