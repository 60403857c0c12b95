// Starts the app on the screen, and looks after what lies outside it: the address, other tabs, sound and upgrades.
import { byId } from "../../../../../common/web/dom.js";
import { sentence } from "../../../../../common/web/format.js";
import { Engine } from "../engine/engine.js";
import { Keeper, restartAfter } from "../engine/keeper.js";
import { Speaker } from "../engine/speaker.js";
import { Surface } from "../engine/surface.js";
import { findIdentity, forgetJoinKey, rememberRoom } from "./identity.js";
import { hideCurtain, showCurtain, showNote } from "./notices.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";
import { Tabs } from "./tabs.js";
import { Headset } from "./xr/headset.js";
import { findSupport, showAdvice } from "./xr/support.js";

/** @import { Description } from "./description.js" */

// From close_code in proto/net/link.h.
const CLOSE_WRONG_KEY = 6;
const CLOSE_REPLACED = 10;
const CLOSE_WRONG_SERVER = 11;

const NO_WEBGL =
  "This browser has no WebGL 2, which the game needs. Turn on graphics acceleration in its settings, or use a recent Chrome, Firefox or Safari.";
const NO_STORAGE =
  "This browser is blocking storage, so it will be a stranger again after a reload. Allow cookies and site data for this address, or leave private browsing.";
const WRONG_KEY =
  "The join key in this address is wrong, or has been changed. Ask the staff for a new link, or have them pair this browser.";
const WRONG_SERVER =
  "This browser was paired with another server at this address. If the server is new, ask the staff for a pairing link.";
const PLAIN_HTTP = `This address is plain HTTP, where a browser allows no headset. For one, open https://${location.host}/play instead.`;

/**
 * Browsers allow sound only from a tap or a key, and a phone takes it away again when it is locked.
 * @param {Speaker} speaker
 * @param {() => boolean} isInUse
 */
function soundOnTouch(speaker, isInUse) {
  for (const type of ["pointerup", "keydown"]) addEventListener(type, () => speaker.turnOn(true));
  document.addEventListener("visibilitychange", () => speaker.hasStarted && speaker.turnOn(isInUse()));
}

function pairInstead() {
  forgetJoinKey();
  location.reload();
}

/** @param {[Engine, import("./xr/support.js").Support]} loaded */
function run([engine, support]) {
  const surface = new Surface(engine, byId("picture", HTMLCanvasElement));
  if (!surface.context) {
    return showCurtain(NO_WEBGL, { label: "Follow the standings", act: () => location.assign("/watch") });
  }
  const { identity, isKept } = findIdentity();
  const player = new Player(engine, identity);
  const screen = new Screen(player, surface);
  let headset = support.isReady ? new Headset(player, surface.context, playFlat) : undefined;
  const tabs = new Tabs(identity.token ?? identity.stationKey ?? "", standAside);
  const keeper = new Keeper();
  /** @type {string | undefined} */
  let room;

  function playHere() {
    hideCurtain();
    tabs.claim();
    room = undefined;
    (headset ?? screen).start();
  }

  function playFlat() {
    headset?.stop();
    headset = undefined;
    playHere();
  }

  function standAside() {
    player.stop();
    showCurtain("The game is open in another tab.", { label: "Play here", act: playHere });
  }

  /** @param {Description} description */
  function follow(description) {
    const { link } = description;
    if (link?.is_open && description.room !== room) rememberRoom(identity, (room = description.room) ?? "");
    if (link?.has_failed && link.close_code === CLOSE_REPLACED) standAside();
    if (link?.has_failed && link.close_code === CLOSE_WRONG_KEY && identity.joinKey) {
      showCurtain(WRONG_KEY, { label: "Pair this browser", act: pairInstead });
    }
    if (link?.close_code === CLOSE_WRONG_SERVER) showNote(WRONG_SERVER);
    if (surface.problem)
      showCurtain(sentence(surface.problem), { label: "Reload", act: () => location.reload() });
    headset?.follow(description);
    document.body.classList.toggle("in-room", Boolean(description.room));
    void keeper.check(`${link?.connections} ${link?.close_code}`);
    dispatchEvent(new CustomEvent("chicane-report", { detail: description }));
  }

  player.onDescription = follow;
  soundOnTouch(new Speaker(engine), () => !document.hidden || Boolean(headset?.isWorn));
  showAdvice(support);
  if (!isKept) showNote(NO_STORAGE);
  if (!isSecureContext) showNote(PLAIN_HTTP);
  playHere();
}

// A new link in the same tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

if (window.WebAssembly) {
  Promise.all([Engine.load(), findSupport()]).then(run, (cause) => showCurtain(restartAfter(cause)));
} else {
  showCurtain(
    "This browser is too old for the game: it has no WebAssembly. Use a recent Chrome, Firefox or Safari.",
  );
}
