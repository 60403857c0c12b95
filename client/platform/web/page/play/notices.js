// What the page says for itself, outside the game's own menus.
import { byId, h, setText } from "../../../../../common/web/dom.js";

/**
 * Covers the game, which cannot go on.
 * @param {string} text
 * @param {{label: string, act: () => void}} [wayOut]
 */
export function showCurtain(text, wayOut) {
  const button = byId("curtain-button");
  setText(byId("curtain-text"), text);
  setText(button, wayOut?.label ?? "");
  button.hidden = !wayOut;
  button.onclick = wayOut?.act ?? null;
  byId("curtain").hidden = false;
}

export function hideCurtain() {
  byId("curtain").hidden = true;
}

/** @type {Set<string>} */
const told = new Set();

/**
 * A sentence beside the game, once, until it is put away.
 * @param {string} text
 */
export function showNote(text) {
  if (told.has(text)) return;
  told.add(text);
  /** @type {HTMLElement} */
  const note = h("div", {}, h("p", {}, text), h("button", { onclick: () => note.remove() }, "OK"));
  byId("notes").append(note);
}
