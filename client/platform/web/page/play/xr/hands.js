// Controllers and bare hands: browser_hands_* of xr/browser.h.
import { POSE, POSE_SIZE } from "./heap.js";

/** C's hand_side and hand_kind. */
const SIDES = ["left", "right"];
const KIND = { absent: 0, bare: 1, controller: 2 };

/** @type {XRHandJoint[]} In the order of browser_joints. */
const JOINTS = [
  "index-finger-tip",
  "thumb-tip",
  "middle-finger-metacarpal",
  "middle-finger-phalanx-proximal",
];

// Places in the "xr-standard" mapping. The browser keeps the menu button, so Y and B call ours.
const BUTTON = { trigger: 0, squeeze: 1, upper: 5 };
const AXIS = { right: 2, back: 3 };

/**
 * A bare hand may have a gamepad too, for its pinch, but no stick.
 * @param {XRInputSource} source
 */
const isController = ({ gamepad }) => (gamepad?.axes.length ?? 0) > AXIS.back;

export class Hands {
  #now;

  /** @param {import("./session.js").Moment} now */
  constructor(now) {
    this.#now = now;
  }

  /**
   * A controller wins over the joints of the hand that holds it. Under the system's menu there is neither.
   * @param {number} side
   */
  #source(side) {
    const { session } = this.#now;
    const sources = [...(session.visibilityState === "visible" ? session.inputSources : [])].filter(
      (source) => source.handedness === SIDES[side],
    );
    return sources.find(isController) ?? sources.find(({ hand }) => hand);
  }

  /** @param {number} side */
  kind(side) {
    const source = this.#source(side);
    if (!source) return KIND.absent;
    return isController(source) ? KIND.controller : KIND.bare;
  }

  /**
   * @param {number} side
   * @param {number} address
   */
  aim(side, address) {
    return this.#now.locate(this.#source(side)?.targetRaySpace, address);
  }

  /**
   * @param {number} side
   * @param {number} address
   */
  buttons(side, address) {
    const { buttons = [], axes = [] } = this.#source(side)?.gamepad ?? {};
    const [trigger, squeeze, menu] = [BUTTON.trigger, BUTTON.squeeze, BUTTON.upper].map(
      (i) => buttons[i]?.value ?? 0,
    );
    this.#now.heap.setFloats(address, [trigger, squeeze, axes[AXIS.right], axes[AXIS.back], menu]);
  }

  /**
   * @param {number} side
   * @param {number} address
   */
  joints(side, address) {
    const { frame, space, heap } = this.#now;
    const hand = this.#source(side)?.hand;
    const qualities = JOINTS.map((name, i) => {
      const joint = hand?.get(name);
      return joint
        ? heap.setPose(address + i * POSE_SIZE, frame?.getJointPose?.(joint, space))
        : POSE.unknown;
    });
    return Math.min(...qualities);
  }

  /**
   * @param {number} side
   * @param {number} strength
   * @param {number} seconds
   */
  pulse(side, strength, seconds) {
    // A pulse that is cut short by the next, or refused, is no loss.
    this.#source(side)
      ?.gamepad?.hapticActuators?.[0]?.pulse(strength, 1000 * seconds)
      .catch(() => undefined);
  }
}
