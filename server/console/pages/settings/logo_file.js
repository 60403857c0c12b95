// Makes a small PNG from a logo as a venue has it. Only its pixels leave the browser, so nothing in the file can run.
import { Refusal } from "../../../../common/web/api.js";

const LONGEST_SIDE = 720;
const WORKING_SIDE = 2048;
/** How far, of 255, a JPEG's plain margin strays from white, or a see-through one from nothing. */
const NOISE = 12;
/** Of the margin that stays, so that the server can tell what the logo's edges are. */
const RIM = 4;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} scale
 */
function penFor(width, height, scale) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.max(Math.round(side * scale), 1));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  return pen;
}

/**
 * The box inside its margin, which is see-through, or else white.
 * @param {ImageData} image
 */
function inkBox({ data, width, height }) {
  const isClear = (/** @type {number} */ at) => data[at + 3] < NOISE;
  const isWhite = (/** @type {number} */ at) => Math.min(data[at], data[at + 1], data[at + 2]) > 255 - NOISE;
  let isMargin = isWhite;
  for (let at = 0; at < data.length && isMargin === isWhite; at += 4) if (isClear(at)) isMargin = isClear;
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isMargin(4 * (y * width + x))) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  if (right < 0) throw new Refusal("that picture is blank", 400, "logo");
  const [x, y] = [left, top].map((edge) => Math.max(edge - RIM, 0));
  return {
    x,
    y,
    width: Math.min(right + 1 + RIM, width) - x,
    height: Math.min(bottom + 1 + RIM, height) - y,
  };
}

/**
 * Not an object URL: by one of those, Chromium withholds the pixels of a drawing that has a foreignObject.
 * @param {File} file
 * @returns {Promise<string>}
 */
const dataAddressOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

/** @param {File} file */
async function open(file) {
  const image = new Image();
  try {
    image.src = await dataAddressOf(file);
    await image.decode();
    return image;
  } catch {
    throw new Refusal(
      `${file.name} is not a picture that this browser can read; use a PNG or a JPEG`,
      400,
      "logo",
    );
  }
}

/**
 * @param {File} file
 * @returns {Promise<Blob>}
 */
export async function logoFrom(file) {
  const image = await open(file);
  const { naturalWidth, naturalHeight } = image;
  const longest = Math.max(naturalWidth, naturalHeight);
  // A drawing is sharp at any size, so it is enlarged.
  const side = file.type === "image/svg+xml" ? WORKING_SIDE : Math.min(longest, WORKING_SIDE);
  const whole = penFor(naturalWidth, naturalHeight, side / longest);
  const { canvas } = whole;
  whole.drawImage(image, 0, 0, canvas.width, canvas.height);

  const { x, y, width, height } = inkBox(whole.getImageData(0, 0, canvas.width, canvas.height));
  const small = penFor(width, height, Math.min(1, LONGEST_SIDE / Math.max(width, height)));
  small.drawImage(canvas, x, y, width, height, 0, 0, small.canvas.width, small.canvas.height);
  return new Promise((resolve) => small.canvas.toBlob((png) => resolve(/** @type {Blob} */ (png))));
}
