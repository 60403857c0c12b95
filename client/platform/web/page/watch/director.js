// What to show when nobody is choosing: which room, and in it whom to follow and from where. It knows only
// places and positions, so it directs any game.

/** @import { Camera, Match, Player, RoomSummary } from "./report.js" */

export const RESULTS_SECONDS = 10;
const LONGEST_STAY_SECONDS = 180; // in one match, while another goes unseen
const SECONDS_TO_FIND_A_WORLD = 5;
const SHORTEST_SHOT_SECONDS = 3;

/** @param {{phase: string}} room */
export const isLive = (room) => room.phase === "countdown" || room.phase === "playing";

/**
 * A match that is starting can be seen whole, so it comes before one under way.
 * @param {RoomSummary} room
 */
const interestOf = ({ phase, players }) =>
  ({ countdown: 300, playing: 200, results: 0, lobby: 0 })[phase] + players;

export class RoomDirector {
  #room = "";
  #since = 0;
  #liveAt = -Infinity;

  /**
   * @param {RoomSummary[]} rooms
   * @param {number} now
   * @param {boolean} wantsBackdrop the present room has nothing to look at, and an idle screen should move on
   */
  choose(rooms, now, wantsBackdrop) {
    const next = this.#best(rooms, now, wantsBackdrop)?.name ?? "";
    if (next !== this.#room) [this.#room, this.#since, this.#liveAt] = [next, now, -Infinity];
    return next;
  }

  /**
   * @param {RoomSummary[]} rooms
   * @param {number} now
   * @param {boolean} wantsBackdrop
   * @returns {RoomSummary | undefined}
   */
  #best(rooms, now, wantsBackdrop) {
    const here = rooms.find((room) => room.name === this.#room);
    const [rival] = rooms.filter((room) => room !== here).sort((a, b) => interestOf(b) - interestOf(a));
    if (!here || !rival) return here ?? rival;
    if (isLive(here)) {
      if (now - this.#liveAt > RESULTS_SECONDS / 2 || here.phase === "countdown") this.#since = now;
      this.#liveAt = now;
      return isLive(rival) && now - this.#since > LONGEST_STAY_SECONDS ? rival : here;
    }
    if (here.phase === "results" && now - this.#liveAt < RESULTS_SECONDS) return here;
    if (interestOf(rival) > interestOf(here)) return rival;
    const movesOn = wantsBackdrop && here.players === 0 && now - this.#since > SECONDS_TO_FIND_A_WORLD;
    return movesOn ? rooms[(rooms.indexOf(here) + 1) % rooms.length] : here;
  }
}

/** @param {Player[]} players */
const leader = (players) => players[0];

/**
 * Of two in neighbouring places, the chaser who is nearest to the one ahead.
 * @param {Player[]} players
 */
function challenger(players) {
  const gaps = players
    .slice(1)
    .map((player, i) => Math.hypot(...player.position.map((x, axis) => x - players[i].position[axis])));
  return players[gaps.indexOf(Math.min(...gaps)) + 1];
}

/** @type {{camera: Camera, subject: (players: Player[]) => Player, seconds: number}[]} */
const SHOTS = [
  { camera: "orbit", subject: leader, seconds: 5 },
  { camera: "chase", subject: challenger, seconds: 8 },
  { camera: "orbit", subject: leader, seconds: 6 },
  { camera: "chase", subject: leader, seconds: 6 },
  { camera: "cockpit", subject: challenger, seconds: 4 },
];

export class ShotDirector {
  #index = 0;
  #since = 0;
  #seat = -1;
  #leadingSeat = -1;

  /**
   * @param {Match | undefined} match
   * @param {number} now
   * @returns {{camera: Camera, seat: number}}
   */
  choose(match, now) {
    const playing = match?.players.filter((player) => !player.hasFinished) ?? [];
    if (match?.stage !== "play" || playing.length === 0) {
      [this.#index, this.#since] = [0, now];
      this.#seat = this.#leadingSeat = match?.players[0]?.seat ?? -1;
    } else if (this.#isTimeToCut(match.players, playing, now - this.#since)) {
      const hasNewLeader = match.players[0].seat !== this.#leadingSeat;
      this.#index = (this.#index + 1) % SHOTS.length;
      this.#since = now;
      this.#seat = (hasNewLeader ? leader : SHOTS[this.#index].subject)(playing).seat;
      this.#leadingSeat = match.players[0].seat;
    }
    return { camera: SHOTS[this.#index].camera, seat: this.#seat };
  }

  /**
   * @param {Player[]} players
   * @param {Player[]} playing
   * @param {number} age of the present shot
   */
  #isTimeToCut(players, playing, age) {
    const hasNews = players[0].seat !== this.#leadingSeat || !playing.some(({ seat }) => seat === this.#seat);
    return age >= (hasNews ? SHORTEST_SHOT_SECONDS : SHOTS[this.#index].seconds);
  }
}
