// Headsets that lack something or refuse it, and each kind of layer.
/* global quest */
import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage, screenshot } from "../browser.js";
import { SOFTWARE_WEBGL } from "../spectator.js";
import { Venue } from "../venue.js";
import { openBay, openRoom, ORIGINS, uploadedScene } from "./visit.js";
import { EYES, Wearer } from "./wearer.js";

const QUEST =
  "Mozilla/5.0 (X11; Linux x86_64; Quest 3) AppleWebKit/537.36 OculusBrowser/33.0 Chrome/126.0 VR Safari/537.36";

test("a refused permission is explained, and the guest plays without the room, anchors or hands", async (t) => {
  const venue = await Venue.open(t);
  const wearer = await Wearer.arrive(t, venue, {
    origin: ORIGINS[0],
    lacks: ["hand-tracking"],
    room: "office_small",
  });
  await wearer.pair("Ada");
  await screenshot(wearer.page, "webxr-door");
  await wearer.act(() =>
    quest.wrap(navigator.xr, "requestSession", (real, mode, { optionalFeatures }) =>
      optionalFeatures.includes("plane-detection")
        ? Promise.reject(new DOMException("no", "NotAllowedError"))
        : real(),
    ),
  );
  await wearer.click("Enter the game");
  await wearer.page.getByText("Enter again, and choose Allow").waitFor();
  await screenshot(wearer.page, "webxr-refused");
  await wearer.enter("Enter without the room's scan");
  for (const words of ["allow spatial data", "cannot save its alignment", "Use the controllers"]) {
    assert.ok(wearer.seen.notices.join().includes(words), words);
  }
  await wearer.waitForMessage("Use the controllers");
  await wearer.align();
  await uploadedScene(venue, ({ floors }) => floors.length === 1);
  const room = await openRoom(wearer, "Race");

  await wearer.act((origin) => quest.recentre(origin), (wearer.origin = ORIGINS[1]));
  await wearer.waitForApp({ page: "align", is_aligned: false });

  await wearer.act(() => quest.device.activeSession.end());
  await wearer.click("Play on a flat screen");
  await wearer.waitForStation({ online: true, is_screen: true, room });
});

test("a session that would hide the real room is ended before it draws", async (t) => {
  const venue = await Venue.open(t);
  const config = { environmentBlendModes: { "immersive-ar": "opaque" } };
  const wearer = await Wearer.arrive(t, venue, { origin: ORIGINS[0], config });
  await wearer.click("Enter the game");
  await wearer.page.getByText("not safe to walk about").waitFor();
  assert.deepEqual(
    await wearer.page.evaluate(() => [Boolean(quest.device.activeSession), quest.seen.tracked]),
    [false, false],
  );

  await wearer.page.addInitScript(
    () => (navigator.xr.isSessionSupported = async (mode) => mode === "immersive-vr"),
  );
  await wearer.page.reload();
  await wearer.page.getByText("not safe to walk about").waitFor();
  assert.equal(await wearer.page.getByRole("button", { name: "Enter the game" }).count(), 0);
});

test("a browser with no WebXR, and plain HTTP from the LAN, each say what to do", async (t) => {
  const venue = await Venue.open(t);
  const options = { flags: SOFTWARE_WEBGL, viewport: { width: 480, height: 320 } };
  const page = await openPage(t, { ...options, userAgent: QUEST });
  await page.addInitScript(() => delete Navigator.prototype.xr);
  await page.goto(`${venue.url}/play`);
  await page.getByText("has WebXR turned off").waitFor();
  await page.goto(`http://venue.test:${venue.httpPort}/play`);
  await page.getByText(`open https://venue.test:${venue.httpPort}/play`).waitFor();

  const laptop = await openPage(t, options);
  await laptop.goto(`${venue.url}/play`);
  await laptop.getByText("Have a headset?").click();
  await laptop.getByText("in the browser of a Meta Quest 3").waitFor();
});

/**
 * The share of pixels that differ by more than a smoothed edge explains.
 * @param {Buffer} a
 * @param {Buffer} b
 */
const shareDiffering = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 8).length / a.length;

test("an opaque framebuffer, and multiview into a projection layer, show what the emulator's canvas does", async (t) => {
  const { wearer } = await openBay(t, { hasLayers: true, room: "" });
  await wearer.waitForText("Touch mark 1");
  const canvas = await wearer.look();
  const rows = Array.from({ length: 2 * EYES.height }, (_, i) =>
    canvas.subarray(2 * i * EYES.width, 2 * (i + 1) * EYES.width),
  );
  const [left, right] = [0, 1].map((eye) => Buffer.concat(rows.filter((_, i) => i % 2 === eye)));
  assert.ok(shareDiffering(left, right) > 0.02, "the eyes see the menu from two places");

  for (const [kind, mostDiffering] of [
    ["opaque", 0],
    ["broken", 0],
    ["array", 0.005],
  ]) {
    await wearer.act(() => quest.device.activeSession.end());
    await wearer.act((layerKind) => Object.assign(quest, { layerKind, multiviewAttachments: 0 }), kind);
    await wearer.enter();
    await wearer.page.evaluate(() => void quest.device.appCanvas.getContext("webgl2").getError()); // the broken layer's
    const share = shareDiffering(await wearer.look(), canvas);
    assert.ok(share <= mostDiffering, `${kind}: ${share}`);
    assert.equal(await wearer.page.evaluate(() => quest.multiviewAttachments > 2), kind === "array");
  }
});

test("a frame rate that cannot be held gives way to the next", async () => {
  const { FrameRate } = await import("../../../client/platform/web/page/play/xr/frame_rate.js");
  const session = {
    supportedFrameRates: [60, 72, 90, 120, 80],
    visibilityState: "visible",
    frameRate: 0,
    updateTargetFrameRate: async (rate) => void (session.frameRate = rate),
  };
  const governor = new FrameRate(session);
  let timeMs = 0;
  /** A frame that overruns is shown a whole period later. */
  const settle = (costMs) => {
    for (let i = 0; i < 2000; i++) {
      const periodMs = 1000 / session.frameRate;
      governor.countFrame((timeMs += periodMs * Math.ceil((i % 100 === 0 ? 200 : costMs) / periodMs)));
    }
    return session.frameRate;
  };
  assert.deepEqual([8, 10, 30].map(settle), [120, 90, 72]);
});
