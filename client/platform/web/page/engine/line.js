// Holds a WebSocket for the engine's present call. When to call again is the client core's decision.
import { clock } from "./engine.js";

const SECONDS_BETWEEN_CALLS = 1;
const LONGEST_RING_SECONDS = 5;
const ABNORMAL_CLOSURE = 1006;

export class Line {
  #engine;
  #path;
  #hear;
  /** @type {WebSocket | undefined} */
  #socket;
  #call = 0;
  #calledAt = -Infinity;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {string} path
   * @param {() => void} hear may act on each piece of news and `send`, so that a slow picture holds up no answer
   */
  constructor(engine, path, hear) {
    this.#engine = engine;
    this.#path = path;
    this.#hear = hear;
  }

  /** After anything that may have given the engine something to say. */
  send(now = clock()) {
    if (this.#engine.call !== this.#call) {
      this.#hangUp();
      this.#dial();
    } else if (this.#socket?.readyState === WebSocket.OPEN) {
      for (let message; (message = this.#engine.takeMessage(now));) this.#socket.send(message);
    } else if (
      this.#socket?.readyState === WebSocket.CONNECTING &&
      now - this.#calledAt > LONGEST_RING_SECONDS
    ) {
      this.drop();
    }
  }

  /** As if the network had gone, so a seat is kept. The line calls again once `send` is called. */
  drop(code = ABNORMAL_CLOSURE) {
    if (this.#socket) {
      this.#hangUp();
      this.#engine.closed(code);
    }
  }

  #hangUp() {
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
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#path}`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.#engine.opened();
      this.#hear();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#engine.received(data);
      this.#hear();
    };
    this.#socket.onclose = ({ code }) => this.drop(code);
  }
}
