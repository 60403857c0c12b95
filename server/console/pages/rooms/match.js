// What staff can do to a room's match.
import { api, path } from "../../../../common/web/api.js";
import { button } from "../../lib/controls.js";
import { confirmFirst } from "../../lib/forms.js";
import { gameNamed, hasMatchOn } from "../../lib/venue.js";

/** @typedef {import("../../types.js").Room} Room */

/**
 * @param {Room} room
 * @param {"start" | "pause" | "resume" | "abort"} verb
 */
const order = (room, verb) => () => api("POST", path`/api/rooms/${room.name}/match/${verb}`);

/** @param {Room} room */
export function startButton(room) {
  const disabled = !room.has_world || room.is_busy || !room.seated.some(({ connected }) => connected);
  return button(`Start ${gameNamed(room.game).match_name}`, order(room, "start"), {
    kind: "primary",
    icon: "play",
    disabled,
  });
}

/** @param {Room} room */
export function matchButtons(room) {
  if (!hasMatchOn(room)) return [startButton(room)];
  const { match_name, actions } = gameNamed(room.game);
  const consequence = "It ends at once, with no result. The players keep their seats.";
  const abort = () =>
    confirmFirst(`Stop the ${match_name} in ${room.name}?`, consequence, "Stop it", order(room, "abort"));
  return [
    room.is_paused
      ? button("Resume", order(room, "resume"), { kind: "primary", icon: "play" })
      : button("Pause", order(room, "pause"), { icon: "pause" }),
    button("Stop", abort, { icon: "stop" }),
    ...actions.map(({ name, label }) =>
      button(label, () => api("POST", path`/api/rooms/${room.name}/actions/${name}`), {
        disabled: room.is_paused,
      }),
    ),
  ];
}
