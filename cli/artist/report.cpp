#include "cli/artist/report.hpp"

#include <fmt/core.h>

#include "cli/artist/gallery.hpp"
#include "cli/artist/report_entry.hpp"
#include "cli/artist/report_page.hpp"
#include "cli/clashes.hpp"
#include "cli/manifest.hpp"
#include "cli/parallel.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

Inputs gather(const ReportOptions& options) {
  std::vector<fs::path> manifests;
  std::vector<fs::path> sources;
  for (const fs::path& input : options.inputs)
    (is_manifest(input) ? manifests : sources).push_back(input);
  if (sources.empty() && settings_text(options.settings) != settings_text({})) {
    throw file_error(
        manifests.front(),
        "a manifest holds its own settings, so flags that change the bake cannot be used with it");
  }
  Inputs inputs = gather_inputs(sources, options.settings);
  for (const fs::path& manifest : manifests) {
    for (Job& job : read_manifest(manifest).jobs) inputs.jobs.push_back(std::move(job));
  }
  return inputs;
}

/// JSON that cannot end the element that holds it, whatever names are in it.
std::string data_element(std::string_view id, const Json& data) {
  std::string element = fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (const char letter : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      element += "\\u003c";
    } else {
      element += letter;
    }
  }
  return element + "</script>\n";
}

/// Each texture's pictures are an element of their own, left unparsed until it is chosen.
std::string page_of(std::vector<ReportEntry>& entries) {
  std::vector<Json*> galleries;
  for (ReportEntry& entry : entries) {
    if (entry.status != Status::error) galleries.push_back(&entry.gallery);
  }
  trim_galleries(galleries);

  Json summary{{"version", version()}, {"textures", Json::array()}};
  for (const ReportEntry& entry : entries) summary["textures"].push_back(entry.summary);
  std::string page(report_page_head);
  page += data_element("summary", summary);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].status == Status::error) continue;
    page += data_element(fmt::format("gallery-{}", i), entries[i].gallery);
    page += fmt::format("<template id=\"plot-{}\">{}</template>\n", i, entries[i].plot);
  }
  return page += report_page_tail;
}

void announce(const ReportOptions& options, const std::vector<ReportEntry>& entries,
              std::size_t bytes) {
  const auto passed =
      static_cast<std::size_t>(std::ranges::count(entries, Status::fine, &ReportEntry::status));
  if (options.run.json) {
    Json textures = Json::array();
    for (const ReportEntry& entry : entries) {
      const Json& summary = entry.summary;
      textures.push_back({{"name", summary["name"]},
                          {"verdict", summary["verdict"]},
                          {"failures", summary["failures"]}});
    }
    print_json("report", {{"output", bytes > 0 ? Json(options.output.string()) : Json()},
                          {"passed", passed == entries.size()},
                          {"textures", textures}});
  } else if (!options.run.quiet && bytes > 0) {
    print_result(fmt::format("{}: {} of {} passed ({:.1f} MB)\n",
                             printable(options.output.string()), passed,
                             counted(entries.size(), "texture"), bytes / 1e6));
  }
}

}  // namespace

Status run_report(const ReportOptions& options) {
  const Inputs inputs = gather(options);
  const std::vector<Job>& jobs = inputs.jobs;
  std::vector<fs::path> read = files_read_by(jobs);
  read.insert(read.end(), options.inputs.begin(), options.inputs.end());
  refuse_clashes(std::array{Claim{options.output, "--output"}}, read);
  AtomicFile file(options.output);  // now, so that a bad path costs no wait

  std::vector<ReportEntry> entries(jobs.size());
  for_each_job(jobs, options.run, "baking",
               [&](std::size_t i) { entries[i] = make_entry(jobs[i], jobs.size()); });
  for (const std::string& error : inputs.errors)
    entries.push_back(failed_entry(error.substr(0, error.rfind(": ")), error));

  Status status = Status::fine;
  for (const ReportEntry& entry : entries) {
    if (entry.status == Status::error) print_error(entry.problem);
    if (entry.status == Status::check_failed) print_note("failed: " + entry.problem);
    status = std::max(status, entry.status);
  }
  // With nothing to show, an earlier report is worth more than a new one.
  std::string page;
  if (std::ranges::count(entries, Status::error, &ReportEntry::status) < std::ssize(entries)) {
    page = page_of(entries);
    file.write_at(0, std::as_bytes(std::span(page)));
    file.commit();
  }
  announce(options, entries, page.size());
  return status;
}

}  // namespace sunbake::cli
