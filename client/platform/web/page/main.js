// Starts the engine, and turns once a frame: the socket, the picture, and less often the page around it.
import { poll } from "../../../../common/web/api.js";
import { byId, setText } from "../../../../common/web/dom.js";
import { sentence } from "../../../../common/web/format.js";
import { hasSwitch } from "./address.js";
import { clock, Engine } from "./engine.js";
import { Handheld } from "./handheld.js";
import { Line } from "./line.js";
import { Picture } from "./picture.js";
import { Tv } from "./tv.js";

const REPORT_SECONDS = 0.1;
const RESTART_MS = 10_000;

/** Changes when the server is upgraded. */
async function fetchEdition() {
  return (await poll("HEAD", "/watch/compiled.wasm"))?.headers.get("etag");
}

/** @param {string} text */
const announce = (text) => setText(byId("notice"), text);

/** @param {import("./report.js").Report} report */
function connectionNotice({ isConnected, connections, closedFor }) {
  if (isConnected) return "";
  return `${sentence(closedFor)} ${connections > 0 ? "Reconnecting…" : "Connecting…"}`.trim();
}

/** A TV stays open for weeks, through upgrades and whatever else goes wrong. */
class Keeper {
  #edition = fetchEdition();
  #checkedFor = "";

  /** @param {import("./report.js").Report} report */
  async check({ connections, closedFor }) {
    const occasion = `${connections} ${closedFor}`;
    if (occasion === this.#checkedFor) return;
    this.#checkedFor = occasion;
    // Only pages that came over HTTPS have this, and it lapses whenever the page is hidden.
    navigator.wakeLock?.request("screen").catch(() => undefined);
    const [first, latest] = await Promise.all([this.#edition, fetchEdition()]);
    if (first && latest && first !== latest) location.reload();
    this.#edition = Promise.resolve(first ?? latest);
  }
}

/**
 * It waits for the server, because a browser's own error page would never try again.
 * @param {unknown} cause
 */
function restartAfter(cause) {
  announce(`The page has stopped (${cause}). It will start again shortly.`);
  setInterval(async () => (await fetchEdition()) && location.reload(), RESTART_MS);
}

/** @param {Engine} engine */
function run(engine) {
  const line = new Line(engine);
  const picture = new Picture(engine, byId("picture", HTMLCanvasElement), !hasSwitch("sharp"));
  const mode = hasSwitch("tv") ? new Tv(engine) : new Handheld(engine);
  const keeper = new Keeper();
  /** @type {import("./report.js").RoomSummary[]} */
  let rooms = [];
  let reportedAt = -Infinity;

  /** @param {number} now */
  function updatePage(now) {
    const report = engine.report();
    rooms = report.rooms ?? rooms;
    mode.update(report, rooms, now);
    announce(
      connectionNotice(report) ||
        sentence(report.refusal) ||
        sentence(picture.problem) ||
        mode.notice(report),
    );
    void keeper.check(report);
    dispatchEvent(new CustomEvent("chicane-report", { detail: report }));
  }

  function turn() {
    const now = clock();
    try {
      line.talk();
      if (mode instanceof Tv) mode.animate(now);
      picture.draw(mode.framing);
      if (now - reportedAt >= REPORT_SECONDS) updatePage((reportedAt = now));
      requestAnimationFrame(turn);
    } catch (error) {
      line.hangUp();
      restartAfter(error);
      throw error;
    }
  }
  turn();
}

if (window.WebAssembly) {
  Engine.load().then(run, restartAfter);
} else {
  announce("This browser is too old to show the game: it has no WebAssembly.");
}
