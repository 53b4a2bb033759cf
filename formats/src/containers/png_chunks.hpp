// A PNG is a signature, then chunks: each a length, a name, its data and a checksum.
#pragma once

#include <libdeflate.h>

#include <vector>

#include "io/bytes.hpp"

namespace sunbake::formats {

inline constexpr std::size_t png_signature_size = 8;
inline constexpr std::size_t png_chunk_framing = 12;

struct PngChunk {
  std::string_view name;
  std::span<const std::byte> data;
};

/// Those that are whole, up to IEND. Checksums are left to libpng.
inline std::vector<PngChunk> png_chunks_of(std::span<const std::byte> file) {
  std::vector<PngChunk> chunks;
  for (std::size_t at = png_signature_size; at + png_chunk_framing <= file.size();) {
    const std::size_t length = load_big_endian<std::uint32_t>(&file[at]);
    const std::string_view name = text_of(file.subspan(at + 4, 4));
    if (name == "IEND" || length > file.size() - at - png_chunk_framing) break;
    chunks.push_back({name, file.subspan(at + 8, length)});
    at += png_chunk_framing + length;
  }
  return chunks;
}

inline void append_chunk(Bytes& file, std::string_view name, std::span<const std::byte> data) {
  append_big_endian(file, static_cast<std::uint32_t>(data.size()));
  const std::size_t start = file.size();
  append(file, bytes_of(name));
  append(file, data);
  append_big_endian<std::uint32_t>(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

}  // namespace sunbake::formats
