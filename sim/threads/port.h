#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "sim/core/moment.h"

namespace loopsim::threads {

class Thread;

/// The same in every loop of a run, so a port travels as its id. 0 is no port.
using PortId = std::uint32_t;

/// What a letter carries. Its language knows what that is.
struct Parcel {
  virtual ~Parcel() = default;
};

struct Letter {
  PortId to = 0;
  std::shared_ptr<Parcel> parcel;  ///< Null says that the other end has closed, and is the last letter.
  Event sent;                      ///< It can be taken from that moment on, and leads to that task.
  const Thread* sender = nullptr;
};

enum class Listening : std::uint8_t { no, for_closing, yes, for_messages };

/// A loop serves its ports by rank. Those of rank 0 come first, and among them the earliest letter does.
using Rank = std::uint64_t;
inline constexpr Rank last_rank = Rank{1} << 62U;

/// One end of a channel.
struct Port {
  Thread* owner = nullptr;  ///< Null while it travels.
  PortId peer = 0;
  std::optional<std::string> broadcast;  ///< In place of a peer: all ports of that name.
  Rank rank = 0;
  Listening listening = Listening::no;
  std::deque<Letter> letters;
};

}  // namespace loopsim::threads
