// How many pixels to draw. A TV's browser may have a phone's graphics chip and twenty times its pixels.

const MOST_PIXELS = 1920 * 1080;
const MOST_DENSITY = 2;
const LEVELS = [1, 0.85, 0.7, 0.5];

// A phone that saves power draws 30 a second whatever it is asked, and is not slow.
const SLOW_FRAMES_A_SECOND = 27;
const FAST_FRAMES_A_SECOND = 55;
const SPELL_SECONDS = 2;

export class Sharpness {
  #level = 0;
  #frames = 0;
  #seconds = 0;
  #fastSpells = 0;
  /** Doubles with each rise, so that a screen on the edge does not flicker between two levels for ever. */
  #spellsToRise = 4;

  /** @param {number} seconds since the last frame */
  countFrame(seconds) {
    this.#frames++;
    this.#seconds += Math.min(seconds, SPELL_SECONDS / 10); // one stall is not a slow screen
    if (this.#seconds < SPELL_SECONDS) return;
    const rate = this.#frames / this.#seconds;
    this.#frames = this.#seconds = 0;
    this.#fastSpells = rate > FAST_FRAMES_A_SECOND ? this.#fastSpells + 1 : 0;
    if (rate < SLOW_FRAMES_A_SECOND) {
      this.#level = Math.min(this.#level + 1, LEVELS.length - 1);
    } else if (this.#fastSpells >= this.#spellsToRise && this.#level > 0) {
      this.#level--;
      this.#fastSpells = 0;
      this.#spellsToRise *= 2;
    }
  }

  /**
   * The canvas's pixels for each of the page's.
   * @param {number} area in the page's pixels
   * @param {number} density the screen's pixels for each of the page's
   */
  scale(area, density) {
    return LEVELS[this.#level] * Math.min(density, MOST_DENSITY, Math.sqrt(MOST_PIXELS / area));
  }
}
