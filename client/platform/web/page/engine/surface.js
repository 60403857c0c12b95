// The canvas: its GL context, and how many pixels it has.
import { clock } from "./engine.js";
import { Sharpness } from "./sharpness.js";

export class Surface {
  canvas;
  /** Null where the browser has no WebGL 2. */
  context;
  /** In the page's pixels. */
  size = { width: 0, height: 0 };
  /** The canvas's pixels for each of the page's. */
  scale = 1;
  /** Why the picture has stopped, or "". */
  problem = "";
  #engine;
  #sharpness = new Sharpness();
  #adapts = !new URLSearchParams(location.search).has("sharp");
  #fittedAt = clock();
  #width = 0;
  #height = 0;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   * @param {WebGLContextAttributes} attributes
   */
  constructor(engine, canvas, attributes = {}) {
    this.#engine = engine;
    this.canvas = canvas;
    new ResizeObserver(() => this.#measure()).observe(canvas);
    this.#measure();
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

  /** Only after a change, since asking has the browser bring its layout up to date. */
  #measure() {
    this.size = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  /** Once a frame, before the engine lays anything out. It gives up sharpness to stay smooth. */
  fit(now = clock()) {
    if (this.#adapts) this.#sharpness.countFrame(now - this.#fittedAt);
    this.#fittedAt = now;
    this.scale = this.#sharpness.scale(this.size.width * this.size.height, devicePixelRatio);
    const width = Math.max(Math.round(this.size.width * this.scale), 1);
    const height = Math.max(Math.round(this.size.height * this.scale), 1);
    if (width !== this.#width || height !== this.#height) {
      this.canvas.width = this.#width = width;
      this.canvas.height = this.#height = height;
    }
    this.#engine.resize(width, height);
  }

  draw() {
    if (this.context) this.problem ||= this.#engine.draw();
  }
}
