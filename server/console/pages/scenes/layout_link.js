// One room's layout, kept in step with the server. Requests go one at a time, so answers cannot overtake.
import { api, path } from "../../../../common/web/api.js";
import { redraw } from "../../lib/live.js";

const PREVIEW_MS = 40;

export class LayoutLink {
  /** @type {import("./types.js").Layout | undefined} */
  layout;
  #revision = -1;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {object | undefined} the newest move that has not gone yet */
  #move;
  /** @type {Promise<void> | undefined} */
  #moving;
  /** Whether the next move goes on with the last, so that Undo takes back both. */
  isDragging = false;

  /** @param {string} room */
  constructor(room) {
    this.room = room;
  }

  /**
   * @param {"GET" | "PUT" | "PATCH"} method
   * @param {object} [body]
   */
  send(method, body) {
    const request = this.#last.then(async () => {
      this.layout = await api(method, path`/api/rooms/${this.room}/layout`, body);
      redraw();
    });
    this.#last = request.catch(() => {});
    return request;
  }

  /**
   * Fetches it if the live feed says that it has changed. While a marker is moving, each answer has it anyway.
   * @param {number} revision
   */
  follow(revision) {
    if (revision === this.#revision || this.#moving) return;
    this.#revision = revision;
    this.send("GET").catch(() => (this.#revision = -1));
  }

  /**
   * A newer move replaces one that is waiting, so a slow link makes the preview lag and never the finger.
   * @param {number} marker
   * @param {import("./types.js").Point} position
   */
  move(marker, position) {
    this.#move = { marker, position };
    this.#moving ??= this.#sendMoves().finally(() => {
      this.#moving = this.#move = undefined;
      this.#revision = -1;
    });
    return this.#moving;
  }

  async #sendMoves() {
    while (this.#move) {
      const move = { edit: this.isDragging ? "drag" : "move", ...this.#move };
      this.isDragging = true;
      this.#move = undefined;
      await Promise.all([
        this.send("PATCH", move),
        new Promise((resolve) => setTimeout(resolve, PREVIEW_MS)),
      ]);
    }
  }
}
