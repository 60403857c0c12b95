// Elements from function calls, and a way to bring the page up to date without disturbing a finger or a cursor.
//
// A page describes all that it shows whenever anything changes, and `render` changes only what differs. It
// copies attributes and never properties, and the browser ignores a `value`, `checked` or `selected` attribute
// once the user has touched the control. So a live update cannot undo what is being typed.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const handlers = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  handlers.get(/** @type {EventTarget} */ (event.currentTarget))?.[event.type]?.(event);
}

/**
 * @param {Element} element
 * @param {Record<string, (event: Event) => unknown>} byType
 */
function listen(element, byType) {
  handlers.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  /** @type {Record<string, (event: Event) => unknown>} */
  const byType = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") byType[name.replace(/^on/, "")] = value;
    else if (value || value === 0 || value === "")
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  listen(element, byType);
  element.append(...nodesOf(children));
  return element;
}

/**
 * `h("button", { class: "primary", onclick }, "Go")`. Strings are always text. Give each item of a list that can
 * change a `data-key`; give `data-own` to an element whose children `render` must leave alone.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * The same for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Node} node */
function identityOf(node) {
  return node instanceof Element
    ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("name")}`
    : node.nodeName;
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function update(shown, wanted) {
  if (!(shown instanceof Element && wanted instanceof Element)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  listen(shown, handlers.get(wanted) ?? {});
  if (!shown.hasAttribute("data-own")) render(shown, [...wanted.childNodes]);
}

/**
 * Makes the parent's children look like these, keeping every element that it can.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  /** @type {Node[]} */
  const spare = [...parent.childNodes];
  const nodes = nodesOf(children).map((wanted) => {
    const identity = identityOf(wanted);
    const index = spare.findIndex((shown) => identityOf(shown) === identity);
    if (index < 0) return wanted;
    const [shown] = spare.splice(index, 1);
    update(shown, wanted);
    return shown;
  });
  // Moving an element takes its focus away, so the dead go first and the rest stay put where they can.
  for (const node of spare) parent.removeChild(node);
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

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
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Replaces the children only when their data has changed, so that one is not taken from under a finger.
 * Unlike `render`, it builds nothing otherwise, so it can be called for every picture.
 * @template Data
 * @param {Element} element
 * @param {Data} data
 * @param {(data: Data) => Node[]} build
 */
export function rebuildOnChange(element, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (builtFrom.get(element) !== key) {
    builtFrom.set(element, key);
    element.replaceChildren(...build(data));
  }
}
