// One contract for the virtual sockets and the kernel's.

#include "sim/io/sockets/sockets.h"

#include <doctest/doctest.h>

#include <array>
#include <random>

#include "tests/unit/scratch_folder.h"

namespace loopsim {
namespace {

using namespace std::chrono_literals;
using Sources = std::vector<SourceId>;

struct Link {
  SocketId client;
  SocketId server;
};

struct Rig {
  explicit Rig(IoMode io) : world{.io = io}, clock({}, nullptr, io), backend(Backend::create(clock, world)) {}

  [[nodiscard]] SocketId listen(const Address& address = Address::loopback(Family::ipv4), int backlog = 8) const {
    const SocketId listener = sockets.open(address.family).value();
    REQUIRE(sockets.bind(listener, address, {}) == 0);
    REQUIRE(sockets.listen(listener, backlog) == 0);
    return listener;
  }

  [[nodiscard]] Address address_of(SocketId socket) const { return sockets.local_address(socket).value(); }

  [[nodiscard]] SocketId connect(const Address& address) const {
    const SocketId client = sockets.open(address.family).value();
    REQUIRE(sockets.connect(client, address) == 0);
    sockets.set_no_delay(client, true);
    return client;
  }

  /// Waits until the socket is ready in that way, and says what was found.
  Readiness await(SocketId socket, Readiness interest) {
    constexpr SourceId offset = 1000;
    sockets.watch(socket, socket + offset, interest);
    backend->wait(Event{clock.mark() + 20s});
    REQUIRE(backend->take_ready() == Sources{socket + offset});
    const Readiness found = sockets.found(socket);
    sockets.watch(socket, socket + offset, 0);
    return found;
  }

  Link link(const Address& address = Address::loopback(Family::ipv4)) {
    const SocketId listener = listen(address);
    const SocketId client = connect(address_of(listener));
    await(listener, ready::to_read);
    const Link made{client, sockets.accept(listener).value()};
    sockets.close(listener);
    return made;
  }

  OrErrno<std::string> read(SocketId socket) {
    std::array<char, 65536> buffer{};
    await(socket, ready::to_read);
    return sockets.read(socket, buffer).transform([&](std::size_t count) { return std::string(buffer.data(), count); });
  }

  World world;
  Clock clock;
  std::unique_ptr<Backend> backend;
  Sockets& sockets = backend->sockets();
};

void contract(const std::function<void(Rig&)>& test) {
  for (const IoMode io : {IoMode::simulated, IoMode::real}) {
    const bool is_real = io == IoMode::real;
    CAPTURE(is_real);
    Rig rig(io);
    test(rig);
  }
}

TEST_CASE("sockets: each direction ends by itself, and both together are a hang-up") {
  contract([](Rig& rig) {
    const auto [client, server] = rig.link();
    CHECK(rig.sockets.peer_address(server) == rig.address_of(client));
    CHECK(rig.sockets.peer_address(client) == rig.address_of(server));
    CHECK(rig.sockets.write(client, "ping") == 4);
    CHECK(rig.sockets.shutdown(client) == 0);
    CHECK(rig.sockets.write(client, "more").error() == EPIPE);
    CHECK(rig.read(server) == "ping");
    CHECK(rig.await(server, ready::to_read) == ready::to_read);
    CHECK(rig.read(server) == "");
    CHECK(rig.sockets.write(server, "pong") == 4);
    CHECK(rig.read(client) == "pong");
    rig.sockets.close(server);
    CHECK(rig.await(client, ready::to_read) == (ready::to_read | ready::hung_up));
  });
}

TEST_CASE("sockets: a port that is only bound refuses, and one with a listener is taken") {
  contract([](Rig& rig) {
    const SocketId idle = rig.sockets.open(Family::ipv4).value();
    REQUIRE(rig.sockets.bind(idle, Address::loopback(Family::ipv4), {}) == 0);
    const SocketId client = rig.connect(rig.address_of(idle));
    CHECK((rig.await(client, ready::to_write) & ready::failed) != 0);
    CHECK(rig.sockets.take_error(client) == ECONNREFUSED);

    const SocketId listener = rig.listen();
    CHECK(rig.sockets.accept(listener).error() == EAGAIN);
    CHECK(rig.sockets.bind(rig.sockets.open(Family::ipv4).value(), rig.address_of(listener), {}) == EADDRINUSE);
  });
}

TEST_CASE("sockets: closing resets when bytes are unread, when asked to, and when more bytes come") {
  contract([](Rig& rig) {
    const Link unread = rig.link();
    CHECK(rig.sockets.write(unread.client, "x") == 1);
    rig.await(unread.server, ready::to_read);
    rig.sockets.close(unread.server);
    CHECK(rig.read(unread.client).error() == ECONNRESET);

    const Link asked = rig.link();
    CHECK(rig.sockets.write(asked.server, "last") == 4);
    rig.sockets.close(asked.server, true);
    CHECK(rig.read(asked.client) == "last");
    CHECK(rig.read(asked.client).error() == ECONNRESET);

    const Link late = rig.link();
    rig.sockets.close(late.server);
    CHECK(rig.read(late.client) == "");
    CHECK(rig.sockets.write(late.client, "x") == 1);
    while ((rig.await(late.client, ready::to_read) & ready::failed) == 0) continue;
    CHECK(rig.sockets.write(late.client, "x").error() == EPIPE);
  });
}

TEST_CASE("sockets: a listener that closes resets its backlog") {
  contract([](Rig& rig) {
    const SocketId listener = rig.listen();
    const SocketId client = rig.connect(rig.address_of(listener));
    rig.await(listener, ready::to_read);
    rig.sockets.close(listener);
    CHECK(rig.read(client).error() == ECONNRESET);
  });
}

TEST_CASE("sockets: buffers fill up, and every byte arrives in order") {
  contract([](Rig& rig) {
    const auto [client, server] = rig.link();
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
    std::string sent;
    for (;;) {
      const std::string piece(1 + (random() % 100'000), static_cast<char>(random()));
      const auto count = rig.sockets.write(client, piece);
      if (!count) break;
      sent.append(piece, 0, *count);
    }
    std::string received;
    while (received.size() < sent.size()) received += rig.read(server).value();
    CHECK((received == sent));
    CHECK(rig.await(client, ready::to_write) == ready::to_write);
  });
}

TEST_CASE("sockets: a poll reports in order of becoming ready, but the last poll's keep their places") {
  contract([](Rig& rig) {
    const std::array links{rig.link(), rig.link(), rig.link()};
    const auto poke = [&](SourceId source) { CHECK(rig.sockets.write(links.at(source - 1).client, "x") == 1); };
    const auto drain = [&](SourceId source) {
      std::array<char, 8> buffer{};
      CHECK(rig.sockets.read(links.at(source - 1).server, buffer) == 1);
    };
    for (SourceId source = 1; source <= 3; ++source)
      rig.sockets.watch(links.at(source - 1).server, source, ready::to_read);
    CHECK(rig.backend->take_ready().empty());
    for (const SourceId source : {3, 1}) poke(source);
    CHECK(rig.backend->take_ready() == Sources{3, 1});
    for (const SourceId source : {3, 1}) drain(source);
    for (const SourceId source : {2, 1}) poke(source);
    CHECK(rig.backend->take_ready() == Sources{1, 2});
  });
}

TEST_CASE("sockets: a path works until its listener closes") {
  contract([](Rig& rig) {
    const ScratchFolder folder;
    const Address path{Family::path, folder.path() / "socket"};
    const auto [client, server] = rig.link(path);
    CHECK(rig.sockets.connect(rig.sockets.open(Family::path).value(), path) == ENOENT);
    CHECK(rig.sockets.write(server, "hi") == 2);
    rig.sockets.close(server);
    CHECK(rig.await(client, ready::to_read) == (ready::to_read | ready::hung_up));
    CHECK(rig.sockets.write(client, "x").error() == EPIPE);
    CHECK(rig.read(client) == "hi");
  });
}

TEST_CASE("virtual sockets: a listener on every IPv6 address takes IPv4, and nothing else is reachable") {
  Rig rig(IoMode::simulated);
  const SocketId listener = rig.listen(Address::any(Family::ipv6));
  std::ignore = rig.connect(Address::loopback(Family::ipv4, rig.address_of(listener).port));
  CHECK(rig.sockets.peer_address(rig.sockets.accept(listener).value())->host == "::ffff:127.0.0.1");
  const Address elsewhere{Family::ipv4, "192.0.2.1", 80};
  CHECK(rig.sockets.connect(rig.sockets.open(Family::ipv4).value(), elsewhere) == ENETUNREACH);
  CHECK(rig.sockets.bind(rig.sockets.open(Family::ipv4).value(), elsewhere, {}) == EADDRNOTAVAIL);
}

TEST_CASE("virtual sockets: a client that finds the backlog full tries again after a second") {
  Rig rig(IoMode::simulated);
  const SocketId listener = rig.listen(Address::loopback(Family::ipv4), 1);
  SocketId last = 0;
  for (int client = 0; client < 3; ++client) last = rig.connect(rig.address_of(listener));
  CHECK(rig.sockets.accept(listener).has_value());
  CHECK(rig.await(last, ready::to_write) == ready::to_write);
  CHECK(std::chrono::floor<std::chrono::seconds>(rig.clock.now()) == 1s);
}

}  // namespace
}  // namespace loopsim
