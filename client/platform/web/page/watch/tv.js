// The page for a screen on a wall, which nobody touches.
import { byId, setText } from "../../../../../common/web/dom.js";
import { namesText } from "./activity.js";
import { addressOf, currentChoice, followRenaming } from "./address.js";
import {
  FinishDirector,
  hasMatchOn,
  isCeremony,
  RESULTS_SECONDS,
  RoomDirector,
  ShotDirector,
} from "./director.js";
import { showInvitation } from "./invitation.js";
import { Leaderboards } from "./leaderboards.js";
import { QueueSign } from "./queue_sign.js";
import { Scoreboard } from "./scoreboard.js";
import { Speaker } from "../engine/speaker.js";
import { VenueSign } from "./venue_sign.js";

/** @import { Report, RoomSummary } from "./report.js" */

const SWAY_RADIANS = 0.3;
const SWAY_SECONDS = 60;
const WAY_OUT_MS = 4000;

/** A phone always shows it. On a larger screen it appears at a touch or with the mouse, or takes a remote's focus. */
function offerWayOut() {
  const link = byId("leave-tv", HTMLAnchorElement);
  link.onclick = (event) => {
    event.stopPropagation();
    link.href = addressOf({ room: currentChoice().room });
  };
  let timer = 0;
  const reveal = () => {
    document.body.classList.add("attended");
    clearTimeout(timer);
    timer = window.setTimeout(() => document.body.classList.remove("attended"), WAY_OUT_MS);
  };
  addEventListener("pointermove", reveal);
  addEventListener("click", reveal);
}

export class Tv {
  #spectator;
  #rooms = new RoomDirector();
  #shots = new ShotDirector();
  #finish = new FinishDirector();
  #leaderboards = new Leaderboards();
  #scoreboard = new Scoreboard();
  #sign = new VenueSign();
  #queue = new QueueSign();
  #room = "";
  #seat = -1;
  #liveAt = -Infinity;
  #isBetween = true;
  #isReplaying = false;
  #invitedOn = -1;

  /** @param {import("./spectator.js").Spectator} spectator */
  constructor(spectator) {
    this.#spectator = spectator;
    document.body.classList.add("tv");
    byId("tv").hidden = false;
    offerWayOut();

    // Browsers allow neither without a click or a remote's key.
    const speaker = new Speaker(spectator.engine);
    const takeOver = () => {
      if (document.fullscreenElement || !document.fullscreenEnabled) speaker.turnOn(!speaker.isOn);
      else void document.documentElement.requestFullscreen();
    };
    addEventListener("click", takeOver);
    addEventListener("keydown", ({ key }) => key === "Enter" && takeOver());
  }

  get framing() {
    return {
      covered: innerWidth > innerHeight ? byId("interlude").getBoundingClientRect().right : 0,
      isBare: this.#isBetween,
      hasTable: false,
    };
  }

  /** @param {number} now */
  animate(now) {
    this.#spectator.resetOrbit(SWAY_RADIANS * Math.sin((2 * Math.PI * now) / SWAY_SECONDS));
  }

  /**
   * @param {Report} report
   * @param {RoomSummary[]} rooms
   * @param {number} now
   */
  update(report, rooms, now) {
    followRenaming(this.#room, report);
    const room = currentChoice().room || this.#rooms.choose(rooms, now, !report.hasWorld);
    if (room !== this.#room) {
      this.#room = room;
      this.#spectator.choose(room, 0);
      [this.#shots, this.#finish] = [new ShotDirector(), new FinishDirector()];
      [this.#seat, this.#isReplaying] = [-1, false];
      return;
    }
    this.#replayFinish(report, now);
    const { camera, seat } = this.#isReplaying
      ? { camera: "trackside", seat: report.room?.finishSeat ?? -1 }
      : this.#shots.choose(report.match, now);
    this.#spectator.useCamera(camera);
    if (seat !== this.#seat) this.#spectator.follow((this.#seat = seat));

    if (report.connections !== this.#invitedOn) {
      this.#invitedOn = report.connections;
      void showInvitation();
    }
    void this.#queue.update(report, now);
    this.#showInterlude(report, now);
    void this.#sign.update(report);
    this.#showCaption(report);
  }

  /**
   * @param {Report} report
   * @param {number} now
   */
  #replayFinish({ room, replay }, now) {
    const isTime = this.#finish.isOn(room, now);
    if (isTime && !this.#isReplaying) this.#spectator.replayFinish();
    if (!isTime && this.#isReplaying) {
      this.#spectator.choose(this.#room, 0);
      this.#seat = -1;
    }
    this.#isReplaying = isTime;
    byId("slow-motion").hidden = !(isTime && replay);
  }

  /** @param {Report} report */
  #showCaption({ room }) {
    const title = room && (this.#scoreboard.captionFor(room.name) || this.#spectator.card(room.game).title);
    const parts = room ? [room.name, title, room.isPaused && "Paused"] : [];
    setText(byId("caption"), parts.filter(Boolean).join(" · "));
  }

  notice() {
    return "";
  }

  /**
   * @param {Report} report
   * @param {number} now
   */
  #showInterlude({ room, isConnected }, now) {
    if (room && hasMatchOn(room) && isConnected) this.#liveAt = now;
    const hasCup = this.#scoreboard.update(now);
    const isIdle = room?.phase === "lobby" || now - this.#liveAt > RESULTS_SECONDS;
    this.#isBetween =
      !this.#isReplaying && (isIdle || (hasCup && isCeremony(this.#scoreboard.secondsSinceEnd, room)));
    document.body.classList.toggle("between", this.#isBetween);
    document.body.classList.toggle("cup", hasCup);
    this.#leaderboards.update(this.#isBetween && !hasCup, now);
    const names = room?.seats.map(({ name }) => name) ?? [];
    setText(byId("up-next"), names.length > 0 ? `Up next in ${room?.name}: ${namesText(names)}` : "");
  }
}
