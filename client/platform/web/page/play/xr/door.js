// What a headset's browser shows while the player is not in the game: one button, and what staff need to read.
import { byId, h, setText } from "../../../../../../common/web/dom.js";

/** The app's pages that say why there is no game yet. */
const WAITING_PAGES = ["pairing", "connecting", "failed", "time up"];

export class Door {
  #title = h("h1", {}, "Chicane");
  #code = h("p", { class: "code" });
  #status = h("p", { class: "status" });
  #problem = h("p", { class: "problem", role: "alert" });
  #enter;
  #enterBlind;
  #section;

  /** @param {{enter: () => void, enterWithoutRoom: () => void, playFlat: () => void}} choices */
  constructor({ enter, enterWithoutRoom, playFlat }) {
    this.#enter = h("button", { class: "main", onclick: enter }, "Enter the game");
    this.#enterBlind = h(
      "button",
      { onclick: enterWithoutRoom, hidden: true },
      "Enter without the room's scan",
    );
    this.#section = h(
      "section",
      { id: "door", hidden: true },
      this.#enter, // first, so that no change of words moves it
      this.#problem,
      this.#title,
      this.#code,
      this.#status,
      h("div", {}, this.#enterBlind, h("button", { onclick: playFlat }, "Play on a flat screen")),
    );
    byId("picture").after(this.#section);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#section.hidden = !isShown;
  }

  /** @param {boolean} isBusy while the browser asks for permission, and while the player is in */
  setBusy(isBusy) {
    this.#enter.disabled = this.#enterBlind.disabled = isBusy;
  }

  /**
   * @param {string} text "" for none
   * @param {boolean} wasRefused
   */
  explain(text, wasRefused = false) {
    setText(this.#problem, text);
    this.#enterBlind.hidden &&= !wasRefused;
  }

  /** @param {import("../description.js").Description} description */
  follow({ page, texts, room }) {
    const whereabouts = room ? `You are in ${room}.` : "The game appears in the room around you.";
    const [title, ...lines] = WAITING_PAGES.includes(page) ? texts : ["Chicane", whereabouts];
    setText(this.#title, title);
    setText(this.#code, (page === "pairing" && lines.shift()) || "");
    setText(this.#status, lines.join(" "));
  }
}
