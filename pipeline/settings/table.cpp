#include "pipeline/api/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "pipeline/api/causes.hpp"
#include "pipeline/settings/values.hpp"
#include "pipeline/sources/names.hpp"
#include "sunbake/pixels.hpp"
#include "text/case_fold.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

constexpr int default_zstd_level = 3;
constexpr std::string_view same_format_name = "same";

constexpr Choices<Method, 3> methods{
    {{"fit", Method::fit}, {"rings", Method::rings}, {"filter", Method::filter}}};
constexpr Choices<Detail, 3> details{
    {{"auto", Detail::automatic}, {"round", Detail::round}, {"rays", Detail::rays}}};
constexpr Choices<Enlarge, 2> enlargements{
    {{"learned", Enlarge::learned}, {"plain", Enlarge::plain}}};
constexpr Choices<std::optional<Wrap>, 4> wraps{{{"auto", std::nullopt},
                                                 {"clamp", Wrap::clamp},
                                                 {"repeat", Wrap::repeat},
                                                 {"mirror", Wrap::mirror}}};
constexpr Choices<std::optional<AlphaMode>, 5> alphas{{{"auto", std::nullopt},
                                                       {"straight", AlphaMode::straight},
                                                       {"premultiplied", AlphaMode::premultiplied},
                                                       {"separate", AlphaMode::separate},
                                                       {"ignore", AlphaMode::opaque}}};
constexpr Choices<PixelFormat, 3> direct3d_pixels{
    {{"dxt1", PixelFormat::bc1}, {"dxt3", PixelFormat::bc2}, {"dxt5", PixelFormat::bc3}}};
constexpr Choices<std::optional<ColourSpace>, 3> colour_spaces{
    {{"auto", std::nullopt}, {"stored", ColourSpace::stored}, {"srgb", ColourSpace::srgb}}};

// No container is `same`.
auto formats() {
  std::vector<Option<std::optional<Container>>> choices;
  for (const Container container : all_containers()) {
    choices.push_back({container_name(container), container});
  }
  choices.push_back({same_format_name, std::nullopt});
  return choices;
}

auto pixels() {
  std::vector<Option<std::optional<PixelFormat>>> choices{{"auto", std::nullopt}};
  for (const PixelFormat pixel : all_pixel_formats()) choices.push_back({name_of(pixel), pixel});
  return choices;
}

auto presets() {
  std::vector<Option<const Preset*>> choices;
  for (const Preset& preset : all_presets()) choices.push_back({preset.name, &preset});
  return choices;
}

void set_formats(Settings& to, std::string_view text) {
  std::vector<Container> chosen;
  bool same = false;
  for (const std::string& word : words_in(text)) {
    const std::optional<Container> format = choose(formats(), word);
    same |= !format;
    if (format && std::ranges::count(chosen, *format) == 0) chosen.push_back(*format);
  }
  if (same && !chosen.empty()) throw Error("expects same alone, or a list without it");
  to.formats = chosen;
}

std::string formats_text(const Settings& from) {
  if (from.formats.empty()) return std::string(same_format_name);
  std::vector<std::string_view> names(from.formats.size());
  std::ranges::transform(from.formats, names.begin(), container_name);
  return fmt::to_string(fmt::join(names, ","));
}

std::optional<PixelFormat> parse_pixel(std::string_view text) {
  for (const auto& [name, pixel] : direct3d_pixels) {
    if (name == lower_case(std::string(text))) return pixel;
  }
  return choose(pixels(), text);
}

void set_scale(Settings& to, std::string_view text) {
  const bool is_auto = lower_case(std::string(text)) == "auto";
  to.analysis.scale = is_auto ? Scale(Scale::Rule::automatic) : Scale(parse_count(text, max_scale));
}

std::string scale_text(const Settings& from) {
  const Scale& scale = from.analysis.scale;
  if (scale.rule == Scale::Rule::capped) return "";
  return scale.rule == Scale::Rule::automatic ? "auto" : std::to_string(scale.factor);
}

std::optional<ColourKey> parse_colour_key(std::string_view typed) {
  const std::string text = lower_case(std::string(typed.substr(typed.starts_with('#') ? 1 : 0)));
  if (text == "none" || text == "auto") return std::nullopt;
  if (text == "corner") return ColourKey{};
  std::uint32_t rgb = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 6 || std::from_chars(text.data(), end, rgb, 16).ptr != end) {
    throw Error(
        fmt::format("expects auto, none, corner, or a colour as in FF00FF, not \"{}\"", typed));
  }
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(rgb >> shift); };
  return ColourKey{std::array{byte(16), byte(8), byte(0)}};
}

void set_colour_key(Settings& to, std::string_view text) {
  to.colour_key = parse_colour_key(text);
  to.find_colour_key = lower_case(std::string(text)) != "none";
}

std::string colour_key_text(const Settings& from) {
  const std::optional<ColourKey>& key = from.colour_key;
  if (!key) return from.find_colour_key ? "auto" : "none";
  return key->colour ? fmt::format("{:02X}", fmt::join(*key->colour, "")) : "corner";
}

void set_strength(Settings& to, std::string_view text) {
  const double value = number_in(text);
  if (!(value >= 0 && value <= 1))
    throw Error(fmt::format("expects a number from 0 to 1, not \"{}\"", text));
  to.analysis.strength = static_cast<float>(value);
}

void set_accepted(Settings& to, std::string_view text) {
  std::vector<Option<std::string_view>> codes;
  for (const Cause& cause : all_causes()) codes.push_back({cause.code, cause.code});
  to.accept.clear();
  for (const std::string& word : parse_patterns(text)) to.accept.emplace_back(choose(codes, word));
}

void set_guide(Settings& to, std::string_view text) {
  std::string folder(text);
  std::ranges::replace(folder, '\\', '/');
  to.guide = folder;
}

// Engines give the threshold either way.
void set_coverage(Settings& to, std::string_view text) {
  const double value = number_in(text);
  if (lower_case(std::string(text)) == "auto") {
    to.keep_coverage.reset();
  } else if (value >= 0 && value < 255) {
    to.keep_coverage = static_cast<float>(value < 1 ? value : value / 255);
  } else {
    throw Error(fmt::format("expects auto, or an alpha such as 0.5 or 128, not \"{}\"", text));
  }
}

// An engine's own are never dropped: they leave out what it cannot use.
void set_exclusions(Settings& to, std::string_view text) {
  to.exclude = parse_patterns(text);
  for (const auto& [name, value] : preset_of(to).flags) {
    for (std::string& pattern : parse_patterns(name == "exclude" ? value : "")) {
      if (std::ranges::count(to.exclude, pattern) == 0) to.exclude.push_back(std::move(pattern));
    }
  }
}

void set_pixel(Settings& to, std::string_view text) {
  to.pixel = parse_pixel(text);
  if (preset_of(to).flips_all_but_bc7) to.flip = to.pixel == PixelFormat::bc7;
}

void set_engine(Settings& to, std::string_view text) {
  const Preset& preset = *choose(presets(), text);
  to.engine = preset.name;
  for (const auto& [name, value] : preset.flags) setting_named(name).set(to, value);
}

void set_wrap(Settings& to, std::string_view text) {
  const std::size_t comma = text.find(',');
  to.wrap_x = to.wrap_y = choose(wraps, text.substr(0, comma));
  if (comma == std::string_view::npos) return;
  to.wrap_y =
      choose(wraps, text.substr(std::min(text.find_first_not_of(' ', comma + 1), text.size())));
}

std::string wrap_text(const Settings& from) {
  const std::string_view x = name_in(wraps, from.wrap_x);
  return from.wrap_x == from.wrap_y ? std::string(x)
                                    : fmt::format("{},{}", x, name_in(wraps, from.wrap_y));
}

std::optional<Size> parse_grid(std::string_view typed) {
  const std::string text = lower_case(std::string(typed));
  if (text == "auto") return std::nullopt;
  if (text == "none") return Size{1, 1};
  const std::size_t cross = text.find('x');
  if (cross == std::string::npos) {
    throw Error(
        fmt::format("expects auto, none, or columns and rows as in 4x2, not \"{}\"", typed));
  }
  return Size{parse_count(text.substr(0, cross), max_source_side),
              parse_count(text.substr(cross + 1), max_source_side)};
}

std::string grid_text(const std::optional<Size>& grid) {
  if (!grid) return "auto";
  return grid->area() == 1 ? "none" : size_text(*grid);
}

template <bool Settings::*field>
Setting on_or_off(std::string_view name, std::string_view help,
                  std::vector<Command> also_for = {}) {
  return {name,
          Setting::Type::boolean,
          "",
          help,
          [](Settings& to, std::string_view text) { to.*field = text == "true"; },
          [](const Settings& from) { return fmt::to_string(from.*field); },
          std::move(also_for)};
}

std::vector<Setting> make_settings() {
  using enum Command;
  using enum Setting::Type;
  using Text = std::string_view;
  const std::vector reading{check, inspect, report};
  const std::vector drawing{inspect, report};
  const std::vector judging{check, report};
  return {
      // First, since settings are applied in this order and the others are to win.
      {"for", word, "ENGINE", "Start from an engine's flags, as listed below", set_engine,
       [](const Settings& from) { return from.engine; }, judging},
      {"format",
       words,
       listed(formats(), ","),
       "Files to write; same is each source's own kind",
       set_formats,
       formats_text,
       {report}},
      {"pixel", word, listed(pixels(), "|"),
       "Pixel format; auto is rgba8, or rgba16f for light above white", set_pixel,
       [](const Settings& from) { return std::string(name_in(pixels(), from.pixel)); }, drawing},
      {"clip", boolean, "", "Allow light above white to be cut off",
       [](Settings& to, Text text) { to.limits.clip = text == "true"; },
       [](const Settings& from) { return fmt::to_string(from.limits.clip); }, judging},
      {"zstd", boolean, "", "Compress ktx2 with Zstandard",
       [](Settings& to, Text text) { to.zstd = text == "true"; },
       [](const Settings& from) { return fmt::to_string(write_options(from).zstd_level > 0); }},
      {"zstd-level", integer, "N", "1 (fast) to 22 (small); turns --zstd on",
       [](Settings& to, Text text) { to.zstd_level = parse_count(text, max_zstd_level); },
       [](const Settings& from) {
         return std::to_string(from.zstd_level.value_or(default_zstd_level));
       }},
      on_or_off<&Settings::png_mips>("png-mips",
                                     "With png, also write NAME.mip1.png, NAME.mip2.png and so on"),
      {"mip-suffix", word, "TEXT", "What comes before the level in those names",
       [](Settings& to, Text text) { to.mip_suffix = parse_suffix(text); },
       [](const Settings& from) { return from.mip_suffix; }, judging},
      {"suffix", word, "TEXT", "Add this to each output's name, before its extension",
       [](Settings& to, Text text) { to.suffix = parse_suffix(text); },
       [](const Settings& from) { return from.suffix; }, judging},
      on_or_off<&Settings::flip>("flip", "Store the picture upside down", judging),
      {"include", words, "PATTERN", "Of a folder or an archive, take only what matches",
       [](Settings& to, Text text) { to.include = parse_patterns(text); },
       [](const Settings& from) { return fmt::to_string(fmt::join(from.include, ",")); }, judging},
      {"exclude", words, "PATTERN", "Leave out what matches", set_exclusions,
       [](const Settings& from) { return fmt::to_string(fmt::join(from.exclude, ",")); }, judging},
      {"method", word, listed(methods, "|"), "Fitted redraw, ring recipe or plain enlargement",
       [](Settings& to, Text text) { to.analysis.method = choose(methods, text); },
       [](const Settings& from) { return std::string(name_of(from.analysis.method)); }, drawing},
      {"detail", word, listed(details, "|"), "Draw rings alone, or keep rays and ragged rims too",
       [](Settings& to, Text text) { to.analysis.detail = choose(details, text); },
       [](const Settings& from) { return std::string(name_of(from.analysis.detail)); }, drawing},
      {"enlarge", word, listed(enlargements, "|"), "How the fit fills in what rings leave",
       [](Settings& to, Text text) { to.analysis.enlarge = choose(enlargements, text); },
       [](const Settings& from) {
         return std::string(name_in(enlargements, from.analysis.enlarge));
       },
       drawing},
      {"strength", number, "0..1", "From a plain enlargement to the whole redraw", set_strength,
       [](const Settings& from) { return fmt::to_string(from.analysis.strength); }, drawing},
      {"guide",
       word,
       "FOLDER",
       "Take the fine detail from another upscaler's pictures",
       set_guide,
       [](const Settings& from) { return slashed(from.guide); },
       {report}},
      {"scale", number_or_auto, "N|auto",
       "Output texels across each source texel: 1 to 32, or as few as show it all [8, within 4096 "
       "a side]",
       set_scale, scale_text, drawing},
      {"max-size", integer, "N", "The most texels along a side of an output",
       [](Settings& to, Text text) { to.max_size = parse_count(text, max_output_side); },
       [](const Settings& from) { return from.max_size ? std::to_string(*from.max_size) : ""; },
       reading},
      on_or_off<&Settings::pow2>("pow2", "Make both sides powers of two", reading),
      {"alpha", word, listed(alphas, "|"), "What the source's fourth channel means",
       [](Settings& to, Text text) { to.alpha = choose(alphas, text); },
       [](const Settings& from) { return std::string(name_in(alphas, from.alpha)); }, reading},
      {"color-key", word, "auto|none|corner|RRGGBB", "The colour that stands for transparent",
       set_colour_key, colour_key_text, reading},
      {"keep-coverage", number_or_auto, "ALPHA",
       "Mips keep the share of texels that pass this alpha test; 0 is never", set_coverage,
       [](const Settings& from) {
         return from.keep_coverage ? fmt::to_string(*from.keep_coverage) : "auto";
       },
       judging},
      {"colorspace", word, listed(colour_spaces, "|"),
       "Keep the light of the stored values, or linear light",
       [](Settings& to, Text text) { to.colour_space = choose(colour_spaces, text); },
       [](const Settings& from) { return std::string(name_in(colour_spaces, from.colour_space)); },
       reading},
      {"wrap", word, listed(wraps, "|") + "[,Y]", "What lies past the source's edges", set_wrap,
       wrap_text, reading},
      {"grid", word, "auto|none|COLUMNSxROWS",
       "A sheet's cells, each redrawn as a picture of its own",
       [](Settings& to, Text text) { to.grid = parse_grid(text); },
       [](const Settings& from) { return grid_text(from.grid); }, reading},
      on_or_off<&Settings::fade_border>(
          "fade-border", "Bring the source's lit border down to black first", reading),
      {"tolerance", number, "PERCENT", "How far a level's light may be from the source's",
       [](Settings& to, Text text) { to.limits.tolerance = parse_percent(text); },
       [](const Settings& from) { return percent_text(from.limits.tolerance); }, judging},
      {"likeness", number, "PERCENT", "How far the bake, drawn back, may be from the source",
       [](Settings& to, Text text) { to.limits.likeness = parse_percent(text); },
       [](const Settings& from) { return percent_text(from.limits.likeness); }, judging},
      {"accept", words, "WARNING", "Give no warning of this kind, such as lit-border", set_accepted,
       [](const Settings& from) { return fmt::to_string(fmt::join(from.accept, ",")); }, reading},
      on_or_off<&Settings::overwrite>("overwrite", "Replace files that sunbake did not write",
                                      reading),
  };
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> settings = make_settings();
  return settings;
}

const Setting& setting_named(std::string_view name) {
  for (const Setting& setting : all_settings()) {
    if (setting.name == name) return setting;
  }
  throw std::invalid_argument("not a setting");
}

Settings settings_for(std::string_view engine) {
  Settings settings;
  set_engine(settings, engine);
  return settings;
}

std::string settings_text(const Settings& settings) {
  std::string text;
  for (const Setting& setting : all_settings()) {
    if (setting.name == "overwrite" || setting.name == "accept") continue;
    text += fmt::format("{}={}\n", setting.name, setting.get(settings));
  }
  return text;
}

WriteOptions write_options(const Settings& settings) {
  if (!settings.zstd.value_or(settings.zstd_level.has_value())) return {};
  return {.zstd_level = settings.zstd_level.value_or(default_zstd_level)};
}

std::string_view name_of(Method method) {
  return name_in(methods, method);
}

std::string_view name_of(Detail detail) {
  return name_in(details, detail);
}

std::string_view name_of(AlphaMode alpha) {
  return name_in(alphas, alpha);
}

std::string_view name_of(ColourSpace colour_space) {
  return name_in(colour_spaces, colour_space);
}

std::string_view name_of(Wrap wrap) {
  return name_in(wraps, wrap);
}

std::string_view name_of(PixelFormat pixel) {
  return traits_of(pixel).name;
}

}  // namespace sunbake::pipeline
