// The table of players. Its rows stay and their contents change, so a tap lands even as places do.
import { byId, h, rebuildOnChange, setText } from "../../../../../common/web/dom.js";
import { timeText } from "../../../../../common/web/format.js";

/** @import { Card, Match, Player } from "./report.js" */

/** @typedef {{label: string, text: (player: Player) => string, className?: (player: Player) => string}} Column */

/**
 * Only those that this game fills in.
 * @param {Card} card
 * @param {Player[]} players
 */
function columnsFor(card, players) {
  /** @type {Column[]} */
  const columns = [{ label: card.scoreLabel, text: ({ score }) => String(score) }];
  const hasTimes = players.some(({ time }) => time > 0);
  if (hasTimes || players.some(({ latest }) => latest > 0)) {
    columns.push(
      hasTimes
        ? {
            label: "Time",
            text: ({ time }) => timeText(time),
            className: ({ time }) => (time > 0 ? "finished" : ""),
          }
        : { label: "Last", text: ({ latest }) => timeText(latest) },
    );
  }
  if (card.bestLabel) {
    const record = Math.min(...players.map(({ best }) => best || Infinity));
    columns.push({
      label: card.bestLabel,
      text: ({ best }) => timeText(best),
      className: ({ best }) => (best === record ? "record" : ""),
    });
  }
  return columns;
}

/** @param {Player} player */
function absenceText({ hasFinished, hasLeft, isAway }) {
  if (hasFinished) return "";
  if (hasLeft) return "Left the game";
  return isAway ? "Reconnecting" : "";
}

/**
 * @param {HTMLTableRowElement} row
 * @param {Player} player
 * @param {Column[]} columns
 */
function showPlayer(row, player, columns) {
  const [badge, name] = [...row.cells].map((cell) => /** @type {HTMLElement} */ (cell.firstChild));
  setText(badge, String(player.place));
  Object.assign(badge.style, { background: player.color, color: player.ink });
  setText(name, player.name);
  setText(/** @type {Element} */ (name.nextSibling), absenceText(player));
  columns.forEach((column, i) => {
    setText(row.cells[2 + i], column.text(player));
    row.cells[2 + i].className = column.className?.(player) ?? "";
  });
}

export class Standings {
  #table = byId("standings", HTMLTableElement);
  #follow;
  /** @type {Player[]} */
  #players = [];

  /** @param {(player: Player) => void} follow */
  constructor(follow) {
    this.#follow = follow;
  }

  /** @param {number} columnCount */
  #makeRow(columnCount) {
    const figures = Array.from({ length: columnCount }, () => h("td"));
    const row = h(
      "tr",
      {},
      h("td", {}, h("span", { class: "badge" })),
      h("td", {}, h("button", { class: "name" }), h("small", { class: "absence" })),
      ...figures,
    );
    row.onclick = () => this.#follow(this.#players[row.sectionRowIndex]);
    return row;
  }

  /**
   * @param {Match | undefined} match
   * @param {Card} card
   */
  show(match, card) {
    this.#table.hidden = !match;
    if (!match) return;
    const players = (this.#players = match.players);
    const columns = columnsFor(card, players);
    const [body] = this.#table.tBodies;
    rebuildOnChange(
      this.#table.createTHead(),
      ["", "Tap to follow", ...columns.map(({ label }) => label)],
      (labels) => [h("tr", {}, ...labels.map((label) => h("th", {}, h("small", {}, label))))],
    );
    rebuildOnChange(body, [players.length, columns.length], () =>
      players.map(() => this.#makeRow(columns.length)),
    );
    players.forEach((player, i) => {
      showPlayer(body.rows[i], player, columns);
      body.rows[i].classList.toggle("followed", player.seat === match.followed);
    });
  }
}
