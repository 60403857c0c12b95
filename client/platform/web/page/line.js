// Holds a WebSocket for the engine's present call. When to call again is the client core's decision.
import { clock } from "./engine.js";

const SECONDS_BETWEEN_CALLS = 1;
const LONGEST_RING_SECONDS = 5;
const ABNORMAL_CLOSURE = 1006;

export class Line {
  #engine;
  /** @type {WebSocket | undefined} */
  #socket;
  #call = 0;
  #calledAt = -Infinity;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    // A phone in a pocket should cost neither its battery nor one of the server's places.
    document.addEventListener("visibilitychange", () => document.hidden && this.#lose(ABNORMAL_CLOSURE));
  }

  /** For each message as well as each picture, so that a slow picture does not hold up the answers. */
  talk() {
    const message = this.#engine.talk();
    if (this.#engine.call !== this.#call) {
      this.hangUp();
      this.#dial();
    } else if (this.#socket?.readyState === WebSocket.OPEN && message.length > 0) {
      this.#socket.send(message);
    } else if (
      this.#socket?.readyState === WebSocket.CONNECTING &&
      clock() - this.#calledAt > LONGEST_RING_SECONDS
    ) {
      this.#lose(ABNORMAL_CLOSURE);
    }
  }

  hangUp() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
  }

  #dial() {
    if (this.#engine.call === 0 || clock() - this.#calledAt < SECONDS_BETWEEN_CALLS) return;
    this.#call = this.#engine.call;
    this.#calledAt = clock();
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/watch/socket`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.#engine.opened();
      this.talk();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#engine.received(data);
      this.talk();
    };
    this.#socket.onclose = ({ code }) => this.#lose(code);
  }

  /** @param {number} code */
  #lose(code) {
    if (this.#socket) {
      this.hangUp();
      this.#engine.closed(code);
    }
  }
}
