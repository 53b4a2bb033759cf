// Figures and names as the page words them.
/** @import {Bake, LevelCheck, Mark, Size, State} from "./data.js" */

/**
 * The gravest first.
 * @type {Record<State, string>}
 */
export const stateNames = {error: "Error", fail: "Failed", warning: "Warning", pass: "Passed"};

/** @type {Record<Mark, string>} */
export const markNames = {original: "Keep the original", plain: "Plain", round: "Round only"};

/** @type {Record<string, string>} */
export const redrawMeanings = {
  "rings": "Rings fit the picture, and they alone are drawn.",
  "rings+detail": "Rings are drawn, and over them what they leave: rays, or a ragged rim.",
  "enlarged": "The whole picture is redrawn finer, without rings.",
  "cells": "It is a sheet, and each cell is redrawn by itself.",
  "safe": "The fit failed the check, so the picture is enlarged without it.",
  "recipe": "The ring recipe, as --method rings asks.",
  "filter": "A plain Catmull-Rom enlargement, as --method filter asks.",
  "copy": "The source's own texels.",
  "ring-file": "A ring file, drawn as it is written.",
  "guided": "The fine detail is another upscaler's, and the light is the source's.",
};

/** @param {Size} size */
export const sizeText = ({width, height}) => `${width}×${height}`;

/** @param {number} bytes */
export function bytesText(bytes) {
  const unit = bytes < 1e6 ? 1 : bytes < 1e9 ? 2 : 3;
  return `${(bytes / 1000 ** unit).toFixed(1)} ${"kMG"[unit - 1]}B`;
}

/** @param {Bake} bake */
export const growthText = ({storedSize, size, videoBytes}) =>
  `${sizeText(storedSize)} → ${sizeText(size)} · ${videoBytes > 0 ? bytesText(videoBytes) : "left out of the pack"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** @param {number} share */
export const limitText = (share) => `${Number((100 * share).toPrecision(6))}%`;

/** @param {number} value */
function signed(value) {
  const digits = Math.abs(value).toFixed(2);
  return Number(digits) === 0 ? digits : (value < 0 ? "−" : "+") + digits;
}

/**
 * The figure that the level was judged by.
 * @param {LevelCheck} level
 */
export const lightText = ({error, rounding}) =>
  rounding === null ? `${signed(100 * error)}%` : `${signed(rounding)}/255`;
