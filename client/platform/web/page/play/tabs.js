// One station is one player, however many tabs have the page open. The tab that claimed it last has it.

export class Tabs {
  #channel;
  #claimedAt = 0;

  /**
   * @param {string} secret the same in tabs that would be the same player; it never leaves the browser
   * @param {() => void} standAside
   */
  constructor(secret, standAside) {
    this.#channel = new BroadcastChannel(`chicane.${secret}`);
    this.#channel.onmessage = ({ data }) => data > this.#claimedAt && standAside();
  }

  claim() {
    this.#claimedAt = Date.now() + Math.random(); // so that two which open together cannot tie
    this.#channel.postMessage(this.#claimedAt);
  }
}
