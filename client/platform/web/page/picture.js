// The canvas.
import { clock } from "./engine.js";
import { Gestures } from "./gestures.js";
import { Sharpness } from "./sharpness.js";

// In the page's pixels. Below either, the game's own standings would be too small to read.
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

  /** @param {{covered: number, isBare: boolean, hasBoards: boolean}} framing `covered` is the page's pixels at the left */
  draw({ covered, isBare, hasBoards }) {
    const canvas = this.#canvas;
    if (this.#adapts) this.#sharpness.countFrame(clock() - this.#drawnAt);
    this.#drawnAt = clock();
    const { clientWidth, clientHeight } = canvas;
    const scale = this.#sharpness.scale(clientWidth * clientHeight, devicePixelRatio);
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(Math.round(side * scale), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const isCompact = !hasBoards && (clientWidth < NARROWEST_FOR_BOARDS || clientHeight < LOWEST_FOR_BOARDS);
    this.#engine.point(this.#gestures.take(scale));
    this.#engine.look({ width, height, margin: covered * scale, isCompact, isBare });
    this.problem ||= this.#engine.draw();
  }
}
