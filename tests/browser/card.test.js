import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SCREENS, screenshot } from "./browser.js";
import { openCard, playSavedRace, saveFromCard } from "./card.js";
import { drawFrame, readQrCode, reportWhen } from "./spectator.js";
import { goTo, press } from "./staff.js";
import { ROOT, SAMPLE_ROOM, Venue, waitFor } from "./venue.js";

const NAMES = ["</script><b>Zoë", "山田", "Secret Sam"];
const NAVY = "#0a3d91";

/**
 * Three guests race one lap of a saved track, in the sample room.
 * @param {Venue} venue
 */
async function race(venue) {
  await venue.api("PATCH", "/api/brand", { name: "Pit Lane $& Co", color: NAVY });
  await venue.api("PUT", "/api/scenes/Hall/scan?create=true", JSON.parse(readFileSync(SAMPLE_ROOM, "utf8")));
  await venue.api("POST", "/api/rooms", { name: "Party", game: "race", bay: "Hall", goal: 1, locked: true });
  await venue.api("PUT", "/api/rooms/Party/layout", { seed: 1 });
  await venue.api("POST", "/api/guests", { name: NAMES[1] }); // a namesake, who does not play
  const players = [];
  for (const [index, code] of (await venue.startStations(NAMES.length)).entries()) {
    players.push({ station: (await venue.api("POST", "/api/stations", { code })).id, name: NAMES[index] });
  }
  await waitFor(async () => {
    const [room] = (await venue.api("GET", "/api/rooms")).rooms;
    return room.has_world && !room.is_busy;
  }, "a track");
  await venue.api("POST", "/api/tracks", { name: "Sofa Sprint", room: "Party" });
  const booking = await venue.api("POST", "/api/bookings", { players, minutes: 10, room: "Party" });
  const result = await waitFor(async () => (await venue.api("GET", "/api/results")).results[0], "a result");
  await venue.api("POST", `/api/bookings/${booking.id}/end`, { at_once: true });
  return /** @type {{name: string, guest: number, place: number, time: number}[]} */ (result.players);
}

/**
 * @param {string} program
 * @param {string[]} words
 */
const run = (program, ...words) => String(execFileSync(program, words)).trim();

/**
 * A saved race's text, and what is encoded in it.
 * @param {string} path
 */
function contentsOf(path) {
  const text = readFileSync(path, "utf8");
  const parts = JSON.parse(/id="race"[^>]*>([^<]*)</.exec(text)?.[1] ?? "").race.split("\n");
  return text + parts.map((/** @type {string} */ part) => Buffer.from(part, "base64")).join();
}

test("a guest takes a picture, a certificate and a race home", async (t) => {
  const venue = await Venue.open(t);
  const stored = await race(venue);
  const [zoe, yamada, sam] = NAMES.map((name) => stored.filter((player) => player.name.startsWith(name))[0]);
  const codeOf = async (/** @type {typeof zoe} */ { guest }) =>
    (await venue.api("GET", `/api/guests/${guest}`)).code;
  const card = await openCard(t, venue, zoe.guest);
  const shots = join(ROOT, "build/screenshots");

  await t.test("the picture has their name, place and track", async () => {
    await screenshot(card, "card-phone");
    const words = (await card.locator("#poster").getAttribute("alt")) ?? "";
    assert.ok(
      words.startsWith(`${NAMES[0]}, ${zoe.place}`) && words.includes("of 3, Sofa Sprint, Best lap"),
      words,
    );
    const colors = await card.locator(".scene canvas").evaluate((/** @type {HTMLCanvasElement} */ scene) => {
      const pixels = scene.getContext("2d")?.getImageData(0, 0, scene.width, scene.height).data.buffer;
      return new Set(new Uint32Array(pixels ?? [])).size;
    });
    assert.ok(colors > 1000, `the room has only ${colors} colours`);
    const picture = await saveFromCard(card, venue, "Save the picture");
    copyFileSync(picture, join(shots, "card-picture.png"));
    assert.deepEqual(
      [16, 20].map((at) => readFileSync(picture).readUInt32BE(at)),
      [1080, 1350],
    );
  });

  await t.test(
    "each certificate is one page of any paper, with a code that leads to its own card",
    async () => {
      const path = join(shots, "certificates.pdf");
      await card.pdf({ path, format: "Letter" });
      assert.match(run("pdfinfo", path), /^Pages: +1$/m);

      const desk = await card.context().newPage();
      const codes = [await codeOf(yamada), await codeOf(zoe)];
      const idle = await venue.api("POST", "/api/guests", { name: "Grandpa" });
      const gone = await venue.api("POST", "/api/guests", { name: "Erasmus" });
      await venue.api("DELETE", `/api/guests/${gone.id}`);
      await desk.goto(`${venue.url}/card?print#${[gone.code, ...codes, idle.code]}`);
      await desk.getByText("2 certificates. No result yet for Grandpa. 1 card no longer exists.").waitFor();
      await desk.pdf({ path, format: "A4" });
      assert.match(run("pdfinfo", path), /^Pages: +2$/m);
      assert.ok(run("pdftotext", "-f", "2", path, "-").includes(NAMES[0]));
      assert.match(run("pdftotext", "-l", "1", path, "-"), /For.*#2/s);
      run("pdftoppm", "-r", "150", "-png", path, join(shots, "certificate"));
      for (const [index, code] of codes.entries()) {
        const address = run(
          "zbarimg",
          "--quiet",
          "--raw",
          "--nodbus",
          join(shots, `certificate-${index + 1}.png`),
        );
        assert.equal(address, `http://127.0.0.1:${venue.httpPort}/card#${code}`);
      }
      await desk.close();
    },
  );

  await t.test("the desk shows a guest the code of their own card", async () => {
    const desk = await card.context().newPage();
    await desk.setViewportSize(SCREENS.tablet);
    await desk.goto(`${venue.url}/console/#key=${venue.operatorKey}`);
    await goTo(desk, "Guests");
    await desk.getByRole("button", { name: yamada.name }).click();
    await press(desk, "Card");
    assert.equal(
      await readQrCode(desk, "card-desk"),
      `http://127.0.0.1:${venue.httpPort}/card#${await codeOf(yamada)}`,
    );
    await desk.close();
  });

  await venue.api("PATCH", `/api/guests/${sam.guest}`, { hidden: true });
  const file = await saveFromCard(card, venue);

  await t.test("a race that is saved after its guest was renamed has only the new name", async () => {
    await venue.api("PATCH", `/api/guests/${zoe.guest}`, { name: "Zed" });
    const path = await saveFromCard(card, venue);
    assert.match(path, /Zed at /);
    assert.ok(!contentsOf(path).includes("Zoë"));
    await venue.api("PATCH", `/api/guests/${zoe.guest}`, { name: NAMES[0] });
  });

  await t.test("a card says when its replay has gone, and a wrong code gets none", async () => {
    run(
      "/usr/bin/python3",
      "-c",
      "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript('DELETE FROM replays')",
      join(venue.data, "chicane.db"),
    );
    await card.reload();
    await card.getByText("The replay of this race is no longer kept").waitFor();
    assert.equal(await card.getByRole("button", { name: "Save the race" }).count(), 0);
    await screenshot(card, "card-pruned");
    await card.goto(`${venue.url}/card#0123456789ABCDEF`);
    await card.getByText("There is no card with this code").waitFor();
  });

  await t.test(
    "the race plays with the server stopped, without the hidden name or the guest's code",
    async () => {
      const secrets = [await codeOf(zoe), sam.name];
      await venue.server?.stop();
      const contents = contentsOf(file);
      assert.ok(contents.includes(yamada.name) && secrets.every((secret) => !contents.includes(secret)));

      const { page, report, players } = await playSavedRace(t, file);
      assert.deepEqual(
        players.map(({ name, time }) => [name, time]),
        stored.map(({ name, time }) => [name === sam.name ? "Guest" : name, time]),
      );
      assert.equal(await page.locator("#title").textContent(), NAMES[0]);
      assert.ok(report.phrases.includes(yamada.name) && (report.scene?.boxes ?? 0) > 0);
      await page.locator("#position").fill("1");
      await page.getByRole("button", { name: "Third person" }).click();
      await reportWhen(page, ({ camera, match }) => camera === "chase" && match?.stage !== "over");
      const { shares, error } = await drawFrame(page, NAVY);
      assert.ok(shares[0] > 0 && error === 0, "the gantry has no sign");
    },
  );
});
