#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace loopsim {

/// The paths on the disk that some work has looked at, and how it found each: enough to tell when it is out of date.
struct Footprint {
  /// A file's content is its bytes, and a folder's is its list of names.
  enum class Depth : std::uint8_t { presence, content };
  struct Sighting {
    Depth depth = Depth::presence;
    std::string state;
  };

  /// Keeps the first of the deepest looks, so call it before looking.
  void add(const std::filesystem::path& path, Depth depth);
  /// Takes the path, or all of them, as it is now.
  void renew(const std::filesystem::path& path);
  void renew();
  [[nodiscard]] static bool is_current(const std::string& path, const Sighting& sighting);

  std::map<std::string, Sighting> paths;  ///< Absolute.
};

/// While one exists, `note` adds to its footprint, from any thread. The disk is the process's, so this state is too.
class FootprintRecording {
 public:
  explicit FootprintRecording(Footprint& footprint);
  FootprintRecording(const FootprintRecording&) = delete;
  ~FootprintRecording();

  static void note(const std::string& path, Footprint::Depth depth);
};

}  // namespace loopsim
