// Shares one listing among all who read the same archive.
#include "sunbake/archive.hpp"

#include <mutex>

#include "archives/archive_state.hpp"

namespace sunbake {

using namespace formats;
namespace fs = std::filesystem;

namespace {

std::shared_ptr<Archive::State> open_shared(const fs::path& file) {
  static std::mutex mutex;
  static std::vector<std::weak_ptr<Archive::State>> open;
  const auto status = platform::file_status(file);
  {
    const std::scoped_lock lock(mutex);
    std::erase_if(open, [](const auto& state) { return state.expired(); });
    for (const auto& known : open) {
      auto state = known.lock();
      if (state && status && state->status == status && state->name == file.filename())
        return state;
    }
  }
  auto state = std::make_shared<Archive::State>(file);
  const std::scoped_lock lock(mutex);
  open.push_back(state);
  return state;
}

/// Many a file that is called a pak is a zip.
std::variant<ZipReader, PakReader> reader_of(Input input) {
  using Either = std::variant<ZipReader, PakReader>;
  if (input.holds(0, pak_signature.size()) &&
      text_of(input.read(0, pak_signature.size())) == pak_signature)
    return Either(std::in_place_type<PakReader>, std::move(input));
  return Either(std::in_place_type<ZipReader>, std::move(input));
}

}  // namespace

Archive::State::State(const fs::path& file)
    : name(file.filename()), status(platform::file_status(file)), reader(reader_of(Input(file))) {}

Archive::Archive(const fs::path& file)
    : file_(file), state_(naming(file, [&] { return open_shared(file); })) {}

const std::vector<std::string>& Archive::names() const {
  return *std::visit([](const auto& reader) { return &reader.names(); }, state_->reader);
}

const std::string& Archive::comment() const {
  static const std::string none;
  const auto* zip = std::get_if<ZipReader>(&state_->reader);
  return zip != nullptr ? zip->comment() : none;
}

std::uint64_t Archive::size_of(const std::string& name) const {
  return naming(file_ / name, [&] {
    return std::visit([&](auto& reader) { return reader.size_of(name); }, state_->reader);
  });
}

std::uint64_t Archive::packed_size_of(const std::string& name) const {
  return naming(file_ / name, [&] {
    return std::visit([&](auto& reader) { return reader.packed_size_of(name); }, state_->reader);
  });
}

Bytes Archive::read(const std::string& name, std::uint64_t max_size) const {
  return naming(file_ / name, [&] {
    return std::visit([&](auto& reader) { return reader.read(name, max_size); }, state_->reader);
  });
}

}  // namespace sunbake
