#include "sim/io/real_setting.h"

#include <unistd.h>

#include <csignal>

namespace loopsim {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> read_environment() {
  std::map<std::string, std::string> variables;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos) variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  variables.erase("TZ");  // Every run is in UTC.
  return variables;
}

}  // namespace

RealSetting::RealSetting(Program& program, World& world) : program_(program), world_(world) {
  if (world.io != IoMode::real) return;
  static const auto inherited = read_environment();  // Once, since starting V8 changes it.
  if (!world.files.empty()) folder_.emplace(world.files);
  former_ = {world, program.directory, fs::current_path()};
  if (folder_) program.directory = folder_->path();
  fs::current_path(program.directory);
  world.files.clear();
  world.env.insert(inherited.begin(), inherited.end());
  world.costs.wake_up = {};       // A real sleep overshoots by itself.
  std::signal(SIGPIPE, SIG_IGN);  // As in Node: a write to a closed socket fails, and the process lives.
}

RealSetting::~RealSetting() {
  if (!former_) return;
  world_ = std::move(former_->world);
  program_.directory = std::move(former_->program_directory);
  std::error_code gone;
  fs::current_path(former_->process_directory, gone);
}

}  // namespace loopsim
