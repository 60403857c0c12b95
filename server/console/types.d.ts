// What the server sends, as docs/http.md describes it, and what a page of the console is.
import type { IconName } from "./lib/icons.js";
import type { Scene } from "./pages/scenes/types.js";

export interface Page {
  /** The page is at #name, or #name/part/part. */
  name: string;
  title: string;
  icon: IconName;
  open(root: HTMLElement, parts: string[]): View;
}

export interface View {
  /** Called at once, and after every live update or `redraw`. */
  update(): void;
  close?(): void;
}

export interface Venue {
  scenes: Scene[];
  storage: { problem: string | null; is_low: boolean };
}
