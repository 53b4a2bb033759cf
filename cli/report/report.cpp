#include "cli/report/report.hpp"

#include <fmt/core.h>

#include "cli/print/console.hpp"
#include "cli/print/messages.hpp"
#include "cli/print/progress_line.hpp"
#include "cli/print/summary.hpp"
#include "cli/report/site.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;
namespace fs = std::filesystem;

std::vector<ReportEntry> make_entries(const ReportCommand& command, Review& review, Site& site) {
  const std::vector<Label> labels = labels_of(review.subjects);
  const Room room = site.room_for(labels.size());
  std::vector<ReportEntry> entries(labels.size());
  const ProgressLine progress(command.request.baked.empty() ? "baking" : "reading", command.flags);
  const auto take = [&](std::size_t i, Outcome outcome, const std::optional<Proof>& proof) {
    entries[i] = make_entry(review.subjects[i], labels[i], std::move(outcome), proof, room);
    site.add(entries[i]);
  };
  review.prove_each(room.crop_side, progress.run_options(), take);
  for (const std::string& error : review.gathering.errors) entries.push_back(failed_entry(error));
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
  ReviewRequest request = command.request;
  const fs::path page = request.page = page_path(command.output);
  Review review(request);
  Site site(command.output);
  std::vector<ReportEntry> entries = make_entries(command, review, site);
  Results results{.warnings = review.gathering.warnings};
  for (ReportEntry& entry : entries) results.outcomes.push_back(entry.outcome);
  print_messages(results, command.flags);

  // With nothing to show, an earlier report is worth more than a new one.
  const bool is_empty =
      std::ranges::count(results.outcomes, Status::error, &Outcome::status) == std::ssize(entries);
  if (!is_empty) {
    const Site::Written written =
        site.commit({{"version", version()}, {"manifest", review.manifest}}, entries);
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
