// The keyboard. Keys that come before the report has loaded wait for it.

/** @typedef {Record<string, ((event: KeyboardEvent) => void) | undefined>} Keys By lower-case name. */

/**
 * Whether the browser, or the control with the focus, has its own use for the key.
 * @param {KeyboardEvent} event
 */
function isTaken(event) {
  const {key, target, metaKey, ctrlKey, altKey} = event;
  // Many keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt together.
  const isTypedWithAlt = altKey && /^[[\]]$/.test(key);
  if (event.defaultPrevented || metaKey || ((ctrlKey || altKey) && !isTypedWithAlt)) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog[open], input[type=search], select")) return true;
  if (target.matches("input")) return key.length > 1 || key === " ";
  return key === " " && target.matches("button");
}

/**
 * Starts to listen at once.
 * @param {Promise<() => Keys>} loading Gives the keys that serve at any moment.
 * @param {Keys} early Those that need not wait.
 */
export function listenForKeys(loading, early) {
  /** @type {KeyboardEvent[]} */
  const waiting = [];
  /** @type {(() => Keys) | null} */
  let loaded = null;
  /** @param {KeyboardEvent} event */
  const handle = (event) => {
    const action = (loaded?.() ?? early)[event.key.toLowerCase()];
    if (action) event.preventDefault();
    else if (!loaded) waiting.push(event);
    action?.(event);
  };
  addEventListener("keydown", (event) => isTaken(event) || handle(event));
  return loading.then((keys) => {
    loaded = keys;
    waiting.splice(0).forEach(handle);
  });
}
