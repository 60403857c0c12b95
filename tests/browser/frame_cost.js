// For tests/bench/play_bench.py: the CPU time that /play takes for a frame of a race, with GL's drawing left out.
//
//     node frame_cost.js ADDRESS SECONDS
//
// It prints an empty line when it starts to count, and JSON when it stops.
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { FLAGS, findProgram } from "./browser.js";
import { seenWhen } from "./player.js";
import { SOFTWARE_WEBGL } from "./spectator.js";

/** Runs in the page. Once `skipGl` is called, GL's calls return at once; Emscripten's side of them still runs. */
function instrument() {
  const gl = /** @type {any} */ (WebGL2RenderingContext.prototype);
  /** @param {RegExp} pattern */
  function skip(pattern) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(gl))) {
      if (typeof value === "function" && pattern.test(name)) gl[name] = () => undefined;
    }
  }
  skip(/^(draw(Arrays|Elements)|clear$|blit)/);
  Reflect.set(window, "skipGl", () => skip(/^(?!create|get|check|constructor)/));
  let frames = 0;
  // On a timer, since a compositor in software could not keep up.
  window.requestAnimationFrame = (turn) => {
    Reflect.set(window, "frameCount", ++frames);
    return window.setTimeout(turn, 16);
  };
  addEventListener("chicane-report", (event) => Reflect.set(window, "report", Reflect.get(event, "detail")));
}

const [address, seconds] = process.argv.slice(2);
// Playwright always inspects the network, and Chromium would then copy each message to it from inside `send`.
const browser = await puppeteer.launch({
  executablePath: findProgram("chromium", "CHROMIUM"),
  args: [...FLAGS, ...SOFTWARE_WEBGL, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  pipe: true,
  networkEnabled: false,
  defaultViewport: { width: 1280, height: 720 },
});
try {
  const page = await browser.newPage();
  await page.evaluateOnNewDocument(instrument);
  await page.goto(address);
  await seenWhen(/** @type {any} */ (page), (seen) => seen.is_entrant && seen.phase === "playing");
  await page.evaluate(() => {
    Reflect.get(window, "skipGl")();
    const rightTrigger = Array.from({ length: 8 }, (_, i) => ({ pressed: i === 7, value: Number(i === 7) }));
    Reflect.set(navigator, "getGamepads", () => [{ axes: [], buttons: rightTrigger }]); // a key would start the sound
  });
  const session = await page.createCDPSession();
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  /** @returns {Promise<Record<string, number>>} */
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const frames = await page.evaluate(() => Reflect.get(window, "frameCount"));
    return { ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])), frames };
  };
  await sleep(5000); // for the browser to optimise the module
  const before = await read();
  console.log();
  await sleep(1000 * Number(seconds));
  const after = await read();
  const frames = after.frames - before.frames;
  /** @param {string} metric */
  const eachFrame = (metric) => (1000 * (after[metric] - before[metric])) / frames;
  console.log(
    JSON.stringify({ frames, frame_ms: eachFrame("ScriptDuration"), thread_ms: eachFrame("ThreadTime") }),
  );
} finally {
  await browser.close();
}
