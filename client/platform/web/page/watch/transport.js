// A replay's pause button, position and speed.
import { byId, setText } from "../../../../../common/web/dom.js";
import { clock } from "../../../../../common/web/format.js";

const SPEEDS = [1, 2, 4, 0.25, 0.5];

export class Transport {
  #spectator;
  #position = byId("position", HTMLInputElement);
  #speed = 1;
  #isPaused = false;
  #isAtEnd = false;
  #isHeld = false;

  /** @param {import("./spectator.js").Spectator} spectator */
  constructor(spectator) {
    this.#spectator = spectator;
    byId("play").onclick = () => {
      if (this.#isAtEnd) spectator.seek(0);
      this.#isPaused = !this.#isPaused && !this.#isAtEnd;
      this.#tellSpeed();
    };
    byId("speed").onclick = () => {
      this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
      this.#tellSpeed();
    };
    this.#position.oninput = () => spectator.seek(this.#position.valueAsNumber);
    this.#position.onpointerdown = () => this.#hold(true);
    this.#position.onpointerup = this.#position.onpointercancel = () => this.#hold(false);
  }

  /** For a new replay, which starts playing at its own speed. */
  reset() {
    this.#speed = 1;
    this.#isPaused = false;
  }

  /** @param {boolean} isHeld */
  #hold(isHeld) {
    this.#isHeld = isHeld;
    this.#tellSpeed();
  }

  #tellSpeed() {
    this.#spectator.setSpeed(this.#isPaused || this.#isHeld ? 0 : this.#speed);
  }

  /** @param {import("./report.js").Report["replay"]} replay */
  show(replay) {
    byId("transport").hidden = !replay;
    if (!replay) return;
    this.#isAtEnd = replay.at >= replay.length;
    this.#position.max = String(Math.ceil(replay.length * 10) / 10); // so that its last step reaches the end
    if (!this.#isHeld) this.#position.valueAsNumber = replay.at;
    byId("play").setAttribute("aria-pressed", String(this.#isPaused || this.#isAtEnd));
    setText(byId("clock"), clock(replay.at));
    setText(byId("speed"), `${{ 0.25: "¼", 0.5: "½" }[this.#speed] ?? this.#speed}×`);
  }
}
