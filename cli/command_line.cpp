#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <memory>

#include "cli/commands.hpp"
#include "cli/drop.hpp"
#include "cli/inspect/inspect.hpp"
#include "cli/print/console.hpp"
#include "cli/report/report.hpp"
#include "cli/wildcards.hpp"
#include "formats/platform/launch.hpp"
#include "pipeline/api/options.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

constexpr int max_threads = 256;
constexpr int help_column = 30;

// What the chosen subcommand does, once the whole command line has been read.
using Action = std::function<Status()>;

void set_or_refuse(const Setting& setting, Settings& settings, std::string_view text) {
  try {
    setting.set(settings, text);
  } catch (const Error& error) {
    throw CLI::ValidationError(fmt::format("--{} {}", setting.name, error.what()));
  }
}

// CLI11 calls back in the order that flags were added, so those beside --for are set after it.
void add_setting_flag(CLI::App& command, Settings& settings, const Setting& setting) {
  const std::string flag = fmt::format("--{}", setting.name);
  const std::string help(setting.help);
  const auto set = [&settings, &setting](std::string_view text) {
    set_or_refuse(setting, settings, text);
  };
  if (setting.type == Setting::Type::boolean) {
    const auto set_by_count = [set](std::int64_t count) { set(count > 0 ? "true" : "false"); };
    command.add_flag_function(flag, set_by_count, help)->take_last();
    command.add_flag_callback(fmt::format("--no-{}", setting.name), [set] { set("false"); })
        ->group("");
    return;
  }
  // A repeated list grows; of any other repeated flag, the last counts.
  const bool is_list = setting.type == Setting::Type::words;
  const std::string usual = setting.get(settings);
  CLI::Option* option = command.add_option_function<std::string>(
      flag, set, usual.empty() ? help : fmt::format("{} [{}]", help, usual));
  option->type_name(setting.values);
  is_list ? option->join(',') : option->take_last();
}

void add_setting_flags(CLI::App& command, Settings& settings, Command taker) {
  for (const Setting& setting : all_settings()) {
    if (std::ranges::count(setting.also_for, taker) > 0)
      add_setting_flag(command, settings, setting);
  }
}

std::string presets_help() {
  std::string help = "A flag that is given beside --for wins, and --no-FLAG turns one off:\n";
  for (const Preset& preset : all_presets()) {
    help += fmt::format("  --for {:<10}", preset.name);
    for (const auto& [name, value] : preset.flags) {
      help += value == Preset::Flag().value ? fmt::format(" --{}", name)
                                            : fmt::format(" --{} {}", name, value);
    }
    help += '\n';
  }
  return help + '\n';
}

// An unset variable in a script must not come to mean the current folder.
CLI::Option* add_path(CLI::App& command, const std::string& name, std::filesystem::path& path,
                      const std::string& kind, const std::string& help) {
  const auto refuse_empty = [](const std::string& text) {
    return std::string(text.empty() ? "the name is empty" : "");
  };
  return command.add_option(name, path, help)->type_name(kind)->check(refuse_empty);
}

void add_inputs(CLI::App& command, std::vector<std::filesystem::path>& inputs,
                const std::string& help) {
  const auto set = [&inputs](const std::vector<std::string>& typed) {
    inputs = with_wildcards_expanded({typed.begin(), typed.end()});
  };
  command.add_option_function<std::vector<std::string>>("INPUT", set, help)
      ->type_name("")
      ->required();
}

// Insisting on the ending keeps a slip such as `-o *.tga` from going any further.
CLI::Option* add_output_file(CLI::App& command, const std::string& name,
                             std::filesystem::path& file, const std::string& ending,
                             const std::string& help) {
  const auto refuse_other_ending = [ending](const std::string& text) {
    if (lower_case(text).ends_with(ending)) return std::string();
    return fmt::format("the name must end in {}, and {} does not", ending, text);
  };
  return command.add_option(name, file, help)
      ->type_name("FILE" + ending)
      ->check(refuse_other_ending);
}

void add_common_flags(CLI::App& command, CommonFlags& flags) {
  command.add_option("--threads", flags.threads, "Threads to use [0: one for each core]")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(0, max_threads).description(""));
  command.add_flag("--json", flags.json, "Print the results as one JSON document");
  command.add_flag("-q,--quiet", flags.quiet, "Print only failures and errors");
}

void add_verbose_flag(CLI::App& command, CommonFlags& flags) {
  command
      .add_flag("-v,--verbose", flags.verbose, "Print every file and every warning, however many")
      ->excludes("--quiet");
}

void add_pipeline_flags(CLI::App& command, PipelineFlags& flags) {
  add_path(command, "--junit", flags.junit, "FILE", "Write the results as JUnit XML");
  add_common_flags(command, flags);
  add_verbose_flag(command, flags);
}

void add_budget_flag(CLI::App& command, std::optional<std::uint64_t>& budget) {
  const auto set_budget = [&budget](const std::string& text) {
    try {
      budget = parse_bytes(text);
    } catch (const Error& error) {
      throw CLI::ValidationError(fmt::format("--budget {}", error.what()));
    }
  };
  command
      .add_option_function<std::string>("--budget", set_budget,
                                        "The most video memory for all the outputs, such as 256M")
      ->type_name("SIZE")
      ->take_last();
}

CLI::Option* add_plan_flags(CLI::App& command, std::optional<std::uint64_t>& budget,
                            bool& dry_run) {
  add_budget_flag(command, budget);
  return command
      .add_flag("--dry-run", dry_run, "Show each output's size and video memory, and write nothing")
      ->excludes("--junit");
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
  add_inputs(command, options.request.inputs, "Pictures, ring files, folders or archives");
  add_path(command, "-o,--output", options.request.output, "DIR",
           "Write DIR/NAME.EXT, mirroring subfolders; DIR may be a zip, pk3, pk4 or sdz")
      ->required();
  for (const Setting& setting : all_settings()) {
    add_setting_flag(command, options.request.settings, setting);
  }
  add_pipeline_flags(command, options.flags);
  add_plan_flags(command, options.request.budget, options.request.dry_run);
  command.footer(presets_help() +
                 "Examples:\n"
                 "  sunbake bake art -o baked\n"
                 "  sunbake bake pak0.pk3 -o zzz-hd.pk3 --for quake3\n"
                 "  sunbake bake sun.tga -o baked --format dds,png --scale 4");
}

void add_check(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("check", "Check the light, likeness, border and mips of baked textures");
  auto& options = bind_options<CheckCommand>(command, action);
  add_path(command, "SOURCE", options.request.source, "",
           "A source, or a folder or an archive of them")
      ->required();
  add_path(command, "BAKED", options.request.baked, "",
           "Its bake, or the folder or the archive of bakes")
      ->required();
  add_setting_flags(command, options.request.settings, Command::check);
  command.parse_complete_callback([&] {
    for (const CLI::Option* option : command.parse_order()) {
      const std::string name = option->get_single_name();
      options.request.stated.insert(name.substr(name.starts_with("no-") ? 3 : 0));
    }
  });
  const auto set_scale = [&options](const std::string& text) {
    Settings typed;
    set_or_refuse(setting_named("scale"), typed, text);
    const auto [rule, factor] = typed.analysis.scale;
    options.request.scale = rule == Scale::Rule::exact ? std::optional(factor) : std::nullopt;
  };
  command
      .add_option_function<std::string>("--scale", set_scale,
                                        "Fail a bake at any other scale [auto: any]")
      ->type_name("N|auto")
      ->take_last();
  add_pipeline_flags(command, options.flags);
  command.footer(presets_help() +
                 "A bake records how it was made, so none of these flags is needed for it. One "
                 "that is given wins.\n\n"
                 "Examples:\n"
                 "  sunbake check sun.tga baked/sun.ktx2\n"
                 "  sunbake check art baked --junit report.xml");
}

void add_build(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("build", "Bake the textures of a manifest whose content has changed");
  auto& options = bind_options<BuildCommand>(command, action);
  add_path(command, "MANIFEST", options.request.manifest, "",
           "The manifest, or its folder [sunbake.toml]");
  add_path(command, "-o,--output", options.request.output, "DIR",
           "Write here, not in the manifest's output");
  CLI::Option* check =
      command.add_flag("--check", options.request.check_only,
                       "Bake nothing; fail if an output is missing, stale or out of tolerance");
  CLI::Option* watch = command.add_flag("--watch", options.watch, "Build again on every save");
  add_path(command, "--depfile", options.request.depfile, "FILE",
           "Tell Make or Ninja what was read")
      ->excludes(check);
  command
      .add_flag("--prune", options.request.prune,
                "Delete the bakes that the manifest no longer names")
      ->excludes(check);
  command.add_flag("--overwrite", options.request.overwrite,
                   std::string(setting_named("overwrite").help));
  add_pipeline_flags(command, options.flags);
  add_plan_flags(command, options.request.budget, options.request.dry_run)
      ->excludes(check)
      ->excludes(watch);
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

void add_scan(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("scan", "Find a game's effects, and write a manifest for them");
  auto& options = bind_options<ScanCommand>(command, action);
  add_inputs(command, options.request.game,
             "The game's data folder, or its archives in their order");
  add_output_file(command, "-o,--output", options.request.manifest, ".toml",
                  "The manifest to write [sunbake.toml]");
  for (const char* name : {"for", "exclude", "overwrite"})
    add_setting_flag(command, options.request.settings, setting_named(name));
  add_common_flags(command, options.flags);
  command.footer(presets_help() +
                 "Example:\n"
                 "  sunbake scan nexuiz/data --for darkplaces\n"
                 "  sunbake build --budget 256M");
}

void add_inspect(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("inspect", "Tell what the baker sees in a source, and export its rings");
  auto& options = bind_options<InspectCommand>(command, action);
  add_path(command, "INPUT", options.request.input, "", "A picture or a ring file")->required();
  add_output_file(command, "--plot", options.request.plot, ".svg", "Draw the radial profile");
  CLI::Option* rings = add_output_file(command, "--rings", options.request.rings, ".rings.toml",
                                       "Write the rings as a file to edit and bake");
  command.add_option("--cell", options.request.cell, "Write only this cell of a sheet, from 0")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""))
      ->needs(rings);
  add_setting_flags(command, options.request.settings, Command::inspect);
  add_common_flags(command, options.flags);
  command.footer(
      "Example:\n"
      "  sunbake inspect sun.tga --plot sun.svg --rings edits/sun.rings.toml");
}

void add_report(CLI::App& app, Action& action) {
  CLI::App& command =
      *app.add_subcommand("report", "Write a page that compares sources with their bakes");
  auto& options = bind_options<ReportCommand>(command, action);
  add_inputs(command, options.request.inputs,
             "Pictures, ring files, folders, archives or manifests");
  add_path(command, "-o,--output", options.output, "DIR|FILE.html",
           "A folder for index.html and its pictures, or one file for a few textures")
      ->required();
  add_path(command, "--baked", options.request.baked, "DIR",
           "Show the bakes in this folder or archive, and bake nothing");
  add_setting_flags(command, options.request.settings, Command::report);
  add_budget_flag(command, options.request.budget);
  add_common_flags(command, options.flags);
  add_verbose_flag(command, options.flags);
  command.footer(presets_help() +
                 "Examples:\n"
                 "  sunbake report art -o review\n"
                 "  sunbake report sunbake.toml --baked baked -o review\n"
                 "  sunbake report sun.tga -o sun.html");
}

Error usage_error(const CLI::App& app, std::string_view cause) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return Error{fmt::format("{} (see sunbake {}--help)", cause,
                           chosen.empty() ? "" : chosen.front()->get_name() + ' ')};
}

Status parse_and_run(const std::vector<std::string>& arguments) {
  CLI::App app("Redraws old sun and lens flare textures finer, with the same light.", "sunbake");
  app.get_formatter()->column_width(help_column);
  app.set_version_flag("--version", fmt::format("sunbake {}", version()));
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // Or /art/sun.tga would be a flag there.

  Action action;
  add_bake(app, action);
  add_check(app, action);
  add_build(app, action);
  add_scan(app, action);
  add_inspect(app, action);
  add_report(app, action);
  app.footer(
      "`sunbake SUBCOMMAND --help` lists a subcommand's flags.\n"
      "Exit status: 0 fine; 1 a check failed; 2 bad usage, bad input or a failed write.");

  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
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

Status run_and_report(const std::vector<std::string>& arguments) {
  try {
    const Status status = is_drop(arguments) ? bake_dropped(arguments) : parse_and_run(arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Error("cannot write the results to standard output");
    }
    return status;
  } catch (const std::exception&) {
    for (const std::string& line : exception_lines()) print_error(line);
    return Status::error;
  }
}

}  // namespace

Status run_command_line(const std::vector<std::string>& arguments) {
  const Status status = run_and_report(arguments);
  if (arguments.empty() && platform::desktop_drops_files()) {
    print_note("or drop pictures, a folder or an archive on the program, to bake them");
  }
  // A command that a script started must end by itself, whatever console it was given.
  if (arguments.empty() || is_drop(arguments)) hold_console_open();
  return status;
}

}  // namespace sunbake::cli
