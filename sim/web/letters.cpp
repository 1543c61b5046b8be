#include "sim/web/letters.h"

#include "sim/threads/thread.h"

namespace loopsim::web {

Letters::Letters(WebRealm& realm) : realm_(realm) {
  realm.thread.inbox().announce_by(browser::letter_source);
  realm.loop.queues().take_letters_by([this] { return take_one(); });
  realm.loop.expect_letters([this] { realm_.thread.rest(); });
}

void Letters::listen(threads::PortId port, std::uint32_t slot, std::optional<browser::Ports::Id> queue) {
  listeners_[port] = {slot, queue};
  realm_.thread.inbox().listen(port, threads::Listening::yes);
}

bool Letters::take_one() {
  threads::Inbox& inbox = realm_.thread.inbox();
  while (std::optional<threads::Letter> letter = inbox.take_next()) {
    if (!letter->parcel) {
      inbox.close(letter->to);  // No event tells of the other end's closing.
      continue;
    }
    const auto [slot, queue] = listeners_.at(letter->to);
    Task task{letter->sent.task, [this, &inbox, slot, parcel = std::move(letter->parcel)] {
                inbox.in_hand = parcel;
                return realm_.callback_for(js::Hook::runCallback, slot)();
              }};
    if (queue) {
      realm_.loop.ports().send_from_outside(*queue, std::move(task), letter->sent.when);
    } else {
      realm_.loop.queues().post_from_outside({std::move(task), browser::TaskSource::posted_message}, letter->sent.when);
    }
    return true;
  }
  return false;
}

}  // namespace loopsim::web
