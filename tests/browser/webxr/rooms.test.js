// Rooms read through WebXR, judged by what the server stores.
/* global quest, IWER */
import assert from "node:assert/strict";
import { test } from "node:test";

import { add } from "./poses.js";
import { importCapture, readCapture, storedScene, worstError } from "./rooms.js";
import { assertLinedUp, openBay, ORIGINS, uploadedScene } from "./visit.js";
import { MARKS } from "./wearer.js";

test("a headset with no room is asked for a capture, and each captured room matches its import", async (t) => {
  const { venue, wearer } = await openBay(t, { room: "" });
  await wearer.act((text) => {
    quest.captures = 0;
    IWER.XRSession.prototype.initiateRoomCapture = async () => {
      if (quest.captures++ > 0) throw new DOMException("once a session", "InvalidStateError");
      quest.device.sem.loadEnvironment(JSON.parse(text));
    };
  }, readCapture("office_small"));
  await wearer.wait((seen) => seen.scan === "missing");
  await wearer.align();
  await venue.api("POST", `/api/stations/${(await wearer.waitForStation({})).id}/setup`);
  await wearer.poke("Set up");

  for (const name of ["office_small", "meeting_room", "office_large", "music_room"]) {
    if (name !== "office_small") {
      await wearer.scanRoom(name);
      await wearer.wait((seen) => seen.scan === "pending");
      await wearer.poke("Send my scan");
    }
    const imported = importCapture(venue, name);
    const uploaded = await uploadedScene(
      venue,
      ({ mesh }) => mesh?.indices.length === imported.mesh.indices.length,
    );
    const error = worstError(uploaded, ORIGINS[0], imported);
    t.diagnostic(`${name} is within ${(1000 * error).toFixed(3)} mm of its import`);
    assert.ok(error < 0.02);
  }
  assert.equal(await wearer.page.evaluate(() => quest.captures), 1);
  await wearer.poke("Scan the room");
  await wearer.wait(({ notices }) => notices.join().includes("under Space Setup"));
});

test("an emulated pose touches no mark, lines nothing up and uploads nothing", async (t) => {
  const { venue, wearer } = await openBay(t, { room: "office_small" });
  // IWER calls every pose emulated. A headset says so only of those that are.
  await wearer.act(() =>
    quest.wrap(IWER.XRFrame.prototype, "getPose", function (real, space) {
      const spaces = {
        controller: [quest.device.controllers.right.inputSource.targetRaySpace],
        room: [...this.detectedPlanes, ...this.detectedMeshes].map(
          (part) => part.planeSpace ?? part.meshSpace,
        ),
        anchor: [...this.trackedAnchors].map((anchor) => anchor.anchorSpace),
      };
      return Object.defineProperty(real(), "emulatedPosition", {
        value: Boolean(spaces[quest.guessed]?.includes(space)),
      });
    }),
  );
  /** @param {string} what */
  const guess = (what) => wearer.act((guessed) => (quest.guessed = guessed), what);

  await wearer.waitForText("Touch mark 1");
  await guess("controller");
  await wearer.touch(add(MARKS[0], [0.3, 0, 0]));
  await wearer.waitForText("cannot see that controller");

  await guess("head");
  await wearer.touch(add(MARKS[0], [0.3, 0, 0]));
  assert.deepEqual([wearer.seen.tracked, wearer.seen.scan], [false, "pending"]);

  await guess("room");
  await wearer.align();
  await wearer.wait((seen) => seen.scan === "missing" && seen.anchor === "located");
  await uploadedScene(venue, () => true);
  assert.equal(storedScene(venue).walls?.length ?? 0, 0);
  await guess("");
  await uploadedScene(venue);

  await guess("anchor");
  await wearer.waitForApp({ page: "align", is_aligned: false });
  await guess("");
  await assertLinedUp(wearer);

  await wearer.poke("Line up again");
  await wearer.align();
  await wearer.wait((seen) => seen.anchor === "located");
  await wearer.page.waitForFunction(() => localStorage.getItem("chicane.anchor"), undefined, {
    polling: 100,
  });
  assert.equal(await wearer.page.evaluate(() => quest.device.activeSession.persistentAnchors.length), 1);
});
