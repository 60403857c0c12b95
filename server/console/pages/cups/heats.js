// A cup's heats: the one that is on, the one to come, and those that have been played.
import { api, path } from "../../../../common/web/api.js";
import { byHeadset } from "../../../../common/web/cup_views.js";
import { h } from "../../../../common/web/dom.js";
import { counted, sentence, timeText } from "../../../../common/web/format.js";
import { badge, button, typed } from "../../lib/controls.js";
import { confirmFirst, mistakeIn, openForm } from "../../lib/forms.js";
import { live, redraw } from "../../lib/live.js";
import { gameNamed } from "../../lib/venue.js";
import { heatName } from "./words.js";

/** @import { Cup, Heat, HeatPlayer } from "../../../../common/web/cup_types.js" */

const LONE_NOTE = "Played alone, so the place follows from the round's other heats.";

/**
 * @param {Cup} cup
 * @param {Heat} heat
 */
const addressOf = (cup, heat) => path`/api/cups/${cup.id}/heats/${heat.number ?? 0}`;

/**
 * `after` makes one step of two tablets' taps.
 * @param {Cup} cup
 */
export const seatNext = ({ id, last_heat }) => api("POST", path`/api/cups/${id}/next`, { after: last_heat });

/**
 * @param {Heat} heat
 * @param {HeatPlayer} player
 */
function readiness({ state }, { online, ready, station }) {
  if (!online) return badge("Offline", state === "drawn" ? "warn" : "bad");
  if (state !== "seated") return null;
  const headset = live.venue.stations.find(({ id }) => id === station);
  if (ready) return badge("Ready", "good");
  return headset?.worn && !headset.aligned ? badge("Not aligned", "warn") : badge("Not ready");
}

/**
 * @param {Cup} cup
 * @param {Heat} heat
 */
function lineup(cup, heat) {
  const line = (/** @type {HeatPlayer} */ player) =>
    h(
      "li",
      { "data-key": player.station },
      h("b", { class: "name" }, typed(player.name)),
      readiness(heat, player),
      h("span", { class: "wears" }, typed(player.station_name ?? "Removed")),
    );
  return [
    h("h3", {}, heat.title, cup.stops.length > 1 && h("small", {}, " · ", typed(heat.room))),
    h("ul", { class: "ranking" }, byHeadset(heat.players).map(line)),
  ];
}

/**
 * @param {Cup} cup
 * @param {Heat} heat
 */
function seatedButtons(cup, heat) {
  const order = (/** @type {string} */ verb) => () =>
    api("POST", path`/api/rooms/${heat.room}/match/${verb}`);
  if (heat.state === "seated") {
    const needsAll = cup.format === "bracket" && heat.players.some(({ online }) => !online);
    return [
      button("Start now", order("start"), { icon: "play", disabled: needsAll }),
      button("Put back", () => api("DELETE", addressOf(cup, heat)), { kind: "quiet" }),
    ];
  }
  const isPaused = live.venue.rooms.find(({ name }) => name === heat.room)?.is_paused;
  const consequence = "It has no result, and starts afresh once the same guests are ready again.";
  // The question may stay open until another match is on in that room.
  const stop = () => {
    const now = live.venue.cups
      .find(({ id }) => id === cup.id)
      ?.heats.find(({ number }) => number === heat.number);
    if (now?.state !== "playing") throw mistakeIn("", `that ${heatName(cup)} is no longer being played`);
    return order("abort")();
  };
  return [
    isPaused
      ? button("Resume", order("resume"), { icon: "play" })
      : button("Pause", order("pause"), { icon: "pause" }),
    button("Stop", () => confirmFirst(`Stop this ${heatName(cup)}?`, consequence, "Stop it", stop), {
      icon: "stop",
    }),
  ];
}

/** @param {Heat} heat */
function hindrance({ room: name, state, players }) {
  const room = live.venue.rooms.find((each) => each.name === name);
  if (!room || state !== "seated") return "";
  const { world_name } = gameNamed(room.game);
  if (!room.has_world) return sentence(room.refusal ?? `the ${world_name} is being built`);
  return players.every(({ online }) => online)
    ? "It starts once they are all ready."
    : "Wake the offline headset. If it is flat, take it out under Headsets, and its guest gets another.";
}

/**
 * @param {Cup} cup
 * @param {Heat} heat
 */
export function seatedCard(cup, heat) {
  return h(
    "article",
    { class: "card", "data-key": `heat-${heat.number}`, "aria-label": `On now in ${heat.room}` },
    h(
      "header",
      {},
      h("h2", {}, "On now"),
      heat.state === "playing" ? badge("Playing", "busy") : badge("Getting ready", "good"),
    ),
    lineup(cup, heat),
    h("div", { class: "actions" }, seatedButtons(cup, heat)),
    h("small", {}, hindrance(heat)),
  );
}

/** @param {Cup} cup */
export function nextCard(cup) {
  const { next, heats_left, minutes_left } = cup;
  return (
    heats_left > 0 &&
    (next.length > 0 || !cup.problem) &&
    h(
      "article",
      { class: "card", "data-key": "next", "aria-label": "Up next" },
      h(
        "header",
        {},
        h("h2", {}, "Up next"),
        h("small", {}, `${heats_left} more to seat, about ${counted(minutes_left, "minute")}`),
      ),
      next.flatMap((heat) => lineup(cup, heat)),
      next.length === 0 && h("p", { class: "muted" }, "It depends on the result."),
    )
  );
}

/**
 * @param {Cup} cup
 * @param {Heat} heat
 */
function openCorrection(cup, heat) {
  const order = heat.players.filter(({ guest }) => guest !== null);
  const raise = (/** @type {number} */ index) => () => {
    order.splice(index - 1, 2, order[index], order[index - 1]);
    redraw();
  };
  const line = (/** @type {HeatPlayer} */ { guest, name }, /** @type {number} */ index) =>
    h(
      "li",
      { "data-key": guest },
      h("span", { class: "place", "data-place": index + 1 }, index + 1),
      h("span", { class: "name" }, typed(name)),
      button(`Move ${name} up`, raise(index), { icon: "up", iconOnly: true, disabled: index === 0 }),
    );
  return openForm({
    title: `Correct ${heat.title}`,
    action: "Save this order",
    fields: () => [
      h(
        "p",
        {},
        "For a penalty, or guests who had each other's headsets. The leaderboards keep what was played.",
      ),
      h("ol", { class: "ranking" }, order.map(line)),
    ],
    submit: () => api("PATCH", addressOf(cup, heat), { order: order.map(({ guest }) => guest) }),
  });
}

/**
 * A maze's hunters all have one time, and all but one of a Knockout's drivers have none.
 * @param {Heat} heat
 * @param {HeatPlayer} player
 */
function resultText({ is_contested, room: name }, { finished, score, time }) {
  if (!is_contested) return finished ? timeText(time ?? null) : "Did not finish";
  const room = live.venue.rooms.find((each) => each.name === name);
  return `${room ? gameNamed(room.game).score_label : "Score"}: ${score}`;
}

/**
 * @param {Cup} cup
 * @param {Heat} heat
 */
export function playedCard(cup, heat) {
  const isTie = cup.format === "bracket";
  const line = (/** @type {HeatPlayer} */ player) =>
    h(
      "li",
      {},
      h("span", { class: "place", "data-place": player.place }, player.place),
      h("span", { class: "name" }, typed(player.name)),
      !isTie && h("small", {}, resultText(heat, player)),
      h("b", {}, isTie ? player.score : player.points ? `+${player.points}` : ""),
    );
  const again = () =>
    confirmFirst(
      `Run ${heat.title} again?`,
      `Its result leaves the cup, and its guests are up again for the next ${heatName(cup)}.`,
      "Run again",
      () => api("DELETE", addressOf(cup, heat)),
    );
  return h(
    "article",
    { class: "card played", "data-key": heat.number, "aria-label": heat.title },
    h("h3", {}, heat.title),
    h("ol", { class: "ranking" }, heat.players.map(line)),
    heat.players.length === 1 && h("small", {}, LONE_NOTE),
    h(
      "div",
      { class: "actions" },
      heat.players.length > 1 && button("Correct", () => openCorrection(cup, heat), { icon: "pencil" }),
      button("Run again", again),
    ),
  );
}
