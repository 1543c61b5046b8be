#include "sim/io/backend.h"

#include "sim/io/real_backend.h"
#include "sim/io/virtual_backend.h"

namespace loopsim {

std::unique_ptr<Backend> Backend::create(Clock& clock, const World& world) {
  std::unique_ptr<Backend> backend;
  if (world.io == IoMode::real) backend = std::make_unique<RealBackend>(clock, world);
  if (!backend) backend = std::make_unique<VirtualBackend>(clock, world);
  if (!world.clients.empty()) backend->outside();  // They come whether or not the program listens.
  return backend;
}

void Backend::make_ready(SourceId source) { ready_.insert(source); }

std::vector<SourceId> Backend::release_ready() {
  if (ready_.empty()) return {};
  std::vector<SourceId> sources = ready_.values();
  // Clearing would cost as much as the largest batch so far.
  for (const SourceId source : sources) ready_.erase(source);
  return sources;
}

}  // namespace loopsim
