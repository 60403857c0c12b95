// Making and changing elements. Whatever a guest typed goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Replaces the children only when their data has changed, so that one is not taken from under a finger.
 * @template Data
 * @param {Element} element
 * @param {Data} data
 * @param {(data: Data) => Node[]} build
 */
export function fill(element, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (filledFrom.get(element) !== key) {
    filledFrom.set(element, key);
    element.replaceChildren(...build(data));
  }
}
