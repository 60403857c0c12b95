// What staff do on every page of the console.
import { openPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * The console, signed in.
 * @param {import("node:test").TestContext} test
 * @param {import("./venue.js").Venue} venue
 * @param {Parameters<typeof openPage>[1]} [options]
 */
export async function openConsole(test, venue, options) {
  const page = await openPage(test, options);
  await page.goto(`${venue.url}/console/#key=${venue.operatorKey}`);
  await page.getByRole("navigation").waitFor();
  return page;
}

/**
 * @param {Page} page
 * @param {string} title
 */
export function goTo(page, title) {
  return page.getByRole("navigation").getByRole("link", { name: title }).click();
}

/**
 * @param {Page | import("playwright-core").Locator} within
 * @param {string} name
 */
export function press(within, name) {
  return within.getByRole("button", { name, exact: true }).click();
}

/**
 * The cause that is shown beside a field, once there is one.
 * @param {Page} page
 * @param {string} field its name in the API
 */
export async function causeBeside(page, field) {
  return (await page.locator(`.cause[data-field="${field}"]:not(:empty)`).textContent()) ?? "";
}
