#include "cli/report/report.hpp"

#include <fmt/core.h>

#include "cli/print/console.hpp"
#include "cli/print/messages.hpp"
#include "cli/print/progress_line.hpp"
#include "cli/print/summary.hpp"
#include "cli/report/site.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/manifest/entries.hpp"
#include "pipeline/manifest/manifest.hpp"
#include "pipeline/settings/table.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "text/errors.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;
namespace fs = std::filesystem;

struct Subjects {
  Inputs inputs;
  std::vector<Label> labels;  ///< One for each job.
  std::string manifest;       ///< One that bakes the inputs which are not manifests.
};

Subjects gather(const ReportCommand& command) {
  std::vector<fs::path> manifests;
  std::vector<fs::path> sources;
  for (const fs::path& input : command.inputs)
    (is_manifest(input) ? manifests : sources).push_back(input);
  if (sources.empty() && settings_text(command.settings) != settings_text({})) {
    throw file_error(
        manifests.front(),
        "a manifest holds its own settings, so flags that change the bake cannot be used with it");
  }
  Inputs inputs = gather_inputs(sources, command.settings, command.baked);
  // Many of a game's archives hold no effects, and a manifest would refuse those.
  std::erase_if(sources, [&](const fs::path& input) {
    return std::ranges::none_of(inputs.jobs,
                                [&](const Job& job) { return is_within(job.source, input); });
  });
  std::vector<fs::path> origins(inputs.jobs.size());
  for (const fs::path& manifest : manifests) {
    for (Job& job : read_manifest(manifest).jobs) inputs.jobs.push_back(std::move(job));
    origins.resize(inputs.jobs.size(), manifest);
  }
  std::vector<Label> labels = labels_of(inputs.jobs, origins);
  const fs::path output = holds_files(command.baked) ? command.baked : "baked";
  return {std::move(inputs), std::move(labels), manifest_for(sources, command.settings, output)};
}

void require_bakes(const fs::path& baked, std::size_t sources) {
  if (baked.empty() || holds_files(baked)) return;
  if (!is_present(baked)) throw file_error(baked, "no such folder or archive");
  if (sources > 1)
    throw file_error(baked, "must be a folder or an archive, as there are several sources");
}

std::vector<ReportEntry> make_entries(const ReportCommand& command, const Subjects& subjects,
                                      Site& site) {
  const std::vector<Job>& jobs = subjects.inputs.jobs;
  const Room room = site.room_for(jobs.size());
  std::vector<ReportEntry> entries(jobs.size());
  const ProgressLine progress(command.baked.empty() ? "baking" : "reading", command.flags);
  for_each_job(jobs, progress.run_options(), [&](std::size_t i) {
    entries[i] = make_entry(jobs[i], subjects.labels[i], command.baked, room);
    site.add(entries[i]);
  });
  for (const std::string& error : subjects.inputs.errors) entries.push_back(failed_entry(error));
  return entries;
}

Json json_of(const ReportEntry& entry) {
  constexpr std::array verdicts{"pass", "fail", "error"};
  const Json& summary = entry.summary;
  Json warnings = Json::array();
  for (const Warning& warning : entry.outcome.warnings) warnings.push_back(cli::json_of(warning));
  return {{"name", summary["name"]},
          {"verdict", verdicts.at(static_cast<std::size_t>(entry.outcome.status()))},
          {"failures", summary["failures"]},
          {"id", summary["id"]},
          {"state", summary["state"]},
          {"warnings", warnings},
          {"redrawn", summary["redrawn"]},
          {"change", summary["bake"].is_null() ? Json() : summary["bake"]["change"]}};
}

void print_document(const fs::path& page, const Results& results,
                    std::span<const ReportEntry> entries) {
  Json textures = Json::array();
  for (const ReportEntry& entry : entries) textures.push_back(json_of(entry));
  print_json("report", Json{{"output", page.empty() ? Json() : Json(page.string())},
                            {"passed", results.passed()},
                            {"errors", Json::array()},
                            {"textures", textures}});
}

void print_summary(const fs::path& page, const Results& results, const Site::Written& written) {
  if (written.reduced > 0) {
    print_note(
        fmt::format("note: one file has room for only a reduced bake of {}; -o FOLDER "
                    "shows more",
                    counted(written.reduced, "texture")));
  }
  print_result(fmt::format("{}: {} of {} passed ({:.1f} MB){}\n", printable(page.string()),
                           std::ranges::count(results.outcomes, Status::fine, &Outcome::status),
                           counted(results.outcomes.size(), "texture"), written.bytes / 1e6,
                           troubles_of(results)));
}

Status report(const ReportCommand& command) {
  check_combination(command.settings);
  const fs::path page = page_path(command.output);
  const std::optional<Archive> open_archive = open_archive_at(command.baked);
  const Subjects subjects = gather(command);
  require_bakes(command.baked, subjects.inputs.jobs.size());
  std::vector<fs::path> read = files_read_by(subjects.inputs.jobs);
  read.insert(read.end(), command.inputs.begin(), command.inputs.end());
  read.push_back(command.baked);
  refuse_clashes(std::array{Claim{page, "--output", Content::other}}, read);

  Site site(command.output);
  std::vector<ReportEntry> entries = make_entries(command, subjects, site);
  Results results{.warnings = subjects.inputs.warnings};
  for (ReportEntry& entry : entries) results.outcomes.push_back(entry.outcome);
  print_messages(results, command.flags);

  // With nothing to show, an earlier report is worth more than a new one.
  const bool is_empty =
      std::ranges::count(results.outcomes, Status::error, &Outcome::status) == std::ssize(entries);
  if (!is_empty) {
    const Site::Written written =
        site.commit({{"version", version()}, {"manifest", subjects.manifest}}, entries);
    if (!command.flags.json && !command.flags.quiet) print_summary(page, results, written);
  }
  if (command.flags.json) print_document(is_empty ? fs::path() : page, results, entries);
  return results.status();
}

}  // namespace

Status run(const ReportCommand& command) {
  try {
    return report(command);
  } catch (const std::exception&) {
    if (command.flags.json) {
      print_json_of_exception("report", {{"output", nullptr}, {"textures", Json::array()}});
    }
    throw;
  }
}

}  // namespace sunbake::cli
