// What is being watched lives in the page's address, so that it can be shared, reloaded and gone back from.

/** @typedef {{room: string, replay: number}} Choice With neither, the page follows the action. */

/** @returns {Choice} */
export function currentChoice() {
  const query = new URLSearchParams(location.search);
  const replay = Number(query.get("replay"));
  return { room: query.get("room") ?? "", replay: Number.isSafeInteger(replay) && replay > 0 ? replay : 0 };
}

/** @param {string} name */
export const hasSwitch = (name) => new URLSearchParams(location.search).has(name);

/** @param {Partial<Choice>} choice */
export function addressOf({ room, replay }) {
  const query = new URLSearchParams();
  if (room) query.set("room", room);
  if (replay) query.set("replay", String(replay));
  return `/watch?${query}`.replace(/\?$/, "");
}

/** @param {Partial<Choice>} choice */
export function goTo(choice) {
  history.pushState(null, "", addressOf(choice));
}
