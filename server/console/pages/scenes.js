// The scenes page: a floor plan, and the tools that work on it. It is at #scenes/ROOM or #scenes//SCENE.
import { api, path } from "../../../common/web/api.js";
import { h, render, svg } from "../../../common/web/dom.js";
import { counted, sentence } from "../../../common/web/format.js";
import { attempt, badge, button, emptyState, pageHeading, toast, typed } from "../lib/controls.js";
import { chips, confirmFirst, openRenaming } from "../lib/forms.js";
import { live, redraw } from "../lib/live.js";
import { drawRoom, frameOf } from "./scenes/drawing.js";
import { openEarlierScans } from "./scenes/earlier.js";
import { gapTool, narrowWalkways } from "./scenes/gap_tool.js";
import { LayoutTool } from "./scenes/layout_tool.js";
import { MarkTool } from "./scenes/mark_tool.js";
import { uploadScan } from "./scenes/upload.js";
import { ZoneTool } from "./scenes/zone_tool.js";

/**
 * @typedef {import("./scenes/types.js").Scene} Scene
 * @typedef {import("./scenes/types.js").Sheet} Sheet
 * @typedef {import("./scenes/types.js").Tool} Tool
 */

const SLIP_PIXELS = 8; // a tap may move this far

/** @param {string} name */
const addressOf = (name) => `#scenes//${encodeURIComponent(name)}`;

/** @param {Scene} [scene] */
async function upload(scene) {
  const name = await uploadScan(scene);
  if (name && !scene) location.hash = addressOf(name);
}

/** @param {Scene} scene */
function remove({ name, rooms, locked }) {
  if (rooms.length > 0) {
    const users = rooms.map((room) => room.name).join(", ");
    return toast(
      `${name} is in use. Under Rooms, first close these or give them another bay: ${users}.`,
      "warn",
    );
  }
  if (locked) return toast(`${name} is locked. Unlock it first.`, "warn");
  return confirmFirst(`Delete ${name}?`, "Its scan, marks and saved tracks go too.", "Delete", async () => {
    await api("DELETE", path`/api/scenes/${name}`);
    toast(`${name} is deleted.`);
  });
}

/** @param {Scene} scene */
function heading(scene) {
  const lock = () => api("PATCH", path`/api/scenes/${scene.name}`, { locked: !scene.locked });
  const rename = () =>
    openRenaming(scene.name, async (name) => {
      const renamed = await api("PATCH", path`/api/scenes/${scene.name}`, { name });
      if (!/^#scenes\/[^/]/.test(location.hash)) location.hash = addressOf(renamed.name);
    });
  const link = (/** @type {Scene} */ each) =>
    h(
      "a",
      { class: "button", href: addressOf(each.name), "aria-current": each === scene && "true" },
      typed(each.name),
    );
  return [
    pageHeading(
      "Scenes",
      button(scene.locked ? "Unlock" : "Lock", lock, { icon: "lock" }),
      button("Upload a scan", () => upload(scene), { disabled: scene.locked }),
      scene.scan && button("Earlier scans", () => openEarlierScans(scene)),
      button("Rename", rename),
      button("Delete", () => remove(scene)),
      button("Add a scene", () => upload(), { icon: "plus" }),
    ),
    live.venue.scenes.length > 1 && h("div", { class: "actions scene-links" }, live.venue.scenes.map(link)),
    scene.problem && h("p", { class: "cause", role: "alert" }, sentence(scene.problem)),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {() => void} lineUp
 */
function summary({ scene, plan }, lineUp) {
  const narrow = narrowWalkways(plan).length;
  return h(
    "div",
    { class: "actions" },
    h("h2", {}, typed(scene.name)),
    badge(`${plan.floor_area.toFixed(0)} m²`),
    scene.locked && badge("Locked", "good"),
    scene.marks.length === 0 && badge("No marks", "warn"),
    narrow > 0 && badge(`${counted(narrow, "walkway")} under 90 cm`, "warn"),
    scene.marks.length === 0 && button("Line it up with the real room", lineUp, { kind: "primary" }),
  );
}

class ScenesView {
  /** @type {import("./scenes/types.js").Plan | undefined} */
  #plan;
  /** @type {string | null} */
  #askedScan = null;
  /** @type {{id: number, x: number, y: number, hasMoved: boolean} | undefined} what is down on the plan */
  #pointer;
  #shownScene = "";
  #resizes = new ResizeObserver(() => requestAnimationFrame(redraw));

  /**
   * @param {HTMLElement} root
   * @param {string[]} parts
   */
  constructor(root, [room, scene]) {
    this.root = root;
    this.wanted = { room, scene };
    /** @type {Tool[]} */
    this.tools = [new LayoutTool(room), new ZoneTool(), new MarkTool(), gapTool];
    this.tool = this.tools[0];
    this.#resizes.observe(root);
  }

  close() {
    this.#resizes.disconnect();
  }

  /** @param {Scene} scene */
  async #fetchPlan({ name, scan }) {
    if (!scan || scan === this.#askedScan) return;
    this.#askedScan = scan;
    const plan = await api("GET", path`/api/scenes/${name}/plan`).catch(() => (this.#askedScan = null));
    if (scan !== this.#askedScan) return;
    this.#plan = plan;
    redraw();
  }

  /**
   * @param {Sheet} sheet
   * @param {"press" | "drag" | "release"} gesture
   * @returns {(event: PointerEvent & {currentTarget: SVGSVGElement}) => void}
   */
  #handler(sheet, gesture) {
    return (event) => {
      const { pointerId: id, clientX, clientY } = event;
      if (gesture === "press" && !this.#pointer && event.button === 0) {
        this.#pointer = { id, x: clientX, y: clientY, hasMoved: false };
        event.currentTarget.setPointerCapture(id);
      }
      const pointer = this.#pointer;
      if (pointer?.id !== id) return;
      // The browser cancels a finger that it takes for scrolling.
      pointer.hasMoved ||=
        event.type === "pointercancel" || Math.hypot(clientX - pointer.x, clientY - pointer.y) > SLIP_PIXELS;
      if (gesture === "drag" && !pointer.hasMoved) return;
      if (gesture === "release") this.#pointer = undefined;
      const isTap = gesture === "release" && !pointer.hasMoved && !this.tool.isHolding;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        event.currentTarget.getScreenCTM()?.inverse(),
      );
      attempt(new EventTarget(), () => this.tool[isTap ? "tap" : gesture]?.(sheet, [x, y])).then(redraw);
      redraw();
    };
  }

  /**
   * @param {Scene} scene
   * @param {import("./scenes/types.js").Plan} plan
   */
  #workbench(scene, plan) {
    const frame = frameOf(plan);
    const { width, height } = this.root.querySelector(".plan")?.getBoundingClientRect() ?? {
      width: 600,
      height: 600,
    };
    const sheet = { scene, plan, pixel: Math.max(frame[2] / width, frame[3] / height) };
    const picture = svg(
      "svg",
      {
        class: "plan",
        viewBox: frame.join(" "),
        role: "img",
        "aria-label": "Floor plan",
        ontouchstart: (event) => this.tool.isHolding && event.preventDefault(),
        onpointerdown: this.#handler(sheet, "press"),
        onpointermove: this.#handler(sheet, "drag"),
        onpointerup: this.#handler(sheet, "release"),
        onpointercancel: this.#handler(sheet, "release"),
      },
      drawRoom(sheet),
      svg("g", { "data-key": this.tool.name }, this.tool.overlay(sheet)),
    );
    const choose = (/** @type {string} */ name) => {
      this.tool = this.tools.find((tool) => tool.name === name) ?? this.tool;
      redraw();
    };
    const tools = this.tools.map(({ name, label }) => ({ value: name, label }));
    return h(
      "div",
      { class: "workbench", "data-key": "workbench" },
      h(
        "section",
        { class: "card" },
        summary(sheet, () => choose("marks")),
        picture,
      ),
      h(
        "aside",
        { class: "card" },
        chips("Tool", "tool", tools, this.tool.name, choose),
        h("div", { class: "stack", "data-key": this.tool.name }, this.tool.panel(sheet)),
      ),
    );
  }

  update() {
    const { scenes } = live.venue;
    const { room, scene: name } = this.wanted;
    const scene =
      scenes.find((each) => each.name === name || each.rooms.some((its) => its.name === room)) ??
      scenes.at(0);
    const nothing = (/** @type {string} */ title) =>
      emptyState(
        "map",
        title,
        "Upload a room scan, or put on a headset and let it send its own.",
        button("Choose a file", () => upload(scene), { kind: "primary" }),
      );
    if (!scene) return render(this.root, pageHeading("Scenes"), nothing("No scenes yet"));
    if (scene.name !== this.#shownScene)
      [this.#shownScene, this.#plan, this.#askedScan] = [scene.name, undefined, null];
    this.#fetchPlan(scene);
    const waiting =
      scene.scan || scene.busy ? h("p", { class: "muted" }, "Reading the scan…") : nothing("No scan yet");
    render(this.root, heading(scene), this.#plan ? this.#workbench(scene, this.#plan) : waiting);
  }
}

/** @type {import("../types.js").Page} */
export const scenesPage = {
  name: "scenes",
  title: "Scenes",
  icon: "map",
  open: (root, parts) => new ScenesView(root, parts),
};
