// The form by which a group signs up.
import { h } from "../../common/web/dom.js";
import { waitText } from "../../common/web/format.js";
import { regulars } from "./memory.js";

/** @typedef {{name: string} | {code: string}} Member */

const MOST_MEMBERS = 8;

/**
 * What looks like a guest's code, in fours as it is printed, or whole as in the address of their card. It is sent as one,
 * so that a mistyped code is refused and shows on no screen. The server knows a right one in any form.
 */
const CODE = /(?:^|#)(?=[^#]*\d)((?:[0-9a-z]{4}[ -]?){3}[0-9a-z]{4})$/i;

/**
 * @param {HTMLFormElement} form
 * @returns {Member[]}
 */
export function membersOf(form) {
  const values = new FormData(form);
  const typed = values.getAll("name").flatMap((text) => `${text}`.trim() || []);
  const member = (/** @type {string} */ text) => {
    const code = CODE.exec(text);
    return code ? { code: code[1] } : { name: text };
  };
  return [...values.getAll("code").map((code) => ({ code: `${code}` })), ...typed.map(member)];
}

/** @param {import("./memory.js").Regular} regular */
const regularChoice = ({ name, code }) =>
  h(
    "label",
    { class: "regular", "data-key": code },
    h("input", { type: "checkbox", name: "code", value: code }),
    h("bdi", {}, name),
  );

/** @param {number} index */
const nameBox = (index) =>
  h("input", {
    name: "name",
    "data-key": index,
    "aria-label": `Player ${index + 1}`,
    placeholder: index === 0 ? "Nickname" : "A friend's nickname",
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
    dir: "auto",
  });

/** There is always an empty box below the last name. */
function boxCount() {
  const boxes = [...document.querySelectorAll("input")].filter(({ name }) => name === "name");
  const lastFilled = boxes.map(({ value }) => value !== "").lastIndexOf(true);
  return Math.min(MOST_MEMBERS, lastFilled + 2);
}

/**
 * @param {{minutes: number, wait_minutes: number | null}} queue
 * @param {{onsubmit: (event: SubmitEvent) => void, oninput: () => void}} handlers
 */
export function signUpForm({ minutes, wait_minutes }, handlers) {
  const known = regulars();
  return h(
    "form",
    handlers,
    h("h1", {}, "Join the queue"),
    h("p", {}, `You play for ${minutes} minutes. ${waitText(wait_minutes)}.`),
    known.length > 0 && h("fieldset", {}, h("legend", {}, "Back again?"), known.map(regularChoice)),
    h(
      "fieldset",
      { "data-key": "names" },
      h("legend", {}, known.length > 0 ? "Anyone new?" : "Who is playing?"),
      Array.from({ length: boxCount() }, (_, index) => nameBox(index)),
      h(
        "small",
        {},
        "A nickname is enough, and shows on the big screen. Been here before? Type your code instead.",
      ),
    ),
    h("button", { class: "primary" }, "Join"),
  );
}
