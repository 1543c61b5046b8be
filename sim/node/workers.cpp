#include "sim/node/workers.h"

#include <unistd.h>

#include "sim/threads/group.h"

namespace loopsim::node {

Ports::Ports(NodeRealm& realm, v8::Local<v8::Function> listener)
    : realm_(realm), listener_(realm.isolate(), listener), source_(realm.loop.watch([this] { serve(); })) {
  realm.loop.share_wake_up_with_pool(source_);
  realm.thread.inbox().rank_by_creation();
  realm.thread.inbox().announce_by(source_);
}

// uv__async_io rebuilds its list as it goes, so a handle made meanwhile comes straight after the one being served.
void Ports::place(threads::PortId port) {
  if (realm_.loop.is_serving_wake_up()) realm_.thread.inbox().put_after(port, rank_);
}

// MessagePort::OnMessage in src/node_messaging.cc, for each port in turn.
void Ports::serve() {
  constexpr std::size_t least_in_a_row = 1000;
  threads::Inbox& inbox = realm_.thread.inbox();
  std::size_t left = 0;
  threads::Rank from = 0;
  while (std::optional<threads::Letter> letter = inbox.take_next(from)) {
    if (std::exchange(serving_, letter->to) != letter->to) left = std::max(least_in_a_row, inbox.backlog(serving_) + 1);
    from = rank_ = inbox.rank_of(serving_);
    deliver(std::move(*letter));
    if (--left == 0) {
      inbox.look_again();
      ++from;
    }
    if (realm_.loop.has_only_letters_to_wait_for() && inbox.put_off_looking(from)) break;
  }
  serving_ = rank_ = 0;
  inbox.settle_ranks();
}

void Ports::deliver(threads::Letter letter) {
  Callbacks& callbacks = realm_.loop.callbacks();
  const bool is_message = letter.parcel != nullptr;
  Callback callback = [&] {
    v8::Isolate* isolate = realm_.isolate();
    const v8::HandleScope scope(isolate);
    realm_.thread.inbox().in_hand = std::move(letter.parcel);
    std::array arguments{js::to_js(isolate, letter.to), js::to_js(isolate, is_message)};
    return realm_.enter(listener_.Get(isolate), arguments).IsEmpty() ? Completion::threw : Completion::returned;
  };
  callbacks.run_with_checkpoint(
      is_message ? Task{letter.sent.task, std::move(callback)}
                 : callbacks.schedule(TaskKind::message, std::move(callback), {.note = "port closed"}));
}

std::uint32_t pid_of(NodeRealm& realm, std::uint32_t process) {
  constexpr std::uint32_t first_pid = 1000;
  constexpr std::uint32_t pids = 30000;
  return (realm.clock().is_real() ? getpid() : first_pid + (realm.thread.group().world().seed % pids)) + process;
}

}  // namespace loopsim::node
