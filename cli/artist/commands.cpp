#include "cli/artist/commands.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/artist/inspect.hpp"
#include "cli/artist/report.hpp"

namespace sunbake::cli {
namespace {

/// Insisting on the ending keeps a slip such as `-o *.tga` from writing over somebody's art.
CLI::Validator ends_in(const std::string& ending) {
  const auto complaint = [ending](const std::string& name) {
    return lower_case(name).ends_with(ending)
               ? std::string()
               : "the name must end in " + ending + ", and " + name + " does not";
  };
  return {complaint, ""};
}

void add_inspect(CLI::App& app, Action& action) {
  auto options = std::make_shared<InspectOptions>();
  CLI::App& command =
      *app.add_subcommand("inspect", "Tell what the baker sees in a source, and export its rings");
  command.add_option("INPUT", options->input, "A picture or a ring file")
      ->required()
      ->type_name("");
  command.add_option("--plot", options->plot, "Draw the radial profile")
      ->type_name("FILE.svg")
      ->check(ends_in(".svg"));
  command.add_option("--rings", options->rings, "Write the rings as a file to edit and bake")
      ->type_name("FILE.rings.toml")
      ->check(ends_in(".rings.toml"));
  add_setting_flags(command, options->settings,
                    {"method", "detail", "scale", "alpha", "colorspace", "fade-border", "pixel"});
  add_threads_flag(command, options->run);
  add_json_flag(command, options->run);
  add_quiet_flag(command, options->run);
  command.footer("Example:\n  sunbake inspect sun.tga --plot sun.svg --rings edits/sun.rings.toml");
  command.callback([options, &action] { action = [options] { return run_inspect(*options); }; });
}

void add_report(CLI::App& app, Action& action) {
  auto options = std::make_shared<ReportOptions>();
  CLI::App& command =
      *app.add_subcommand("report", "Write one HTML page that compares sources with their bakes");
  command.add_option("INPUT", options->inputs, "Pictures, ring files, folders or manifests")
      ->required()
      ->type_name("");
  command.add_option("-o,--output", options->output, "The page to write")
      ->required()
      ->type_name("FILE.html")
      ->check(ends_in(".html"));
  add_setting_flags(command, options->settings,
                    {"method", "detail", "scale", "alpha", "colorspace", "fade-border", "pixel",
                     "tolerance", "likeness"});
  add_threads_flag(command, options->run);
  add_json_flag(command, options->run);
  add_quiet_flag(command, options->run);
  command.footer(
      "Examples:\n  sunbake report art/ -o report.html\n  sunbake report sunbake.toml -o "
      "report.html");
  command.callback([options, &action] { action = [options] { return run_report(*options); }; });
}

}  // namespace

void add_artist_commands(CLI::App& app, Action& action) {
  add_inspect(app, action);
  add_report(app, action);
}

}  // namespace sunbake::cli
