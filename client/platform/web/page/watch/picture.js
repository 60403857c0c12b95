// The picture, and the gestures that turn it.
import { Surface } from "../engine/surface.js";
import { Gestures } from "./gestures.js";

// In the page's pixels. Below either, the game's boards at the sides would be too small to read.
const NARROWEST_FOR_BOARDS = 700;
const LOWEST_FOR_BOARDS = 480;

export class Picture {
  #spectator;
  #surface;
  #gestures;

  /**
   * @param {import("./spectator.js").Spectator} spectator
   * @param {HTMLCanvasElement} canvas
   */
  constructor(spectator, canvas) {
    this.#spectator = spectator;
    this.#surface = new Surface(spectator.engine, canvas);
    this.#gestures = new Gestures(canvas);
    canvas.addEventListener("dblclick", () => spectator.resetOrbit());
  }

  /** Why there is no picture, or "". */
  get problem() {
    return this.#surface.context
      ? this.#surface.problem
      : "This browser has no WebGL 2, so it can show the standings but not the game.";
  }

  /** @param {{covered: number, isBare: boolean, hasTable: boolean}} framing `covered` is the page's pixels at the left */
  draw({ covered, isBare, hasTable }) {
    this.#surface.fit();
    const { size, scale } = this.#surface;
    const isSmall = size.width < NARROWEST_FOR_BOARDS || size.height < LOWEST_FOR_BOARDS;
    const boards = hasTable ? (isSmall ? "inMiddle" : "butStandings") : "all";
    this.#spectator.engine.point(this.#gestures.take(scale));
    this.#spectator.look({ margin: covered * scale, boards, isBare });
    this.#surface.draw();
  }
}
