// Whether a headset with no booking may play.
import { api } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { button, toast } from "../../lib/controls.js";
import { openForm } from "../../lib/forms.js";
import { live } from "../../lib/live.js";

const MODES = {
  free_play: {
    title: "Free play",
    meaning: "Any headset can play, booked or not.",
    warning: "Anyone who picks up a headset can play without paying. Bookings go on as they are.",
  },
  bookings_only: {
    title: "Bookings only",
    meaning: "A headset plays only while it is booked.",
    warning: "Headsets with no booking finish their match, and then go back to staging.",
  },
};

/** @param {keyof typeof MODES} mode */
function openSwitch(mode) {
  return openForm({
    title: `Switch to ${MODES[mode].title}?`,
    action: "Switch",
    fields: () => h("p", {}, MODES[mode].warning),
    submit: () => api("PATCH", "/api/desk", { mode }),
  });
}

/** Gives a function that draws the mode, and says so when that changes, as it does with the first booking. */
export function modeBar() {
  let shown = live.venue.mode;
  return () => {
    const { mode } = live.venue;
    const { title, meaning } = MODES[mode];
    // An open dialog would take the toast with it, and one is open whenever this tablet is the cause.
    if (mode !== shown && !document.querySelector("dialog[open]")) {
      toast(`The venue is now in ${title}. ${meaning}`);
      shown = mode;
    }
    const other = mode === "free_play" ? "bookings_only" : "free_play";
    return h(
      "p",
      { class: `mode ${mode}`, "data-key": "mode" },
      h("span", {}, h("b", {}, title), h("small", {}, meaning)),
      button("Change", () => openSwitch(other), { kind: "quiet" }),
    );
  };
}
