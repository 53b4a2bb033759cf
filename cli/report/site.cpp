#include "cli/report/site.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/report/gallery.hpp"
#include "cli/report/page.hpp"
#include "cli/report/pictures.hpp"
#include "formats/platform/paths.hpp"
#include "pipeline/api/files.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;
namespace fs = std::filesystem;

constexpr const char* pictures_folder = "report-pictures";
// A page on the disk may run a script beside it, but may not read a file, nor a picture's texels.
constexpr std::string_view gallery_extension = ".js";
// It holds a PNG. Under that name, a report inside a folder of sources would be baked with them.
constexpr std::string_view thumbnail_extension = ".thumb";

bool is_one_file(const fs::path& output) {
  const std::string name = lower_case(output.string());
  return name.ends_with(".html") || name.ends_with(".htm");
}

/// Whether Site::store() could have given it this name.
bool is_stored_name(const fs::path& file) {
  const std::string stem = file.stem().string();
  return (file.extension() == gallery_extension || file.extension() == thumbnail_extension) &&
         stem.size() == hash_text("").size() &&
         stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// ASCII, which cannot end an element that holds it, whatever names are in it.
std::string script_text(const Json& data) {
  const std::string json = data.dump(-1, ' ', true, Json::error_handler_t::replace);
  std::string text;
  text.reserve(json.size());
  std::size_t start = 0;
  for (std::size_t end = 0; (end = json.find('<', start)) != std::string::npos; start = end + 1)
    text.append(json, start, end - start).append("\\u003c");
  return text.append(json, start);
}

std::string data_element(std::string_view id, const Json& data) {
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id,
                     script_text(data));
}

/// The galleries as elements, which the page leaves unparsed until they are chosen.
std::string inline_galleries(std::span<ReportEntry> entries, Site::Written& written) {
  std::vector<Json*> galleries;
  for (ReportEntry& entry : entries) {
    if (entry.gallery.is_null()) continue;
    entry.summary["bake"]["gallery"] = fmt::format("#gallery-{}", galleries.size());
    galleries.push_back(&entry.gallery);
  }
  written.reduced = trim_galleries(galleries, single_file_bytes);
  std::string elements;
  for (std::size_t i = 0; i < galleries.size(); ++i)
    elements += data_element(fmt::format("gallery-{}", i), *galleries[i]);
  return elements;
}

}  // namespace

fs::path page_path(const fs::path& output) {
  if (is_one_file(output)) return output;
  const bool names_other_file = is_present(output) || has_picture_extension(output) ||
                                has_archive_extension(output) || is_manifest(output) ||
                                is_ring_file(output);
  if (names_other_file && !is_folder(output))
    throw file_error(output, "-o takes a folder, or a name that ends in .html");
  return output / "index.html";
}

Site::Site(const fs::path& output)
    : pictures_(is_one_file(output) ? "" : output / pictures_folder), page_(page_path(output)) {}

Room Site::room_for(std::size_t count) const {
  return pictures_.empty() ? room_in_single_file(count) : Room();
}

void Site::add(ReportEntry& entry) {
  if (entry.gallery.is_null()) return;
  Json& bake = entry.summary["bake"];
  const Bytes png = std::exchange(entry.thumbnail, {});
  if (pictures_.empty()) {
    bake["thumbnail"] = png_url(png);
    return;
  }
  bake["thumbnail"] =
      store({reinterpret_cast<const char*>(png.data()), png.size()}, thumbnail_extension);
  drop_needless_crops(entry.gallery);
  bake["gallery"] = store("document.currentScript.gallery = " + script_text(entry.gallery) + ";\n",
                          gallery_extension);
  entry.gallery = nullptr;
}

// Named for its content, it neither changes what an earlier page shows nor lingers in a cache.
std::string Site::store(std::string_view content, std::string_view extension) {
  const std::string name = hash_text(content).append(extension);
  write_file(pictures_ / name, content);
  const std::scoped_lock lock(mutex_);
  if (stored_.insert(name).second) stored_bytes_ += content.size();
  return fmt::format("{}/{}", pictures_folder, name);
}

Site::Written Site::commit(Json summary, std::span<ReportEntry> entries) {
  Written written;
  const std::string galleries = inline_galleries(entries, written);
  summary["textures"] = Json::array();
  for (const ReportEntry& entry : entries) summary["textures"].push_back(entry.summary);
  const std::string page = fmt::format("{}{}{}</body>\n</html>\n", report_page_head,
                                       data_element("summary", summary), galleries);
  page_.write_at(0, std::as_bytes(std::span(page)));
  page_.commit();
  if (is_folder(pictures_)) remove_unused_pictures();
  written.bytes = page.size() + stored_bytes_;
  return written;
}

void Site::remove_unused_pictures() const {
  remove_abandoned_files(pictures_);
  std::error_code ignored;  // The report is whole without this.
  for (const platform::FolderEntry& file : platform::entries_of(pictures_, ignored)) {
    const fs::path& name = file.name;
    if (is_stored_name(name) && !stored_.contains(name)) platform::remove_file(pictures_ / name);
  }
}

}  // namespace sunbake::cli
