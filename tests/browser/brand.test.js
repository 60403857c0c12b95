import assert from "node:assert/strict";
import { test } from "node:test";

import { screenshot } from "./browser.js";
import { drawFrame, openSpectator, reportWhen } from "./spectator.js";
import { goTo, press } from "./staff.js";
import { Venue, waitFor } from "./venue.js";

const NAME = "<i>Zoë's Raceway";
const [NAVY, PINK] = ["#0a3d91", "#ff3fb4"];

/**
 * A block of colour in the middle of a large picture, which is see-through if its format allows, and otherwise white.
 * @param {import("playwright-core").Page} page
 * @param {{type: string, size: number[], block: number[], color: string}} picture
 */
async function makeLogo(page, picture) {
  const address = await page.evaluate(({ type, size: [width, height], block: [across, down], color }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = type === "image/jpeg" ? "white" : "transparent";
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = color;
    pen.fillRect((width - across) / 2, (height - down) / 2, across, down);
    return canvas.toDataURL(type);
  }, picture);
  return { name: "logo", mimeType: picture.type, buffer: Buffer.from(address.split(",")[1], "base64") };
}

test("staff give the venue its name, colour and logo", async (t) => {
  const venue = await Venue.open(t);
  const page = await openSpectator(t, {});
  await page.goto(`${venue.url}/console/#key=${venue.operatorKey}`);
  await goTo(page, "Settings");

  /**
   * The logo that the console then shows.
   * @param {{name: string, mimeType: string, buffer: Buffer}} file
   */
  async function upload(file) {
    const before = (await venue.api("GET", "/api/brand")).logo?.address;
    await page.locator("#logo-file").setInputFiles(file);
    const shown = page.locator(`.brand-banner img:not([src="${before}"])`);
    return shown.evaluate(async (/** @type {HTMLImageElement} */ image) => {
      await image.decode();
      return {
        shape: Math.round((2 * image.naturalWidth) / image.naturalHeight) / 2,
        backing: image.style.background,
      };
    });
  }

  await t.test(
    "a logo of any size and kind loses its margin, and gets a backing that it shows on",
    async () => {
      const tall = await makeLogo(page, {
        type: "image/jpeg",
        size: [1500, 2400],
        block: [1000, 2000],
        color: NAVY,
      });
      assert.deepEqual(await upload(tall), { shape: 0.5, backing: "rgb(255, 255, 255)" });
      const wide = await makeLogo(page, {
        type: "image/png",
        size: [3000, 800],
        block: [2500, 500],
        color: "white",
      });
      assert.deepEqual(await upload(wide), { shape: 5, backing: "rgb(23, 28, 46)" });
    },
  );

  await t.test("a drawing's script never runs, and a file that is no picture is named", async () => {
    const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1" onload="throw new Error('ran')">
      <script>throw new Error("ran")</script><foreignObject width="1" height="1"/><rect width="2" height="1" fill="${PINK}"/></svg>`;
    assert.equal(
      (await upload({ name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from(drawing) })).shape,
      2,
    );
    await page
      .locator("#logo-file")
      .setInputFiles({ name: "logo.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF") });
    await page.getByText("Logo.pdf is not a picture").waitFor();
  });

  await t.test("the name stays text", async () => {
    await press(page, "Name and colour");
    await page.getByLabel("Name", { exact: true }).fill(NAME);
    await page.getByLabel("Colour", { exact: true }).fill(NAVY);
    await press(page, "Save");
    await page.getByRole("navigation").getByText(NAME).waitFor();
    await screenshot(page, "brand-console");
  });

  await t.test("the TV and the gantry show them, and follow a change", async () => {
    await venue.api("POST", "/api/rooms", { name: "Lounge", game: "race" });
    await page.goto(`${venue.url}/watch?tv&sharp`);
    await page.locator("#tv-venue").getByText(NAME).waitFor();
    await page.locator("#tv-venue img").waitFor();
    await reportWhen(page, ({ hasWorld }) => hasWorld);
    await waitFor(
      async () => (await drawFrame(page, NAVY, PINK)).shares.every((share) => share > 0),
      "the sign",
    );

    await venue.api("PATCH", "/api/brand", { name: "Pit Lane" });
    await venue.api("DELETE", "/api/brand/logo");
    await page.locator("#tv-venue:not(:has(img))").getByText("Pit Lane").waitFor();
    await waitFor(async () => (await drawFrame(page, PINK)).shares[0] === 0, "the logo to go");
  });
});
