// Mice, wheels and fingers, as drags and zooms.
/** @import {Point} from "./data.js" */
import {clamp} from "./camera.js";

/** @param {MouseEvent} event */
const pointOf = ({clientX, clientY}) => ({x: clientX, y: clientY});

/**
 * The middle of the pointers, and how far they are from it.
 * @param {Map<number, Point>} pointers
 */
function gripOf(pointers) {
  const [a, b = a] = pointers.values();
  return {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y)};
}

/**
 * Follows each pointer that goes down on the element, but for its buttons. Points are in the window.
 * `handle` is what a lone pointer went down on. A second one makes it a pinch, which has none.
 * @param {HTMLElement} surface
 * @param {(move: {to: Point, by: Point, zoom: number, handle: EventTarget | null}) => void} onMove
 */
export function onDrag(surface, onMove) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {EventTarget | null} */
  let handle = null;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !(event.target instanceof Element) || event.target.closest("#zoom")) return;
    event.target.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    handle = pointers.size === 1 ? event.target : null;
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const from = gripOf(pointers);
    const to = gripOf(pointers.set(event.pointerId, pointOf(event)));
    const zoom = from.spread > 0 && to.spread > 0 ? to.spread / from.spread : 1;
    onMove({to, by: {x: to.x - from.x, y: to.y - from.y}, zoom, handle});
  });
  // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), {passive: false});
  surface.onpointerup = surface.onpointercancel = (event) => pointers.delete(event.pointerId);
}

/**
 * The wheel, a touchpad's pinch and a double click.
 * @param {HTMLElement} surface
 * @param {(factor: number, at: Point) => void} zoom
 */
export function onZoom(surface, zoom) {
  surface.addEventListener("dblclick", (event) => {
    if (event.target === surface) zoom(2, pointOf(event));
  });
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const pixelsToDouble = event.ctrlKey ? 70 : 300;  // A pinch comes as small steps with Ctrl.
    zoom(2 ** clamp(-pixels / pixelsToDouble, -1, 1), pointOf(event));
  }, {passive: false});
}
