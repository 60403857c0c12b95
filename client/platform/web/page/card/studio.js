// A spectator that nobody sees. It fetches stored races as /watch does, to photograph them or to pack them.
import { Refusal } from "../../../../../common/web/api.js";
import { clock, Engine } from "../engine/engine.js";
import { Line } from "../engine/line.js";
import { Spectator } from "../watch/spectator.js";

const PHOTO = { width: 1080, height: 700 };
const TURN_MS = 40;
const PATIENCE_SECONDS = 60;

export class Studio {
  #spectator;
  #line;

  /**
   * It holds one of the server's places only for as long as the work takes.
   * @template T
   * @param {(studio: Studio) => Promise<T>} work
   */
  static async use(work) {
    const studio = new Studio(await Engine.load());
    try {
      return await work(studio);
    } finally {
      studio.#line.drop();
      studio.#context?.getExtension("WEBGL_lose_context")?.loseContext();
    }
  }

  #canvas = Object.assign(document.createElement("canvas"), PHOTO);
  /** @type {WebGL2RenderingContext | null | undefined} */
  #context;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#spectator = new Spectator(engine);
    this.#line = new Line(engine, "/watch/socket", () => {
      this.#spectator.talk();
      this.#line.send();
    });
    engine.resize(PHOTO.width, PHOTO.height);
  }

  /** @param {string} game */
  wordsOf(game) {
    return this.#spectator.card(game);
  }

  /**
   * Gives the race as text for a file, or throws a Refusal.
   * @param {number} match
   */
  async fetchRace(match) {
    const spectator = this.#spectator;
    spectator.choose("", match);
    for (const deadline = clock() + PATIENCE_SECONDS; clock() < deadline;) {
      spectator.talk();
      spectator.look({ margin: 0, boards: "inMiddle", isBare: true });
      this.#line.send();
      const race = spectator.packRace();
      if (race) return race;
      const { refusal } = spectator.report();
      if (refusal) throw new Refusal(refusal);
      await new Promise((resolve) => setTimeout(resolve, TURN_MS));
    }
    throw new Refusal(
      "the server did not send the race; check that you are on the venue's Wi-Fi, and try again",
    );
  }

  /**
   * Its world in its room. Nothing in a browser that has no WebGL 2.
   * @param {number} match
   */
  async photograph(match) {
    await this.fetchRace(match);
    const { engine } = this.#spectator;
    if (this.#context === undefined) {
      this.#context = this.#canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
      if (this.#context) engine.drawWith(this.#context);
    }
    if (!this.#context || engine.draw() !== "") return undefined;
    const photo = Object.assign(document.createElement("canvas"), PHOTO);
    photo.getContext("2d")?.drawImage(this.#canvas, 0, 0);
    return photo;
  }
}
