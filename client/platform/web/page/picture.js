// The canvas.
import { clock } from "./engine.js";
import { Gestures } from "./gestures.js";
import { Sharpness } from "./sharpness.js";

// In the page's pixels. Below either, the game's boards at the sides would be too small to read.
const NARROWEST_FOR_BOARDS = 700;
const LOWEST_FOR_BOARDS = 480;

export class Picture {
  /** Why there is no picture, or "". */
  problem = "";
  #engine;
  #canvas;
  #gestures;
  #sharpness = new Sharpness();
  #adapts;
  #drawnAt = clock();

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} adapts whether it gives up sharpness to stay smooth
   */
  constructor(engine, canvas, adapts) {
    this.#engine = engine;
    this.#canvas = canvas;
    this.#adapts = adapts;
    this.#gestures = new Gestures(canvas);
    canvas.addEventListener("dblclick", () => engine.resetOrbit());

    // The renderer brings its own depth and multisample buffers.
    const context = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
    if (context) {
      engine.drawWith(context);
    } else {
      this.problem = "This browser has no WebGL 2, so it can show the standings but not the game.";
    }
    // Phones take the context from a page in the background. The address holds all that is worth keeping.
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.problem = "The browser has stopped the picture. If it does not come back, reload the page.";
    });
    canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  /** @param {{covered: number, isBare: boolean, hasTable: boolean}} framing `covered` is the page's pixels at the left */
  draw({ covered, isBare, hasTable }) {
    const canvas = this.#canvas;
    if (this.#adapts) this.#sharpness.countFrame(clock() - this.#drawnAt);
    this.#drawnAt = clock();
    const { clientWidth, clientHeight } = canvas;
    const scale = this.#sharpness.scale(clientWidth * clientHeight, devicePixelRatio);
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(Math.round(side * scale), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const isSmall = clientWidth < NARROWEST_FOR_BOARDS || clientHeight < LOWEST_FOR_BOARDS;
    const boards = hasTable ? (isSmall ? "inMiddle" : "butStandings") : "all";
    this.#engine.point(this.#gestures.take(scale));
    this.#engine.look({ width, height, margin: covered * scale, boards, isBare });
    this.problem ||= this.#engine.draw();
  }
}
