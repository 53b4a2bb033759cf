// What a path stands for, to the programs that take one. It may lead into an archive.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sunbake::pipeline {

/// Whether the name ends in .rings.toml, in either case.
bool is_ring_file(const std::filesystem::path& file);

/// Whether the name ends in .toml and is not a ring file's.
bool is_manifest(const std::filesystem::path& file);

/// The file's name without its folder and its extension, or without .rings.toml.
std::filesystem::path texture_name(const std::filesystem::path& source);

/// Whether the path is `folder` or lies below it, by their spelling alone.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// False for what cannot be reached: the cause is told when it is read.
bool is_folder(const std::filesystem::path& path);

/// Whether it is a folder, an archive or a folder in one. Throws Error for a damaged archive that
/// the path leads into.
bool holds_files(const std::filesystem::path& path);

/// False for what cannot be reached, as in a damaged archive.
bool is_present(const std::filesystem::path& file);

/// The pictures and ring files at any depth, bakes among them, sorted.
std::vector<std::filesystem::path> pictures_below(const std::filesystem::path& folder);

/// The pictures that a ring file refers to. None for a picture, or a ring file that is unreadable.
std::vector<std::filesystem::path> layers_of(const std::filesystem::path& source);

/// XXH3, 128 bits, as 32 hexadecimal digits: for naming a file by its content.
std::string hash_text(std::string_view text);

}  // namespace sunbake::pipeline
