// Whether this browser is a headset's that can show the game in the real room, and if not, what to do.
import { byId, h } from "../../../../../../common/web/dom.js";
import { showNote } from "../notices.js";

/** @typedef {{isHeadset: boolean, isReady: boolean, advice: string}} Support */

const NOT_A_HEADSET = `This browser has no headset (WebXR). To play in one, open ${location.origin}/play in the browser of a Meta Quest 3.`;
const NO_WEBXR =
  "This headset's browser has WebXR turned off, or is too old for it. Update it, or use the headset's own browser. Until then you can play on this flat screen.";
export const NO_PASSTHROUGH =
  "This headset's browser cannot show the real room, and it is not safe to walk about without seeing it. Use a Meta Quest 3, or play on this flat screen.";

/**
 * Phones have "immersive-ar" too, through their cameras, and WebXR tells them from headsets only once a session has
 * begun. So the browser's name decides.
 * @returns {Promise<Support>}
 */
export async function findSupport() {
  const { userAgent, xr } = navigator;
  const isHeadset = /OculusBrowser|PicoBrowser|Wolvic|\bVR\b/.test(userAgent);
  const isHandheld = !isHeadset && /Android|iPhone|iPad/.test(userAgent);
  const isReady = !isHandheld && Boolean(await xr?.isSessionSupported("immersive-ar").catch(() => false));
  if (isReady || !isSecureContext) return { isHeadset, isReady, advice: "" }; // the page explains plain HTTP itself
  if (!isHeadset) return { isHeadset, isReady, advice: NOT_A_HEADSET };
  return { isHeadset, isReady, advice: xr ? NO_PASSTHROUGH : NO_WEBXR };
}

/**
 * Someone on a laptop may want no headset, so they are told only if they ask.
 * @param {Support} support
 */
export function showAdvice({ isHeadset, advice }) {
  if (!advice) return;
  if (isHeadset) return showNote(advice);
  byId("picture").after(
    h("details", { id: "headset-advice" }, h("summary", {}, "Have a headset?"), h("p", {}, advice)),
  );
}
