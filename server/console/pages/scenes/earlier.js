// The scans that a scene had before, to bring one back.
import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { capital, moment } from "../../../../common/web/format.js";
import { button, toast } from "../../lib/controls.js";
import { openDialog } from "../../lib/forms.js";

/** @typedef {{id: number, replaced_at: number, summary: string, has_marks: boolean, is_present_scan: boolean}} Earlier */

/** @param {Earlier} earlier */
function describe({ summary, has_marks, is_present_scan }) {
  const marks = has_marks ? (is_present_scan ? "other marks" : "its marks") : "no marks";
  return `${is_present_scan ? "The present scan" : capital(summary)}, with ${marks}`;
}

/** @param {import("./types.js").Scene} scene */
export async function openEarlierScans({ name }) {
  /** @type {{earlier: Earlier[]}} */
  const { earlier } = await api("GET", path`/api/scenes/${name}/earlier`);
  let isRestored = false;
  /**
   * @param {Earlier} each
   * @param {() => void} close
   */
  const row = (each, close) =>
    h(
      "div",
      { class: "earlier-scan", "data-key": each.id },
      h("p", {}, h("b", {}, `Until ${moment(each.replaced_at)}`), h("small", {}, describe(each))),
      button("Bring back", async () => {
        await api("POST", path`/api/scenes/${name}/earlier/${each.id}/restore`);
        isRestored = true;
        close();
      }),
    );
  const advice =
    earlier.length > 0
      ? "Each comes back with the marks and zones that it had. What it replaces is kept here in turn."
      : "None yet. When the scan or the marks are replaced, the last five are kept here.";
  await openDialog("Earlier scans", (close) => [
    h("p", { class: "muted" }, advice),
    ...earlier.map((each) => row(each, close)),
  ]);
  if (isRestored) toast("The earlier scan is back.");
}
