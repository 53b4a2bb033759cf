// Shares one listing among all who read the same archive.
#include "sunbake/archive.hpp"

#include <mutex>

#include "archives/zip_reader.hpp"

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

}  // namespace

Archive::Archive(const fs::path& file)
    : file_(file), state_(naming(file, [&] { return open_shared(file); })) {}

const std::vector<std::string>& Archive::names() const {
  return state_->reader.names();
}

const std::string& Archive::comment() const {
  return state_->reader.comment();
}

std::uint64_t Archive::size_of(const std::string& name) const {
  return naming(file_ / name, [&] { return state_->reader.member(name).size; });
}

std::uint64_t Archive::packed_size_of(const std::string& name) const {
  return naming(file_ / name, [&] { return state_->reader.member(name).comp_size; });
}

Bytes Archive::read(const std::string& name, std::uint64_t max_size) const {
  return naming(file_ / name, [&] { return state_->reader.read(name, max_size); });
}

}  // namespace sunbake
