// A guest's card, at /card#CODE. At /card?print#CODE,CODE it has their certificates, to print.
import { api, Refusal, unlessGone } from "../../../../../common/web/api.js";
import { brandBanner } from "../../../../../common/web/brand.js";
import { byId, h, setText } from "../../../../../common/web/dom.js";
import { counted, sentence } from "../../../../../common/web/format.js";
import { certificate } from "./certificate.js";
import { drawPoster } from "./poster.js";
import { raceFile } from "./race_file.js";
import { dateOf, storyOf } from "./story.js";
import { Studio } from "./studio.js";

/** @import { GuestCard, Result } from "./card.js" */

/** @param {string} text */
const announce = (text) => setText(byId("notice"), text);

/**
 * Every control waits for it, so that a second tap does nothing.
 * @param {string} doing
 * @param {() => Promise<string | void>} work gives what to say afterwards
 */
async function attempt(doing, work) {
  const controls = byId("controls", HTMLFieldSetElement);
  controls.disabled = true;
  announce(doing);
  try {
    announce((await work()) ?? "");
  } catch (error) {
    announce(
      error instanceof Refusal
        ? sentence(error.message)
        : "This browser could not make the card. Reload it, or try another.",
    );
    if (!(error instanceof Refusal)) throw error;
  } finally {
    controls.disabled = false;
  }
}

/**
 * @param {string} code
 * @returns {Promise<GuestCard>}
 */
const fetchCard = (code) => api("POST", "/api/card", { code });

/**
 * @param {GuestCard} card
 * @param {Result} result
 */
const fileNameOf = ({ name, brand }, result) => `${name} at ${brand.name}, ${dateOf(result)}`;

/**
 * @param {Studio} studio
 * @param {GuestCard} card
 * @param {Result} result
 */
async function illustrate(studio, card, result) {
  const story = storyOf(card, result, studio.wordsOf(result.game));
  if (result.has_replay) story.scene = await studio.photograph(result.match);
  return story;
}

/**
 * @param {Blob} file
 * @param {string} name
 */
function save(file, name) {
  h("a", { href: URL.createObjectURL(file), download: name }).click();
}

/**
 * @param {string} code
 * @param {number} [match] of the day to show; without it, the latest
 */
async function showCard(code, match) {
  byId("card").hidden = true;
  byId("certificates").replaceChildren();
  const card = await fetchCard(code);
  document.title = `${card.name} · ${card.brand.name}`;
  const result = card.results.find((each) => each.match === match) ?? card.results[0];
  if (!result) {
    byId("banner").replaceChildren(brandBanner(card.brand));
    return `Hello, ${card.name}! Open this again once you have played, for your picture and your race.`;
  }
  const { story, words } = await Studio.use(async (studio) => ({
    story: await illustrate(studio, card, result),
    words: studio.wordsOf(result.game),
  }));
  const poster = await drawPoster(story);
  const alt = [
    story.name,
    story.headline,
    story.occasion,
    ...story.figures.map(({ label, text }) => `${label} ${text}`),
  ];
  Object.assign(byId("poster"), { src: URL.createObjectURL(poster), alt: alt.join(", ") });
  byId("certificates").replaceChildren(await certificate(story, code));

  byId("save-picture").onclick = () => save(poster, `${fileNameOf(card, result)}.png`);
  byId("print").onclick = () => print();
  const saveRace = byId("save-race");
  saveRace.hidden = !result.has_replay;
  setText(saveRace, `Save the ${words.matchName}`);
  saveRace.onclick = () =>
    attempt(`Packing your ${words.matchName}…`, async () => {
      const fresh = await fetchCard(code); // their own name may have been corrected or hidden since
      save(await raceFile(fresh, result), `${fileNameOf(fresh, result)}.html`);
      return "Saved. Open that file in a browser, on a computer or an Android phone. It needs no internet.";
    });
  setText(
    byId("advice"),
    result.has_replay
      ? `Save them before you leave: this page opens only on the venue's Wi-Fi, and old replays are not kept for ever.`
      : `The replay of this ${words.matchName} is no longer kept, so it cannot be saved or shown. Your result is.`,
  );
  offerDays(code, card, result);
  byId("card").hidden = false;
}

/**
 * @param {string} code
 * @param {GuestCard} card
 * @param {Result} shown
 */
function offerDays(code, { results }, shown) {
  const days = byId("days", HTMLSelectElement);
  days.hidden = results.length < 2;
  days.replaceChildren(
    ...results.map((each) => h("option", { value: each.match, selected: each === shown }, dateOf(each))),
  );
  days.onchange = () => attempt("Drawing your card…", () => showCard(code, Number(days.value)));
}

/** @param {string[]} codes */
async function printCertificates(codes) {
  document.body.classList.add("printing");
  /** @type {string[]} */
  const unplayed = [];
  let erased = 0;
  await Studio.use(async (studio) => {
    for (const code of codes) {
      const card = await unlessGone(fetchCard(code));
      if (!card) {
        erased++;
        continue;
      }
      const [result] = card.results;
      if (result)
        byId("certificates").append(await certificate(await illustrate(studio, card, result), code));
      else unplayed.push(card.label);
    }
  });
  const count = codes.length - unplayed.length - erased;
  await document.fonts.load("1em Rounded");
  byId("print-all").hidden = count === 0;
  byId("print-all").onclick = () => print();
  const missing = unplayed.length > 0 ? ` No result yet for ${unplayed.join(", ")}.` : "";
  const gone = erased > 0 ? ` ${counted(erased, "card no longer exists", "cards no longer exist")}.` : "";
  return `${counted(count, "certificate")}.${missing}${gone}`;
}

const codes = location.hash.slice(1).split(",");
addEventListener("hashchange", () => location.reload());
if (codes[0] === "") announce("Scan your own QR code to see your card. The desk can show it to you.");
else if (new URLSearchParams(location.search).has("print"))
  void attempt("Drawing the certificates…", () => printCertificates(codes));
else void attempt("Drawing your card…", () => showCard(codes[0]));
