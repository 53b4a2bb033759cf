// One texture on the contact sheet.
/** @import {Mark, Texture} from "./data.js" */
import {linkTo} from "./address.js";
import {element, span} from "./dom.js";
import {markButtons} from "./mark_buttons.js";
import {growthText, sentence, stateNames} from "./words.js";

/** @param {Texture} texture */
export const badgeFor = ({state}) => span(`badge ${state}`, stateNames[state]);

/**
 * What is wrong with it, or else what it became.
 * @param {Texture} texture
 */
function remarkFor({state, cause, failures, warnings, bake}) {
  const trouble = cause || (failures[0] ?? warnings.find(({isNote}) => !isNote)?.cause);
  const text = sentence(trouble ?? (bake ? growthText(bake) : ""));
  return element("span", {className: `remark ${state}`, title: text}, text);
}

/**
 * @param {Texture} texture
 * @param {(mark: Mark) => void} toggleMark
 */
export function cardFor(texture, toggleMark) {
  const {id, title, folder, bake, redrawn, marking} = texture;
  const picture = bake ? element("img", {loading: "lazy", src: bake.thumbnail, alt: ""}) : "No picture";
  const figures = [bake && `change ${bake.change.toFixed(1)}`, redrawn].filter(Boolean).join(" · ");
  const link = element("a", {href: linkTo(texture), title: id},
    span(bake?.isDark ? "pair dark" : "pair", picture),
    span("line", span("name", title), badgeFor(texture)),
    span("line quiet", span("folder", element("bdi", {}, folder)), span("figures", figures)),
    remarkFor(texture));
  const card = element("li", {className: "card"}, link);
  if (marking) {
    const marks = markButtons((mark) => [sentence(mark)], toggleMark);
    // Keys mark the card that has the focus, so Tab need not stop four times on each.
    for (const control of marks.querySelectorAll("button")) control.tabIndex = -1;
    card.append(marks);
  }
  return {card, link};
}
