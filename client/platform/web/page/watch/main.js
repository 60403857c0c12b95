// Starts the engine, and turns once a frame: the socket, the picture, and less often the page around it.
import { byId, setText } from "../../../../../common/web/dom.js";
import { sentence } from "../../../../../common/web/format.js";
import { clock, Engine } from "../engine/engine.js";
import { Keeper, restartAfter } from "../engine/keeper.js";
import { Line } from "../engine/line.js";
import { chosenMusic, hasSwitch } from "./address.js";
import { Handheld } from "./handheld.js";
import { Picture } from "./picture.js";
import { Spectator } from "./spectator.js";
import { Tv } from "./tv.js";

const REPORT_SECONDS = 0.1;

/** @param {string} text */
const announce = (text) => setText(byId("notice"), text);

/** @param {import("./report.js").Report} report */
function connectionNotice({ isConnected, connections, closedFor }) {
  if (isConnected) return "";
  return `${sentence(closedFor)} ${connections > 0 ? "Reconnecting…" : "Connecting…"}`.trim();
}

/** @param {Engine} engine */
function run(engine) {
  const spectator = new Spectator(engine);
  spectator.setMusic(chosenMusic());
  const line = new Line(engine, "/watch/socket", talk);
  // A phone in a pocket should cost neither its battery nor one of the server's places.
  document.addEventListener("visibilitychange", () => document.hidden && line.drop());
  const picture = new Picture(spectator, byId("picture", HTMLCanvasElement));
  const mode = hasSwitch("tv") ? new Tv(spectator) : new Handheld(spectator);
  const keeper = new Keeper();
  /** @type {import("./report.js").RoomSummary[]} */
  let rooms = [];
  let reportedAt = -Infinity;

  function talk() {
    spectator.talk();
    line.send();
  }

  /** @param {number} now */
  function updatePage(now) {
    const report = spectator.report();
    rooms = report.rooms ?? rooms;
    mode.update(report, rooms, now);
    announce(
      connectionNotice(report) ||
        sentence(report.refusal) ||
        sentence(picture.problem) ||
        mode.notice(report),
    );
    void keeper.check(`${report.connections} ${report.closedFor}`);
    dispatchEvent(new CustomEvent("chicane-report", { detail: report }));
  }

  function turn() {
    const now = clock();
    try {
      talk();
      if (mode instanceof Tv) mode.animate(now);
      picture.draw(mode.framing);
      if (now - reportedAt >= REPORT_SECONDS) updatePage((reportedAt = now));
      requestAnimationFrame(turn);
    } catch (error) {
      line.drop();
      announce(restartAfter(error));
      throw error;
    }
  }
  turn();
}

if (window.WebAssembly) {
  Engine.load().then(run, (cause) => announce(restartAfter(cause)));
} else {
  announce("This browser is too old to show the game: it has no WebAssembly.");
}
