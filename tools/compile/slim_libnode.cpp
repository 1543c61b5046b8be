// Writes a copy of libnode that loads in half the time: slim_libnode IN OUT UNUSED_LIBRARY...
//
// We use only V8 and ada from it. So the copy does without the libraries and the constructors that only Node's own code
// needs, and its uses of its own symbols are bound here, as by `ld -Bsymbolic`. That is safe while we share no variable
// with it, and V8's API has none. No instruction changes.

#include <dlfcn.h>
#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <ranges>
#include <span>
#include <stdexcept>
#include <vector>

namespace {

class SharedLibrary {
 public:
  explicit SharedLibrary(const std::filesystem::path& file) : bytes_(file_size(file)) {
    std::ifstream(file, std::ios::binary).read(bytes_.data(), std::ssize(bytes_));
    if (at<Elf64_Ehdr>(0).e_machine != EM_X86_64) throw std::runtime_error("not a library for x86-64");
  }

  /// The first section of that type.
  template <class Entry>
  std::span<Entry> table(Elf64_Word type) {
    const Elf64_Shdr& found = section(type);
    return {&at<Entry>(found.sh_offset), found.sh_size / sizeof(Entry)};
  }
  Elf64_Shdr& section(Elf64_Word type) {
    const auto found = std::ranges::find(sections(), type, &Elf64_Shdr::sh_type);
    if (found == sections().end()) throw std::runtime_error(fmt::format("no section of type {:#x}", type));
    return *found;
  }
  Elf64_Xword& setting(Elf64_Sxword tag) {
    const auto settings = table<Elf64_Dyn>(SHT_DYNAMIC);
    const auto found = std::ranges::find(settings, tag, &Elf64_Dyn::d_tag);
    if (found == settings.end()) throw std::runtime_error(fmt::format("no dynamic entry {:#x}", tag));
    return found->d_un.d_val;
  }
  char* name(std::size_t offset, Elf64_Word symbols = SHT_DYNSYM) {
    return &at<char>(sections()[section(symbols).sh_link].sh_offset + offset);
  }
  const Elf64_Sym& symbol(std::string_view wanted, Elf64_Word symbols) {
    for (const Elf64_Sym& each : table<Elf64_Sym>(symbols)) {
      if (name(each.st_name, symbols) == wanted) return each;
    }
    throw std::runtime_error(fmt::format("no symbol {}", wanted));
  }

  template <class T>
  T& at(std::size_t offset) {
    return reinterpret_cast<T&>(bytes_.at(offset));
  }

  void save(const std::filesystem::path& file) {
    std::ofstream out(file, std::ios::binary);
    // Linux caches a file in pieces as large as the writes, and a process maps a whole piece to use a byte of it.
    constexpr std::size_t piece = 64 << 10;
    for (const auto bytes : bytes_ | std::views::chunk(piece)) out.write(bytes.data(), std::ssize(bytes)).flush();
    if (!out) throw std::runtime_error("cannot write the copy");
  }

 private:
  std::span<Elf64_Shdr> sections() { return {&at<Elf64_Shdr>(at<Elf64_Ehdr>(0).e_shoff), at<Elf64_Ehdr>(0).e_shnum}; }

  std::vector<char> bytes_;
};

/// The unused libraries that libnode names, loaded, by that name.
using Unused = std::map<std::string, void*>;

Unused drop_needs(SharedLibrary& node, const std::filesystem::path& folder, std::span<char*> stems) {
  Unused unused;
  const auto settings = node.table<Elf64_Dyn>(SHT_DYNAMIC);
  const auto freed = std::ranges::remove_if(settings, [&](const Elf64_Dyn& setting) {
    if (setting.d_tag != DT_NEEDED) return false;
    const std::string file = node.name(setting.d_un.d_val);
    if (!std::ranges::contains(stems, file.substr(0, file.find('.')))) return false;
    unused[file] = dlopen((folder / file).c_str(), RTLD_LAZY);
    if (unused[file] == nullptr) throw std::runtime_error(dlerror());
    return true;
  });
  std::ranges::fill(freed, Elf64_Dyn{});
  return unused;
}

/// The loader insists that each library whose symbol versions are listed is there.
void drop_needed_versions(SharedLibrary& node, const Unused& unused) {
  Elf64_Shdr& section = node.section(SHT_GNU_verneed);
  std::vector<std::size_t> kept;
  for (std::size_t left = section.sh_info, offset = section.sh_offset; left > 0; --left) {
    if (!unused.contains(node.name(node.at<Elf64_Verneed>(offset).vn_file))) kept.push_back(offset);
    offset += node.at<Elf64_Verneed>(offset).vn_next;
  }
  for (std::size_t index = 0; index < kept.size(); ++index) {
    node.at<Elf64_Verneed>(kept[index]).vn_next = index + 1 < kept.size() ? kept[index + 1] - kept[index] : 0;
  }
  const std::size_t skipped = kept.at(0) - section.sh_offset;
  node.setting(DT_VERNEED) = section.sh_addr += skipped;
  section.sh_offset += skipped;
  section.sh_size -= skipped;
  node.setting(DT_VERNEEDNUM) = section.sh_info = kept.size();
}

bool is_only_in(const Unused& unused, const char* symbol) {
  return std::ranges::any_of(unused, [&](const auto& library) {
    Dl_info home{};  // A library also answers for those that it needs.
    return dladdr(dlsym(library.second, symbol), &home) != 0 &&
           unused.contains(std::filesystem::path(home.dli_fname).filename());
  });
}

void bind_symbols(SharedLibrary& node, const Unused& unused) {
  const auto symbols = node.table<Elf64_Sym>(SHT_DYNSYM);
  const auto relocations = node.table<Elf64_Rela>(SHT_RELA);
  const auto abort = static_cast<Elf64_Xword>(&node.symbol("abort", SHT_DYNSYM) - symbols.data());
  for (Elf64_Rela& relocation : relocations) {
    const auto type = ELF64_R_TYPE(relocation.r_info);
    if (type != R_X86_64_GLOB_DAT && type != R_X86_64_64) continue;
    const std::size_t index = ELF64_R_SYM(relocation.r_info);
    Elf64_Sym& symbol = symbols[index];
    if (symbol.st_shndx == SHN_UNDEF && is_only_in(unused, node.name(symbol.st_name))) {
      relocation.r_info = ELF64_R_INFO(abort, R_X86_64_64);
      // So that the linker does not miss it either.
      symbol.st_info = ELF64_ST_INFO(STB_WEAK, STT_NOTYPE);
      node.table<Elf64_Half>(SHT_GNU_versym)[index] = VER_NDX_GLOBAL;
    } else if (symbol.st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol.st_info) != STT_GNU_IFUNC) {
      relocation.r_info = R_X86_64_RELATIVE;
      relocation.r_addend += static_cast<Elf64_Sxword>(symbol.st_value);
    }
  }
  // The loader is quickest with the relative ones first, and the rest by symbol.
  const auto is_relative = [](const Elf64_Rela& relocation) { return relocation.r_info == R_X86_64_RELATIVE; };
  std::ranges::sort(relocations, {}, [&](const Elf64_Rela& relocation) {
    return std::tuple(!is_relative(relocation), relocation.r_info, relocation.r_offset);
  });
  node.setting(DT_RELACOUNT) = std::ranges::count_if(relocations, is_relative);
}

/// V8 is linked after Node, so its few constructors are the last.
void skip_constructors_of_node(SharedLibrary& node) {
  const Elf64_Addr first = node.symbol("_GLOBAL__sub_I_code_memory_access.cc", SHT_SYMTAB).st_value;
  const auto relocations = node.table<Elf64_Rela>(SHT_RELA);
  const auto entry = std::ranges::find(relocations, static_cast<Elf64_Sxword>(first), &Elf64_Rela::r_addend);
  if (entry == relocations.end()) throw std::runtime_error("V8's first constructor is not listed");
  node.setting(DT_INIT_ARRAYSZ) -= entry->r_offset - node.setting(DT_INIT_ARRAY);
  node.setting(DT_INIT_ARRAY) = entry->r_offset;
}

void rename(SharedLibrary& node, const std::string& name) {
  char* own_name = node.name(node.setting(DT_SONAME));
  if (name.size() > std::strlen(own_name)) throw std::runtime_error("the new name is longer than the old");
  std::memcpy(own_name, name.c_str(), name.size() + 1);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span arguments(argv, argc);
  if (arguments.size() < 3) throw std::runtime_error("usage: slim_libnode IN OUT UNUSED_LIBRARY...");
  const std::filesystem::path original = arguments[1];
  SharedLibrary node(original);
  const Unused unused = drop_needs(node, original.parent_path(), arguments.subspan(3));
  drop_needed_versions(node, unused);
  bind_symbols(node, unused);
  skip_constructors_of_node(node);
  const std::filesystem::path copy = arguments[2];
  rename(node, copy.filename());
  node.save(copy);
} catch (const std::exception& error) {
  std::fprintf(stderr, "slim_libnode: %s\n", error.what());
  return 1;
}
