#include "sim/node/crypto/crossing.h"
#include "sim/node/pool_job.h"

namespace loopsim::node {
namespace {

using crypto::ByteArray;
using crypto::Recipe;
using js::native;
using js::Value;

/// What a virtual run has to do for a result. The library decides, so that it is the same whatever the cache holds.
enum class Demand : std::uint8_t { fresh, repeated, unread };

// Handing a job to a thread and taking it back.
constexpr double calls_per_job = 20;

std::string owned_input(ByteArray bytes) { return std::string(crypto::view_of(bytes)); }

Recipe::Result make_virtually(NodeRealm& realm, const Recipe& recipe, Demand demand) {
  crypto::count_work(realm, demand == Demand::fresh ? recipe.price({}) : Costs{}.crypto_call);
  return demand == Demand::unread ? "" : crypto::make_once(recipe);
}

/// Given a slot, it queues a job. Otherwise it blocks, and returns the result.
Value follow(NodeRealm& realm, Value slot, Recipe recipe, Demand demand = Demand::fresh) {
  const Costs& costs = realm.world().costs;
  const bool is_real = realm.clock().is_real();
  if (!slot->IsNumber()) {
    realm.clock().spend(recipe.price(costs));
    return crypto::to_buffer(realm, is_real ? recipe.make() : make_virtually(realm, recipe, demand));
  }
  const auto place = js::from_js<std::uint32_t>(realm.isolate(), slot);
  const Cost cost = recipe.price(costs) + costs.crypto_call * calls_per_job;
  if (is_real) {
    queue_job(realm, place, JobKind::compute, cost, std::move(recipe.make), crypto::to_buffer);
  } else {
    // On delivery, so that a job whose end the run does not reach takes no real time.
    const auto deliver = [recipe = std::move(recipe), demand](NodeRealm& host, std::monostate) {
      return crypto::to_buffer(host, make_virtually(host, recipe, demand));
    };
    queue_job(realm, place, JobKind::compute, cost, [] { return std::monostate{}; }, deliver);
  }
  return v8::Undefined(realm.isolate());
}

Value pbkdf2(NodeRealm& realm, Value slot, int demand, const std::string& digest, ByteArray password, ByteArray salt,
             int rounds, int size) {
  return follow(realm, slot,
                crypto::pbkdf2(openssl::find_digest(digest), owned_input(password), owned_input(salt), rounds, size),
                static_cast<Demand>(demand));
}

bool scrypt_accepts(NodeRealm&, std::uint64_t n, std::uint64_t r, std::uint64_t p, std::uint64_t max_memory) {
  return crypto::ScryptParameters{n, r, p, max_memory}.are_valid();
}

Value scrypt(NodeRealm& realm, Value slot, int demand, ByteArray password, ByteArray salt, std::size_t size,
             std::uint64_t n, std::uint64_t r, std::uint64_t p, std::uint64_t max_memory) {
  return follow(realm, slot, crypto::scrypt({n, r, p, max_memory}, owned_input(password), owned_input(salt), size),
                static_cast<Demand>(demand));
}

Value hkdf(NodeRealm& realm, Value slot, const std::string& digest, ByteArray key, ByteArray salt, ByteArray info,
           std::size_t size) {
  return follow(
      realm, slot,
      crypto::hkdf(openssl::find_digest(digest), owned_input(key), owned_input(salt), owned_input(info), size));
}

Value digest(NodeRealm& realm, Value slot, const std::string& name, ByteArray data) {
  return follow(realm, slot, crypto::digest_of(openssl::find_digest(name), owned_input(data)));
}

Value random_bytes(NodeRealm& realm, Value slot, std::size_t size, std::uint64_t draw) {
  return follow(
      realm, slot,
      realm.clock().is_real() ? crypto::system_random(size) : crypto::seeded_random(size, realm.world().seed, draw));
}

}  // namespace

js::Binding crypto_jobs_binding() {
  static constexpr auto natives = std::to_array<js::Native>({
      {"pbkdf2", native<pbkdf2>},
      {"scryptAccepts", native<scrypt_accepts>},
      {"scrypt", native<scrypt>},
      {"hkdf", native<hkdf>},
      {"digest", native<digest>},
      {"random", native<random_bytes>},
  });
  return natives;
}

}  // namespace loopsim::node
