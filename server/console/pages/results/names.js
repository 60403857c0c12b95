// Keeping a name off the screens, or forgetting a player for good.
import { api } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { counted } from "../../../../common/web/format.js";
import { button, linkButton, toast, typed } from "../../lib/controls.js";
import { field, input, openDialog, openForm } from "../../lib/forms.js";

const HIDING = "It leaves the leaderboards, and every screen shows Guest instead. You can undo this.";
const ERASING =
  "The name is wiped from every headset, result and replay, for everyone who has played under it. This cannot be undone.";

/** @param {string} name */
async function hide(name) {
  await api("POST", "/api/names/hide", { name });
  toast("The name is hidden.");
}

function openHiding() {
  return openForm({
    title: "Hide a name",
    action: "Hide",
    fields: () => field("Name", input("name", { autofocus: true }), HIDING),
    submit: ({ name }) => hide(name),
  });
}

function openErasing(known = "") {
  return openForm({
    title: "Erase a player?",
    action: "Erase for good",
    isFinal: true,
    fields: () => field("Name", input("name", { value: known, autofocus: !known }), ERASING),
    async submit({ name }) {
      const { matches } = await api("POST", "/api/names/erase", { name });
      toast(matches ? `Erased from ${counted(matches, "result")}.` : "The name is erased.");
    },
  });
}

/** @param {import("../../types.js").Board["rows"][number]} row */
export function openPlayer({ name, match, has_replay }) {
  return openDialog(name, (close) => [
    has_replay &&
      linkButton("Watch the replay", "play", { href: `/watch?replay=${match}`, target: "_blank" }),
    h(
      "div",
      { class: "choice" },
      button("Hide this name", () => hide(name).then(close)),
      h("small", {}, HIDING),
    ),
    h(
      "div",
      { class: "choice" },
      button("Erase this player", () => openErasing(name).then((isDone) => isDone && close())),
      h("small", {}, ERASING),
    ),
  ]);
}

/** @param {string[]} hidden */
export function namesCard(hidden) {
  const row = (/** @type {string} */ name) =>
    h(
      "li",
      { "data-key": name },
      h("span", { class: "name" }, typed(name)),
      button("Show again", () => api("POST", "/api/names/show", { name })),
    );
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Hidden names"),
    hidden.length > 0
      ? h("ul", { class: "ranking" }, hidden.map(row))
      : h("p", { class: "muted" }, "None. Tap a name on a leaderboard to hide it."),
    h(
      "div",
      { class: "actions" },
      button("Hide a name", openHiding),
      button("Erase a player", () => openErasing()),
    ),
  );
}
