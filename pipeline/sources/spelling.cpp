#include "pipeline/sources/spelling.hpp"

#include "formats/platform/paths.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

fs::path Respeller::respell(const fs::path& folder, const fs::path& typed) {
  fs::path spelt;
  for (fs::path part : typed) {
    const Namesakes& entries = entries_of(folder / spelt);
    const std::string name = folded(part.string());
    if (entries.count(name) == 1) part = entries.find(name)->second;
    spelt /= part;
  }
  return spelt;
}

const Respeller::Namesakes& Respeller::entries_of(const fs::path& folder) {
  const auto [known, fresh] = folders_.try_emplace(folder);
  if (!fresh) return known->second;
  std::error_code ignored;  // What is wrong with the path is said when it is read.
  for (const platform::FolderEntry& entry : platform::entries_of(folder, ignored)) {
    known->second.emplace(folded(entry.name.string()), entry.name);
  }
  return known->second;
}

}  // namespace sunbake::pipeline
