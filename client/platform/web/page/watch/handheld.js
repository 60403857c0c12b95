// The page for someone with a screen to touch: they choose the room, the player and the camera.
import { byId, h, rebuildOnChange, setText } from "../../../../../common/web/dom.js";
import { activityText, endingText, goalText } from "./activity.js";
import {
  addressOf,
  amendAddress,
  currentChoice,
  currentlyFollowed,
  followRenaming,
  goTo,
} from "./address.js";
import { Chooser } from "./chooser.js";
import { CupSheet } from "./cup_sheet.js";
import { hasMatchOn, RoomDirector, seatOf } from "./director.js";
import { Standings } from "./standings.js";
import { Transport } from "./transport.js";
import { ViewButtons } from "./view_buttons.js";

/** @import { Card, Match, Player, Report, Room, RoomSummary } from "./report.js" */

/** @param {Room["seats"][number]} seat */
function seatRow({ name, color, isReady }) {
  const badge = h("span", { class: "badge" });
  badge.style.background = color;
  return h(
    "div",
    {},
    badge,
    h("span", { class: "name" }, name),
    h("small", { class: isReady && "finished" }, isReady ? "Ready" : ""),
  );
}

/** @param {Match | undefined} match */
function showFigures(match) {
  const figures = match?.figures ?? [];
  const name = match?.players.find(({ seat }) => seat === match.followed)?.name ?? "";
  byId("figures").hidden = figures.length === 0;
  rebuildOnChange(byId("figures"), { name, figures }, () => [
    h("span", { class: "name" }, name),
    ...figures.map(({ label, text }) => h("p", {}, h("small", {}, label), h("b", {}, text))),
  ]);
}

export class Handheld {
  framing = { covered: 0, isBare: false, hasTable: true };
  #spectator;
  #director = new RoomDirector();
  #chooser;
  #cups = new CupSheet();
  #transport;
  #standings = new Standings((player) => this.#follow(player));
  #buttons;
  #shown = { room: "", replay: 0 };
  #seat = -1;
  /** The number of the match that it saw under way here, until that has a result; or 0. */
  #seenMatch = 0;

  /** @param {import("./spectator.js").Spectator} spectator */
  constructor(spectator) {
    this.#spectator = spectator;
    this.#chooser = new Chooser(spectator);
    this.#transport = new Transport(spectator);
    this.#buttons = new ViewButtons(spectator);
  }

  /**
   * Someone who has picked a player is not taken off to another room.
   * @param {Player} player
   */
  #follow({ name, seat }) {
    history.replaceState(null, "", addressOf(this.#shown));
    amendAddress({ follow: name, seat: String(seat + 1) });
  }

  /** @param {Match | undefined} match */
  #keepFollowing(match) {
    const seat = seatOf(currentlyFollowed(), match?.players ?? []);
    if (seat !== this.#seat) this.#spectator.follow((this.#seat = seat));
  }

  /**
   * @param {import("./address.js").Choice} choice
   * @param {Report} report
   */
  #turnTo(choice, report) {
    const isRenaming = choice.room === report.room?.name && choice.replay === this.#shown.replay;
    this.#shown = choice;
    if (isRenaming) return;
    this.#spectator.choose(choice.room, choice.replay);
    this.#transport.reset();
    [this.#seat, this.#seenMatch] = [-1, 0];
  }

  /**
   * @param {Report} report
   * @param {RoomSummary[]} rooms
   * @param {number} now
   */
  update(report, rooms, now) {
    followRenaming(this.#shown.room, report);
    const choice = currentChoice();
    if (!choice.room && !choice.replay) choice.room = this.#director.choose(rooms, now, false);
    if (addressOf(choice) !== addressOf(this.#shown)) {
      this.#turnTo(choice, report);
      return;
    }
    const card = this.#spectator.card(report.match?.game ?? report.room?.game ?? "");
    this.#keepFollowing(report.match);
    this.#showHeading(report, card);
    this.#showEnding(report, card);
    showFigures(report.match);
    this.#chooser.show(report.server, rooms);
    this.#cups.update(now);
    this.#standings.show(report.match, card);
    this.#showLobby(report, card.matchName);
    this.#showOnward(report);
    this.#transport.show(report.replay);
    this.#buttons.show(report);
  }

  /**
   * What to say over the picture, if anything.
   * @param {Report} report
   */
  notice(report) {
    if (this.#shown.replay) return report.replay ? "" : "Fetching the replay…";
    if (report.room && !report.hasWorld)
      return `There is no ${this.#spectator.card(report.room.game).worldName} here yet.`;
    return "";
  }

  /**
   * @param {Report} report
   * @param {Card} card
   */
  #showEnding({ room }, card) {
    if (room && room.phase !== "lobby") this.#seenMatch = hasMatchOn(room) ? room.matchNumber : 0;
    setText(byId("ending"), room && !this.#shown.replay ? endingText(room, this.#seenMatch, card) : "");
  }

  /**
   * @param {Report} report
   * @param {Card} card
   */
  #showHeading({ server, room }, card) {
    const title = this.#shown.room || server || "Chicane";
    const activity = room
      ? [goalText(room, card), activityText(room, room.seats.length)]
      : ["Choose what to watch"];
    setText(byId("title"), title);
    setText(
      byId("subtitle"),
      [card.title, ...(this.#shown.replay ? ["Replay"] : activity)].filter(Boolean).join(" · "),
    );
    setText(
      /** @type {Element} */ (document.querySelector("title")),
      [...new Set([title, server || title])].join(" · "),
    );
  }

  /**
   * @param {Report} report
   * @param {string} matchName
   */
  #showLobby({ room, match }, matchName) {
    byId("lobby").hidden = Boolean(match || this.#shown.replay);
    const heading = !room
      ? "Nothing to watch yet."
      : room.seats.length > 0
        ? `Getting ready for the next ${matchName}`
        : `The next ${matchName} will appear here as it starts.`;
    rebuildOnChange(byId("lobby"), { heading, seats: room?.seats ?? [] }, ({ seats }) => [
      h("p", {}, heading),
      ...seats.map(seatRow),
    ]);
  }

  /** @param {Report} report */
  #showOnward({ room }) {
    const replay = this.#shown.replay ? 0 : (room?.savedId ?? 0);
    const button = byId("onward");
    button.hidden = !replay && !this.#shown.replay;
    setText(button, replay ? "Watch the replay" : "Back to live");
    button.onclick = () => goTo({ room: room?.name, replay });
  }
}
