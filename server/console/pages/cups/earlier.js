import { h } from "../../../../common/web/dom.js";
import { counted, moment } from "../../../../common/web/format.js";
import { button, typed } from "../../lib/controls.js";
import { redraw } from "../../lib/live.js";
import { Fetched } from "./fetched.js";

/**
 * @import { CupHeading, Named } from "../../../../common/web/cup_types.js"
 * @typedef {CupHeading & {guests: number, leader: Named | null}} Summary
 */

/** @param {Summary} cup */
function row({ id, name, started_at, guests, leader }) {
  return h(
    "a",
    { class: "tile cup-link", href: `#cups/${id}`, "data-key": id },
    h("b", {}, typed(name)),
    h("small", {}, moment(started_at)),
    h("small", {}, leader ? [typed(leader.name), ` won, of ${counted(guests, "guest")}`] : "Nobody played"),
  );
}

/**
 * Gives a function that draws the finished cups, a page at a time.
 * @param {number} [league]
 */
export function earlierCups(league) {
  /** @type {Fetched<{cups: Summary[], has_more: boolean}>} */
  const list = new Fetched();
  /** @type {number[]} The id before which each page after the first begins. */
  const starts = [];
  const turn = (/** @type {() => unknown} */ change) => () => {
    change();
    redraw();
  };
  return (/** @type {string} */ title) => {
    const search = [league && `league=${league}`, starts.length > 0 && `before=${starts.at(-1)}`];
    void list.ask(`/api/cups?${search.filter(Boolean).join("&")}`);
    const { cups = [], has_more = false } = list.answer ?? {};
    const finished = cups.filter(({ state }) => state === "finished");
    const older = () => starts.push(cups[cups.length - 1].id);
    return (
      (finished.length > 0 || starts.length > 0 || has_more) && [
        h("h2", { "data-key": "earlier" }, title),
        h("div", { class: "tiles wide", "data-key": "earlier-list" }, finished.map(row)),
        h(
          "div",
          { class: "actions", "data-key": "earlier-pages" },
          starts.length > 0 &&
            button(
              "Newer",
              turn(() => starts.pop()),
            ),
          has_more && button("Older", turn(older)),
        ),
      ]
    );
  };
}
