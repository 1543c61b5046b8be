// One contract for both backends. Real threads may be held up for any time, so only what cannot race is asserted.

#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <random>

#include "sim/figures/figures.h"
#include "sim/io/backend.h"

namespace loopsim {
namespace {

using namespace std::chrono_literals;
using Ids = std::vector<JobId>;

constexpr Duration for_ever = 1h;

struct Rig {
  Rig(IoMode io, int threads, std::optional<Duration> until = {})
      : world{.pool_size = threads, .cores = max_pool_size, .until = until, .io = io},
        clock(until, nullptr, io),
        backend(Backend::create(clock, world)) {
    world.costs.pool_start = {};
    backend->report_pool_to(figures.add_pool(until));
  }

  void submit(JobId id, Duration length, JobKind kind = JobKind::compute) const {
    backend->submit({.kind = kind, .cost = Cost::exactly(length), .id = id});
  }

  [[nodiscard]] Ids collect(std::size_t count) const {
    Ids finished;
    while (finished.size() < count) {
      backend->wait(std::nullopt);
      REQUIRE(backend->take_ready() == std::vector{pool_source});
      finished.append_range(backend->take_finished());
    }
    return finished;
  }

  void wait_for(Duration duration) {
    backend->take_ready();
    backend->wait(Event{clock.mark() + duration});
  }

  double reading(std::string_view name) {
    backend.reset();
    return find_reading(figures.close(clock.now()), name).value_or(-1);
  }

  World world;
  Clock clock;
  Figures figures;
  std::unique_ptr<Backend> backend;
};

void on_both_backends(const std::function<void(IoMode)>& contract) {
  SUBCASE("virtual") { contract(IoMode::simulated); }
  SUBCASE("real") { contract(IoMode::real); }
}

TEST_CASE("a wait with nothing to wake it ends at its deadline") {
  on_both_backends([](IoMode io) {
    Rig rig(io, 1);
    rig.wait_for(5ms);
    CHECK(rig.clock.now() >= 5ms);
    CHECK(rig.backend->take_ready().empty());
  });
}

TEST_CASE("ready sources end a wait, and come once each, in order") {
  on_both_backends([](IoMode io) {
    Rig rig(io, 1);
    for (const SourceId source : {7, 3, 7}) rig.backend->make_ready(source);
    rig.backend->wait(Event{{for_ever}});
    CHECK(rig.clock.now() < for_ever);
    CHECK(rig.backend->take_ready() == std::vector<SourceId>{7, 3});
    CHECK(rig.backend->take_ready().empty());
  });
}

TEST_CASE("one thread takes jobs in order, however short the later ones are") {
  on_both_backends([](IoMode io) {
    Rig rig(io, 1);
    for (const JobId id : {3, 2, 1}) rig.submit(id, id * 2ms);
    CHECK(rig.collect(3) == Ids{3, 2, 1});
    CHECK(rig.clock.now() >= 12ms);
  });
}

TEST_CASE("a job's work is done before it is handed back") {
  on_both_backends([](IoMode io) {
    int answer = 0;
    const Rig rig(io, 2);
    rig.backend->submit({.kind = JobKind::file, .cost = Cost::exactly(1ms), .work = [&] { answer = 42; }, .id = 1});
    CHECK(rig.collect(1) == Ids{1});
    CHECK(answer == 42);
  });
}

TEST_CASE("jobs that end while the loop is busy come in one batch") {
  on_both_backends([](IoMode io) {
    std::atomic<bool> last_has_run = false;
    Rig rig(io, 1);
    for (const JobId id : {1, 2, 3}) rig.submit(id, 1ms);
    rig.backend->submit({.kind = JobKind::file, .work = [&] { last_has_run = true; }, .id = 4});
    while (!last_has_run) {
      rig.clock.block(10ms);
      rig.backend->catch_up();
    }
    CHECK(rig.backend->take_ready() == std::vector{pool_source});
    Ids batch = rig.backend->take_finished();
    std::erase(batch, 4);  // It may still be on its thread.
    CHECK(batch == Ids{1, 2, 3});
  });
}

TEST_CASE("lookups hold no more than half the threads, and other jobs pass them") {
  on_both_backends([](IoMode io) {
    Rig rig(io, 4);
    rig.submit(1, for_ever, JobKind::lookup);
    rig.submit(2, for_ever, JobKind::lookup);
    rig.submit(3, 0ms, JobKind::lookup);
    rig.submit(4, 5ms);
    CHECK(rig.collect(1) == Ids{4});
    rig.wait_for(5ms);
    CHECK(rig.backend->take_finished().empty());
  });
}

TEST_CASE("a capped lookup starts when another ends") {
  on_both_backends([](IoMode io) {
    Rig rig(io, 2);
    for (const JobId id : {3, 2, 1}) rig.submit(id, id * 2ms, JobKind::lookup);
    CHECK(rig.collect(3) == Ids{3, 2, 1});
    CHECK(rig.clock.now() >= 12ms);
  });
}

TEST_CASE("the pool's size counts only before the first job") {
  on_both_backends([](IoMode io) {
    Rig rig(io, 1);
    rig.backend->resize_pool(2);
    rig.submit(1, for_ever);
    rig.backend->resize_pool(8);
    rig.submit(2, 1ms);
    CHECK(rig.collect(1) == Ids{2});
    CHECK(rig.reading("pool.threads") == 2);
  });
}

TEST_CASE("the end of the run cuts a wait short") {
  on_both_backends([](IoMode io) {
    const Rig rig(io, 1, 5ms);
    rig.submit(1, for_ever);
    CHECK_THROWS_AS(rig.backend->wait(std::nullopt), Halt);
  });
}

TEST_CASE("n equal jobs on k threads end in ceil(n/k) waves") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  for (int round = 0; round < 100; ++round) {
    const int jobs = 1 + static_cast<int>(random() % 60);
    const int threads = 1 + static_cast<int>(random() % 16);
    const std::chrono::milliseconds length(1 + random() % 500);
    CAPTURE(jobs);
    CAPTURE(threads);
    Rig rig(IoMode::simulated, threads);
    for (int job = 0; job < jobs; ++job) rig.submit(job, length);
    const int waves = (jobs + threads - 1) / threads;
    for (int wave = 0; wave < waves; ++wave) {
      const Ids batch = rig.collect(1);
      CHECK(std::cmp_equal(batch.size(), std::min(threads, jobs - wave * threads)));
      CHECK(std::cmp_equal(batch.front(), wave * threads));
      CHECK(rig.clock.now() == length * (wave + 1));
    }
    CHECK(rig.reading("pool.waitMs.max") == to_ms(length * (waves - 1)));
    CHECK(rig.reading("pool.queueDepth.max") == std::max(jobs - threads, 0));
    CHECK(rig.reading("pool.utilisation") == doctest::Approx(1.0 * jobs / (waves * threads)).epsilon(0.001));
  }
}

TEST_CASE("a percentile is never under the true one, nor 1% over it") {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  Spread spread;
  std::vector<Duration> all(1000);
  for (Duration& duration : all) {
    const std::uint64_t bits = random();
    spread.add(duration = Duration(bits >> (4 + random() % 60)));
  }
  std::ranges::sort(all);
  for (int percent = 1; percent <= 100; ++percent) {
    const Duration exact = all[percent * 10 - 1];
    CHECK(spread.percentile(percent) >= exact);
    CHECK(spread.percentile(percent) <= exact + exact / 100);
  }
  CHECK(spread.percentile(100) == all.back());
}

}  // namespace
}  // namespace loopsim
