// The words and figures on a texture's page. Each figure is explained where it stands.
/** @import {Bake, Gallery, Texture} from "./data.js" */
import {badgeFor} from "./card.js";
import {element, find, notice, span} from "./dom.js";
import {growthText, lightText, limitText, percent, redrawMeanings, sentence} from "./words.js";

/** @param {Texture} texture */
function noticesFor({state, failures, warnings}) {
  const told = warnings.filter(({code}) => code !== "fell-back");  // The first figure says that.
  return [
    ...failures.map((text) => notice("fail", state === "error" ? text : sentence(text))),
    ...told.map(({message, isNote}) => notice(isNote ? "note" : "warning", sentence(message))),
  ];
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} meaning
 * @param {boolean} passed
 */
function figure(name, value, meaning, passed = true) {
  return element("div", {}, element("dt", {}, name),
    element("dd", {className: passed ? "value" : "value tone fail"}, value, passed ? "" : " ✗"),
    element("dd", {className: "quiet"}, meaning));
}

/**
 * @param {Texture} texture
 * @param {Bake} bake
 */
function figuresFor({redrawn}, {change, difference, levels: [top], tolerance, likeness, unlikeness, worstPatch}) {
  const isAlike = Math.max(unlikeness, worstPatch) <= likeness;
  return [
    figure("Redrawn", redrawn ?? "existing",
      redrawn ? redrawMeanings[redrawn] : "The bake was read from its file, which does not say how it was made."),
    figure("Change", change.toFixed(1),
      "How far the bake is from the source as a game enlarges it, in steps of 255, averaged over the lit " +
      "texels. It has no limit: more is more to look at."),
    figure("Light", lightText(top),
      `How much brighter or darker the bake is, in its worst channel. The limit is ${limitText(tolerance)}.`,
      top.rounding !== null || Math.abs(top.error) <= tolerance),
    figure("Difference", `${difference.rms.toFixed(2)}, at most ${difference.largest.toFixed(1)}`,
      "Between the source and the bake shrunk back to its size, in steps of 255, as the picture below shows. " +
      "Sharper edges and smoother bands are meant to differ."),
    figure("Likeness", isAlike ? "Holds" : percent(Math.max(unlikeness, worstPatch)),
      `What is left of that difference without those: ${percent(unlikeness)} as a whole, and ` +
      `${percent(worstPatch)} in the worst few texels. The limit is ${limitText(likeness)}.`,
      isAlike),
  ];
}

/**
 * A line that gives a colour is columns of figures, and gets a swatch.
 * @param {string} line
 */
function factLine(line) {
  const parts = line.match(/^(.*)(#[0-9a-f]{6,8})(.*)$/);
  if (!parts) return element("div", {}, line);
  const swatch = span("swatch");
  swatch.style.background = parts[2];
  return element("div", {className: "ring"}, parts[1], swatch, ` ${parts[2]}${parts[3]}`);
}

/**
 * What is known before the gallery has come.
 * @param {Texture} texture
 */
export function showHeading(texture) {
  const {title, folder, bake} = texture;
  find("h1", "name").replaceChildren(span("quiet-part", folder && `${folder}/`), title);
  find("span", "verdict").replaceChildren(badgeFor(texture));
  const made = bake ? [growthText(bake), bake.pixel, bake.file] : [];
  find("span", "subtitle").textContent = made.filter(Boolean).join(" · ");
  find("div", "notices").replaceChildren(...noticesFor(texture));
  find("dl", "figures").replaceChildren(...(bake ? figuresFor(texture, bake) : []));
}

/** @param {Gallery} gallery */
export function showFindings({plot, difference, facts}) {
  find("div", "profile").hidden = !plot;
  if (plot) find("img", "plot").src = `data:image/svg+xml,${encodeURIComponent(plot)}`;
  find("img", "difference").src = difference.url;
  find("p", "difference-note").textContent =
    `Grey is no difference; the rest is shown ${difference.gain} times as strong. In steps of 255 it is ` +
    `${difference.rms.toFixed(2)} on average and ${difference.largest.toFixed(1)} at most. ` +
    "Alpha counts too. Banding that the bake removed shows here as faint rings.";
  find("div", "seen").hidden = facts.length === 0;
  find("dl", "facts").replaceChildren(
    ...facts.flatMap(({label, lines}) => [element("dt", {}, label), element("dd", {}, ...lines.map(factLine))]));
}
