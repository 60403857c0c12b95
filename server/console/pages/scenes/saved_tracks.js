// The list of named tracks under the layout's tool.
import { api } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { badge, button, toast, typed } from "../../lib/controls.js";
import { confirmFirst, field, input, openForm } from "../../lib/forms.js";
import { redraw } from "../../lib/live.js";

/**
 * @typedef {import("./types.js").Layout} Layout
 * @typedef {import("./types.js").SavedTrack} SavedTrack
 */

export class SavedTracks {
  /** @type {SavedTrack[]} */
  #tracks = [];
  /** @type {SavedTrack | undefined} one that has been asked for, until it is built */
  #awaited;

  async refresh() {
    this.#tracks = (await api("GET", "/api/tracks")).tracks;
    redraw();
  }

  /**
   * @param {string} room
   * @param {Layout} layout
   */
  #save(room, layout) {
    return openForm({
      title: `Save this ${layout.world_name}`,
      action: "Save",
      fields: () => field("Name", input("name", { autofocus: true }), "Its leaderboard will have this name."),
      submit: ({ name }) => api("POST", "/api/tracks", { name, room }).then(() => this.refresh()),
    });
  }

  /**
   * @param {import("./layout_link.js").LayoutLink} link
   * @param {SavedTrack} track
   */
  async #use(link, track) {
    await api("POST", `/api/tracks/${track.id}/use`, { room: link.room });
    await link.send("GET");
    this.#awaited = track;
    redraw();
  }

  /** @param {SavedTrack} track */
  #delete(track) {
    return confirmFirst(
      `Delete ${track.name}?`,
      "Its results stay, and so does a room that is using it.",
      "Delete",
      () => api("DELETE", `/api/tracks/${track.id}`).then(() => this.refresh()),
    );
  }

  /** @param {Layout} layout */
  #sayIfChanged(layout) {
    if (!this.#awaited || layout.busy) return;
    if (layout.world !== this.#awaited.world && !layout.refusal) {
      toast(`${this.#awaited.name} no longer fits the room as it was, so it was laid afresh.`, "warn");
    }
    this.#awaited = undefined;
  }

  /**
   * @param {string} scene
   * @param {import("./layout_link.js").LayoutLink} link
   * @param {Layout} layout
   */
  panel(scene, link, layout) {
    this.#sayIfChanged(layout);
    const tracks = this.#tracks.filter((track) => track.scene === scene && track.game === layout.game);
    const row = (/** @type {SavedTrack} */ track) =>
      h(
        "li",
        { "data-key": track.id },
        typed(track.name),
        track.world === layout.world
          ? badge("In use", "good")
          : button("Use", () => this.#use(link, track), { disabled: layout.in_match }),
        button(`Delete ${track.name}`, () => this.#delete(track), {
          icon: "close",
          iconOnly: true,
          kind: "quiet",
        }),
      );
    const isSaved = tracks.some((track) => track.world === layout.world);
    return [
      button(`Save this ${layout.world_name}`, () => this.#save(link.room, layout), {
        disabled: !layout.world || isSaved,
      }),
      h("ul", { class: "rows" }, tracks.map(row)),
    ];
  }
}
