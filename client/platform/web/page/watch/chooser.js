// The list of rooms and replays.
import { pollJson } from "../../../../../common/web/api.js";
import { byId, h, rebuildOnChange, setText } from "../../../../../common/web/dom.js";
import { activityText, namesText } from "./activity.js";
import { addressOf, currentChoice, goTo } from "./address.js";
import { closeOnTapOutside } from "./dialogs.js";
import { isLive } from "./director.js";

/** @typedef {{id: number, game: string, room: string, ended_at: number, players: {name: string, place: number}[]}} Result */

const REPLAYS_AT_ONCE = 12;

/** @param {number} seconds since 1970 */
function whenText(seconds) {
  const date = new Date(seconds * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], {
    hour: "numeric",
    minute: "2-digit",
    ...(isToday ? {} : { day: "numeric", month: "short" }),
  });
}

export class Chooser {
  #spectator;
  #dialog = byId("chooser", HTMLDialogElement);
  /** @type {Result[]} */
  #results = [];

  /** @param {import("./spectator.js").Spectator} spectator */
  constructor(spectator) {
    this.#spectator = spectator;
    byId("choose").onclick = () => {
      this.#dialog.showModal();
      this.#results = [];
      void this.#listMoreReplays();
    };
    closeOnTapOutside(this.#dialog);
  }

  /**
   * @param {string} server
   * @param {import("./report.js").RoomSummary[]} rooms
   */
  show(server, rooms) {
    setText(byId("venue"), server || "Chicane");
    rebuildOnChange(byId("rooms"), { rooms, choice: currentChoice() }, () => [
      this.#link({}, "Follow the action", "Whichever room is liveliest"),
      ...rooms.map((room) => {
        const link = this.#link(
          { room: room.name },
          room.name,
          `${this.#spectator.card(room.game).title} · ${activityText(room, room.players.length)}`,
        );
        if (room.players.length > 0) link.append(h("small", { class: "players" }, namesText(room.players)));
        link.classList.toggle("live", isLive(room));
        return link;
      }),
    ]);
  }

  /**
   * @param {Partial<import("./address.js").Choice>} choice
   * @param {string} title
   * @param {string} detail
   */
  #link(choice, title, detail) {
    const link = h("a", {}, h("b", {}, title), h("small", {}, detail));
    link.href = addressOf(choice);
    if (addressOf(choice) === addressOf(currentChoice())) link.setAttribute("aria-current", "page");
    link.onclick = (event) => {
      event.preventDefault();
      goTo(choice);
      this.#dialog.close();
    };
    return link;
  }

  /** @param {Result} result */
  #replayLink({ id, game, room, ended_at, players }) {
    const names = [...players].sort((a, b) => a.place - b.place).map(({ name }) => name);
    return this.#link(
      { room, replay: id },
      namesText(names),
      `${whenText(ended_at)} · ${this.#spectator.card(game).title} · ${room}`,
    );
  }

  async #listMoreReplays() {
    const known = this.#results;
    const before = known.length > 0 ? `&before=${known[known.length - 1].id}` : "";
    /** @type {Result[] | undefined} */
    const more = (await pollJson(`/api/results?limit=${REPLAYS_AT_ONCE}${before}`))?.results;
    if (known !== this.#results) return; // another answer came first
    this.#results = [...known, ...(more ?? [])];
    const list = byId("replays");
    list.replaceChildren(...this.#results.map((result) => this.#replayLink(result)));
    if (!more || more.length === REPLAYS_AT_ONCE) {
      const button = h("button", {}, more ? "Earlier replays" : "The server did not answer. Try again");
      button.onclick = () => this.#listMoreReplays();
      list.append(button);
    } else if (this.#results.length === 0) {
      list.append(h("small", {}, "Each match appears here when it ends."));
    }
  }
}
