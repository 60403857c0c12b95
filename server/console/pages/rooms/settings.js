// A room's settings. All that differs between games comes from the game's card.
import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { capital } from "../../../../common/web/format.js";
import { button, toast } from "../../lib/controls.js";
import { chips, confirmFirst, field, input, numberFrom, openForm, stepper } from "../../lib/forms.js";
import { live, redraw } from "../../lib/live.js";
import { bayChoices, gameNamed } from "../../lib/venue.js";

/**
 * @typedef {import("../../types.js").Room} Room
 * @typedef {import("../../types.js").Game} Game
 */

/**
 * @param {import("../../types.js").GameOption} option
 * @param {Room} [room]
 */
function optionField({ name, label, least, most, usual, stride, choices }, room) {
  const [value, max] = [room?.options[name] ?? usual, room?.most[name] ?? most];
  if (!choices) return stepper(label, `options.${name}`, { value, min: least, max, stride });
  const each = choices.map((text, index) => ({ value: index, label: text, disabled: index > max }));
  return chips(label, `options.${name}`, each, value);
}

/**
 * @param {Game} game
 * @param {Room} [room] if it plays that game already
 */
function gameFields(game, room) {
  const skills = live.venue.skills.map((skill) => ({ value: skill, label: capital(skill) }));
  const goal = { value: room?.goal ?? game.usual_goal, min: 1, max: game.most_goal };
  return h(
    "div",
    { class: "settings-grid", "data-key": game.name },
    game.goal_plural && stepper(capital(game.goal_plural), "goal", goal),
    game.options.map((option) => optionField(option, room)),
    stepper("Computer players", "rivals", { value: room?.rivals ?? 0, min: 0, max: game.seats - 1 }),
    chips("Their skill", "skill", skills, room?.skill ?? skills[0].value),
  );
}

/**
 * @param {Record<string, unknown>} wanted
 * @param {object} before
 */
function differences(wanted, before) {
  const known = new Map(Object.entries(before));
  return Object.fromEntries(Object.entries(wanted).filter(([key, value]) => value !== known.get(key)));
}

/**
 * Only what staff changed is sent, so that saving one field does not undo another tablet's change to another.
 * @param {import("../../lib/forms.js").Values} values
 * @param {Room} [room] as it was when they tapped Set up
 */
function requestFrom(values, room) {
  const { name, game, bay, goal, rivals, skill } = values;
  const options = gameNamed(game)
    .options.filter((option) => `options.${option.name}` in values)
    .map((option) => [option.name, numberFrom(values[`options.${option.name}`])]);
  const settings = { goal: goal && numberFrom(goal), rivals: numberFrom(rivals), skill };
  const shown = room?.game === game ? room : undefined;
  return {
    ...differences({ name, game, bay }, room ?? {}),
    ...differences(settings, shown ?? {}),
    options: differences(Object.fromEntries(options), shown?.options ?? {}),
  };
}

/** @param {Room} room */
function confirmClosing({ name, game }) {
  const consequence = `Anyone in it goes to staging, and its ${gameNamed(game).world_name} is lost unless it was saved. Results are kept.`;
  return confirmFirst(`Close ${name}?`, consequence, "Close room", () =>
    api("DELETE", path`/api/rooms/${name}`),
  );
}

/** @param {Room} [room] without one, it makes a new room */
export function openRoomSettings(room) {
  let game = gameNamed(room?.game ?? "");
  const choose = (/** @type {string} */ name) => {
    game = gameNamed(name);
    redraw();
  };
  let bay = room?.bay;
  const chooseBay = (/** @type {string} */ name) => {
    bay = name;
    redraw();
  };
  const games = live.venue.games.map(({ name, title }) => ({ value: name, label: title }));
  return openForm({
    title: room ? room.name : "New room",
    action: room ? "Save" : "Open room",
    className: "wide",
    fields: () => [
      field("Name", input("name", { value: room?.name, autofocus: !room })),
      chips("Game", "game", games, game.name, choose),
      room?.has_world &&
        room.game !== game.name &&
        h(
          "p",
          { class: "caution" },
          `Its ${gameNamed(room.game).world_name} will be lost, unless it was saved under Scenes.`,
        ),
      !game.is_virtual &&
        bayChoices().length > (room?.bay ? 1 : 0) &&
        chips("Bay", "bay", bayChoices(), room ? room.bay : bayChoices()[0].value, chooseBay),
      room?.has_world &&
        room.game === game.name &&
        bay !== room.bay &&
        h(
          "p",
          { class: "caution" },
          `Its ${game.world_name} stays only if it fits there, or was saved under Scenes.`,
        ),
      gameFields(game, room?.game === game.name ? room : undefined),
    ],
    moreButtons: (close) =>
      room &&
      !room.is_standing &&
      button("Close room", () => confirmClosing(room).then((isDone) => isDone && close()), { kind: "quiet" }),
    async submit(values) {
      const address = room ? path`/api/rooms/${room.name}` : "/api/rooms";
      const { name } = await api(room ? "PATCH" : "POST", address, requestFrom(values, room));
      toast(room ? `${name} is saved.` : `${name} is open.`);
    },
  });
}
