#include "pipeline/manifest/entries.hpp"

#include <fmt/core.h>

#include "formats/toml/toml_file.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/sources/names.hpp"
#include "text/escape.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string path_line(std::string_view key, const fs::path& path) {
  return fmt::format("{} = {}\n", key, toml_string(slashed(path)));
}

std::string setting_line(const Setting& setting, const std::string& value) {
  using enum Setting::Type;
  const bool is_text = setting.type == word || setting.type == words || value == "auto";
  return fmt::format("{} = {}\n", setting.name, is_text ? toml_string(value) : value);
}

}  // namespace

bool can_spell(const fs::path& path) {
  const std::string text = path.generic_string();
  return printable(text) == text && text.find('\\') == std::string::npos;
}

std::optional<std::string> entry_for(const Job& job, const fs::path& folder) {
  const fs::path& picture = job.stands_for();
  const fs::path source = folder.empty() ? picture : picture.lexically_proximate(folder);
  if (!can_spell(source) || !can_spell(job.name)) return std::nullopt;
  const fs::path whole = job.frame ? job.stem : job.name;
  const fs::path name = whole.filename();

  const bool is_shared = !platform::share_of(source).empty();
  std::string entry =
      "[[texture]]\n" + path_line("source", is_shared ? source : source.lexically_normal());
  if (whole.has_parent_path() || archive_around(picture))
    entry += path_line("subdir", whole.has_parent_path() ? whole.parent_path() : ".");
  if (name != texture_name(picture)) entry += path_line("name", name);
  return entry;
}

std::string setting_lines(const Settings& settings) {
  const Settings usual = settings.engine.empty() ? Settings() : settings_for(settings.engine);
  std::string lines;
  if (!settings.engine.empty()) lines = setting_line(setting_named("for"), settings.engine);
  for (const Setting& setting : all_settings()) {
    const std::string value = setting.get(settings);
    if (value != setting.get(usual) && !(value.empty() && setting.type == Setting::Type::integer) &&
        setting.name != "overwrite")
      lines += setting_line(setting, value);
  }
  return lines;
}

std::string defaults_table(const Settings& settings) {
  const std::string lines = setting_lines(settings);
  return lines.empty() ? "" : "\n[defaults]\n" + lines;
}

std::string manifest_for(std::span<const fs::path> inputs, const Settings& settings,
                         const fs::path& output) {
  std::string text = path_line("output", output) + defaults_table(settings);
  for (const fs::path& input : inputs) text += "\n[[texture]]\n" + path_line("source", input);
  return text;
}

}  // namespace sunbake::pipeline
