// The canvas: its GL context, and how many pixels it has.
import { clock } from "./engine.js";
import { Sharpness } from "./sharpness.js";

export class Surface {
  canvas;
  /** Null where the browser has no WebGL 2. */
  context;
  /** The canvas's pixels for each of the page's. */
  scale = 1;
  /** Why the picture has stopped, or "". */
  problem = "";
  #engine;
  #sharpness = new Sharpness();
  #adapts = !new URLSearchParams(location.search).has("sharp");
  #fittedAt = clock();

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   * @param {WebGLContextAttributes} attributes
   */
  constructor(engine, canvas, attributes = {}) {
    this.#engine = engine;
    this.canvas = canvas;
    // The renderer brings its own depth and multisample buffers.
    this.context = canvas.getContext("webgl2", {
      alpha: false,
      depth: false,
      antialias: false,
      ...attributes,
    });
    if (this.context) engine.drawWith(this.context);
    // Phones take the context from a page in the background. Nothing that is worth keeping is lost in a reload.
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.problem = "The browser has stopped the picture. If it does not come back, reload the page.";
    });
    canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  /** Once a frame, before the engine lays anything out. It gives up sharpness to stay smooth. */
  fit() {
    const { canvas } = this;
    if (this.#adapts) this.#sharpness.countFrame(clock() - this.#fittedAt);
    this.#fittedAt = clock();
    const sides = [canvas.clientWidth, canvas.clientHeight];
    this.scale = this.#sharpness.scale(sides[0] * sides[1], devicePixelRatio);
    const [width, height] = sides.map((side) => Math.max(Math.round(side * this.scale), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#engine.resize(width, height);
  }

  draw() {
    if (this.context) this.problem ||= this.#engine.draw();
  }
}
