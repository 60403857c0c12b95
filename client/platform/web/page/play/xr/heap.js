// The compiled client's memory, as the other side of xr/browser.h reads and fills it.

/** C's pose_quality. */
export const POSE = { unknown: 0, guessed: 1, tracked: 2 };

/** Bytes in C's `rigid`: a quaternion, then a position. */
export const POSE_SIZE = 7 * Float32Array.BYTES_PER_ELEMENT;

/** Each call looks the views up afresh, because they are replaced when the memory grows. */
export class Heap {
  #c;

  /** @param {import("../../engine/compiled.js").Compiled} compiled */
  constructor(compiled) {
    this.#c = compiled;
  }

  /**
   * @param {number} address
   * @param {ArrayLike<number>} values
   */
  setFloats(address, values) {
    this.#c.HEAPF32.set(values, address / Float32Array.BYTES_PER_ELEMENT);
  }

  /**
   * @param {number} address
   * @param {ArrayLike<number>} values
   */
  setWords(address, values) {
    new Uint32Array(this.#c.HEAPU8.buffer, address, values.length).set(values);
  }

  /**
   * Good until the next call into C.
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return this.#c.HEAPU8.subarray(address, address + size);
  }

  /** @param {number} address */
  text(address) {
    return this.#c.UTF8ToString(address);
  }

  /**
   * Cuts what does not fit.
   * @param {number} address
   * @param {number} size with the terminator
   * @param {string} text
   */
  setText(address, size, text) {
    const { written } = new TextEncoder().encodeInto(text, this.bytes(address, size - 1));
    this.#c.HEAPU8[address + written] = 0;
  }

  /** @param {number} address */
  transform(address) {
    const [qx, qy, qz, w, x, y, z] = this.#c.HEAPF32.subarray(address / Float32Array.BYTES_PER_ELEMENT);
    return new XRRigidTransform({ x, y, z }, { x: qx, y: qy, z: qz, w });
  }

  /**
   * @param {number} address
   * @param {XRRigidTransform} transform
   */
  setTransform(address, { orientation: turn, position }) {
    this.setFloats(address, [turn.x, turn.y, turn.z, turn.w, position.x, position.y, position.z]);
  }

  /**
   * Leaves the memory alone if there is no pose.
   * @param {number} address
   * @param {XRPose | null | undefined} pose
   * @returns {number} its quality
   */
  setPose(address, pose) {
    if (!pose) return POSE.unknown;
    this.setTransform(address, pose.transform);
    return pose.emulatedPosition ? POSE.guessed : POSE.tracked;
  }
}
