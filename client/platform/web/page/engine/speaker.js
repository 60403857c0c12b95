// The engine's mixer, played aloud. An audio worklet would need HTTPS, which most venues do not have.

const MIXER_RATE = 48000;
const FRAMES_A_BLOCK = 1024;

export class Speaker {
  isOn = false;
  #engine;
  /** @type {AudioContext | undefined} */
  #context;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  get hasStarted() {
    return this.#context !== undefined;
  }

  /**
   * The first time, browsers allow this only from a tap or a key.
   * @param {boolean} isOn
   */
  turnOn(isOn) {
    this.#context ??= this.#open();
    this.isOn = isOn;
    void (isOn ? this.#context.resume() : this.#context.suspend());
  }

  #open() {
    const context = new AudioContext({ sampleRate: MIXER_RATE });
    const source = context.createScriptProcessor(FRAMES_A_BLOCK, 0, 2);
    source.onaudioprocess = ({ outputBuffer }) => {
      const samples = this.#engine.sound(FRAMES_A_BLOCK);
      for (const side of [0, 1]) {
        const channel = outputBuffer.getChannelData(side);
        for (let i = 0; i < FRAMES_A_BLOCK; i++) channel[i] = samples[2 * i + side];
      }
    };
    source.connect(context.destination);
    return context;
  }
}
