#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <memory>

#include "cli/artist/commands.hpp"
#include "cli/commands.hpp"

namespace sunbake::cli {
namespace {

constexpr int max_threads = 256;
constexpr int help_column = 30;

void add_setting_flag(CLI::App& command, Settings& settings, const Setting& setting) {
  const std::string flag = fmt::format("--{}", setting.name);
  const std::string help(setting.help);
  const auto set = [&settings, &setting, flag](std::string_view text) {
    try {
      setting.set(settings, text);
    } catch (const Error& error) {
      throw CLI::ValidationError(fmt::format("{} {}", flag, error.what()));
    }
  };
  if (setting.type == Setting::Type::boolean) {
    command.add_flag_callback(
        flag, [set] { set("true"); }, help);
    return;
  }
  // A repeated list grows; of any other repeated flag, the last counts.
  const bool is_list = setting.type == Setting::Type::words;
  CLI::Option* option = command.add_option_function<std::string>(
      flag, set, fmt::format("{} [{}]", help, setting.get(settings)));
  option->type_name(setting.values);
  is_list ? option->join(',') : option->take_last();
}

// An unset variable in a script must not come to mean the current folder.
CLI::Option* add_path(CLI::App& command, const std::string& name, std::filesystem::path& path,
                      const std::string& kind, const std::string& help) {
  const auto refuse_empty = [](const std::string& text) {
    return std::string(text.empty() ? "the name is empty" : "");
  };
  return command.add_option(name, path, help)->type_name(kind)->check(refuse_empty);
}

void add_report_flags(CLI::App& command, ReportOptions& options) {
  add_threads_flag(command, options.run);
  add_json_flag(command, options.run);
  add_path(command, "--junit", options.junit, "FILE", "Write the results as JUnit XML");
  add_quiet_flag(command, options.run);
}

// The subcommand keeps its options alive, and sets `action` if it is the one chosen.
template <typename Options>
Options& bind_options(CLI::App& command, Action& action) {
  const auto options = std::make_shared<Options>();
  command.callback([options, &action] { action = [options] { return run(*options); }; });
  return *options;
}

void add_bake(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("bake", "Redraw textures finer, with every mip, and check their light");
  auto& options = bind_options<BakeCommand>(command, action);
  command.add_option("INPUT", options.inputs, "Pictures, ring files, or folders of them")
      ->type_name("")
      ->required();
  add_path(command, "-o,--output", options.output, "DIR",
           "Write DIR/NAME.EXT, mirroring subfolders")
      ->required();
  add_setting_flags(command, options.settings);
  add_report_flags(command, options);
  command.footer(
      "Examples:\n"
      "  sunbake bake art -o baked\n"
      "  sunbake bake sun.tga -o baked --format dds,png --scale 4");
}

void add_check(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("check", "Check the light, likeness and border of baked textures");
  auto& options = bind_options<CheckCommand>(command, action);
  add_path(command, "SOURCE", options.source, "", "A source, or a folder of them")->required();
  add_path(command, "BAKED", options.baked, "", "Its bake, or the folder of bakes")->required();
  add_setting_flags(command, options.settings,
                    {"tolerance", "likeness", "alpha", "colorspace", "fade-border"});
  add_report_flags(command, options);
  command.footer(
      "Give --alpha, --colorspace and --fade-border as they were given to bake. A file that is\n"
      "marked as sRGB needs no --colorspace.\n\n"
      "Examples:\n"
      "  sunbake check sun.tga baked/sun.ktx2\n"
      "  sunbake check art baked --junit report.xml");
}

void add_build(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("build", "Bake the textures of a manifest whose content has changed");
  auto& options = bind_options<BuildCommand>(command, action);
  add_path(command, "MANIFEST", options.manifest, "", "The manifest, or its folder [sunbake.toml]");
  add_path(command, "-o,--output", options.output, "DIR",
           "Write here, not in the manifest's output");
  CLI::Option* check =
      command.add_flag("--check", options.check,
                       "Bake nothing; fail if an output is missing, stale or out of tolerance");
  CLI::Option* watch = command.add_flag("--watch", options.watch, "Build again on every save");
  add_path(command, "--depfile", options.depfile, "FILE", "Tell Make or Ninja what was read")
      ->excludes(check);
  add_report_flags(command, options);
  watch->excludes(check)->excludes("--json");
  command.footer(
      "A manifest's keys are the long flags of bake, and its paths start from its own folder:\n"
      "  output = \"baked\"\n"
      "  [defaults]\n"
      "  format = [\"ktx2\"]\n"
      "  [[texture]]\n"
      "  source = \"art/*.tga\"\n"
      "  scale = 4");
}

Error usage_error(const CLI::App& app, std::string_view cause) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return Error{fmt::format("{} (see sunbake {}--help)", cause,
                           chosen.empty() ? "" : chosen.front()->get_name() + ' ')};
}

Status parse_and_run(int argc, const char* const* argv) {
  CLI::App app("Redraws old sun and lens flare textures finer, with the same light.", "sunbake");
  app.get_formatter()->column_width(help_column);
  app.set_version_flag("--version", fmt::format("sunbake {}", version()));
  app.require_subcommand(0, 1);

  Action action;
  add_bake(app, action);
  add_check(app, action);
  add_build(app, action);
  add_artist_commands(app, action);
  app.footer(
      "`sunbake SUBCOMMAND --help` lists a subcommand's flags.\n"
      "Exit status: 0 fine; 1 a check failed; 2 bad usage, bad input or a failed write.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);  // Prints the help or the version.
    return Status::fine;
  } catch (const CLI::ExtrasError&) {
    // CLI11 lists all that follows the mistake too, and backwards.
    throw usage_error(app, fmt::format("unknown argument \"{}\"", app.remaining(true).at(0)));
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, error.what());
  }
  if (action) return action();
  std::fputs(app.help().c_str(), stderr);
  return Status::error;
}

}  // namespace

void add_setting_flags(CLI::App& command, Settings& settings,
                       std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names)
    add_setting_flag(command, settings, *find_setting(name));
}

void add_setting_flags(CLI::App& command, Settings& settings) {
  for (const Setting& setting : all_settings()) add_setting_flag(command, settings, setting);
}

void add_threads_flag(CLI::App& command, RunOptions& run) {
  command.add_option("--threads", run.threads, "Threads to use [0: one for each core]")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(0, max_threads).description(""));
}

void add_json_flag(CLI::App& command, RunOptions& run) {
  command.add_flag("--json", run.json, "Print the results as one JSON document");
}

void add_quiet_flag(CLI::App& command, RunOptions& run) {
  command.add_flag("-q,--quiet", run.quiet, "Print only failures and errors");
}

Status run_command_line(int argc, const char* const* argv) {
  try {
    const Status status = parse_and_run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Error("cannot write the results to standard output");
    }
    return status;
  } catch (const std::exception&) {
    print_error(describe_exception({}));
    return Status::error;
  }
}

}  // namespace sunbake::cli
