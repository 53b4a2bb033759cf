#include "pipeline/lock/hash.hpp"

#include <fmt/core.h>
#define XXH_STATIC_LINKING_ONLY  // Lets the state live on the stack.
#include <xxhash.h>
#ifdef SUNBAKE_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>  // The same functions and hashes, on the widest vectors there are.
#endif

#include <algorithm>

#include "formats/platform/file.hpp"
#include "formats/platform/paths.hpp"
#include "sunbake/archive.hpp"

namespace sunbake::pipeline {
namespace {

constexpr std::size_t chunk_size = 128 << 10;  // Stays in the cache between reading and hashing.

constexpr std::uint64_t max_member_size = std::uint64_t{4} << 30;  // All that a zip can hold.

std::string hexadecimal(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

void add_file(const std::filesystem::path& file, XXH3_state_t& state) {
  if (archive_around(file)) {
    const Bytes member = read_file(file, max_member_size);
    XXH3_128bits_update(&state, member.data(), member.size());
  } else if (platform::kind_of(file) == platform::Kind::file) {
    const platform::File opened = platform::File::open_to_read(file);
    const std::uint64_t size = opened.size();
    Bytes chunk;
    for (std::uint64_t done = 0; done < size; done += chunk.size()) {
      chunk.resize(std::min<std::uint64_t>(chunk_size, size - done));
      if (!opened.read_at(done, chunk)) return;
      XXH3_128bits_update(&state, chunk.data(), chunk.size());
    }
  }
}

}  // namespace

std::string hash_text(std::string_view text) {
  return hexadecimal(XXH3_128bits(text.data(), text.size()));
}

std::string hash_files(std::span<const std::filesystem::path> files) {
  XXH3_state_t state{};
  XXH3_128bits_reset(&state);
  for (const std::filesystem::path& file : files) {
    try {
      add_file(file, state);
    } catch (const Error&) {
      continue;
    }
  }
  return hexadecimal(XXH3_128bits_digest(&state));
}

}  // namespace sunbake::pipeline
