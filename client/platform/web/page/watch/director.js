// What to show when nobody is choosing: which room, and in it whom to follow and from where. It knows only
// places, positions and highlights, so it directs any game.

/** @import { Camera, Match, Player, Room, RoomSummary } from "./report.js" */

const PODIUM_SECONDS = 7;
const FINISH_SECONDS = 6; // in slow motion
export const RESULTS_SECONDS = PODIUM_SECONDS + FINISH_SECONDS;
export const CEREMONY_SECONDS = RESULTS_SECONDS + 20; // from the end of a cup
const LONGEST_STAY_SECONDS = 180; // in one match, while another goes unseen
const SECONDS_TO_FIND_A_WORLD = 5;
const SHORTEST_SHOT_SECONDS = 3;
const HIGHLIGHT_SECONDS = 2.5;

/** The best first, each with how long the present shot must have run: a hit will not wait, and a loop comes again. */
const HIGHLIGHTS = [
  { kind: "hit", after: 1.5 },
  { kind: "jump", after: 4 },
  { kind: "stunt", after: 5.5 },
];

/** @param {{phase: string}} room */
export const hasMatchOn = ({ phase }) => phase === "countdown" || phase === "playing";

/** @param {{phase: string, isPaused: boolean}} room */
export const isLive = (room) => hasMatchOn(room) && !room.isPaused;

/**
 * A match that is starting can be seen whole, so it comes before one under way.
 * @param {RoomSummary} room
 */
const interestOf = ({ phase, isPaused, players }) =>
  (isPaused ? 100 : { countdown: 300, playing: 200, results: 0, lobby: 0 }[phase]) + players.length;

/** Live rooms take turns. A turn is one match and its results, unless that is paused or very long. */
export class RoomDirector {
  #room = "";
  #since = 0;
  #liveAt = -Infinity;
  /** The number of the match that this turn is for, or 0 until there is one. */
  #match = 0;
  /** @type {Map<string, number>} When each room was last shown live. */
  #shownAt = new Map();

  /**
   * @param {RoomSummary[]} rooms
   * @param {number} now
   * @param {boolean} wantsBackdrop the present room has nothing to look at, and an idle screen should move on
   */
  choose(rooms, now, wantsBackdrop) {
    const here =
      rooms.find(({ name }) => name === this.#room) ??
      rooms.find(({ matchNumber }) => matchNumber !== 0 && matchNumber === this.#match); // renamed
    const next = this.#best(here, rooms, now, wantsBackdrop);
    if (next !== here) [this.#since, this.#liveAt, this.#match] = [now, -Infinity, 0];
    if (next && isLive(next)) {
      if (next.matchNumber !== this.#match) [this.#since, this.#match] = [now, next.matchNumber];
      this.#shownAt.set(next.name, (this.#liveAt = now));
    }
    this.#room = next?.name ?? "";
    return this.#room;
  }

  /**
   * The live one that has waited longest; or with none live, the most interesting.
   * @param {RoomSummary[]} rooms
   * @returns {RoomSummary | undefined}
   */
  #nextInLine(rooms) {
    const live = rooms.filter(isLive);
    const shownAt = (/** @type {RoomSummary} */ room) =>
      isLive(room) ? (this.#shownAt.get(room.name) ?? -1) : 0;
    return (live.length > 0 ? live : rooms).sort(
      (a, b) => shownAt(a) - shownAt(b) || interestOf(b) - interestOf(a),
    )[0];
  }

  /**
   * @param {RoomSummary | undefined} here
   * @param {RoomSummary[]} rooms
   * @param {number} now
   * @param {boolean} wantsBackdrop
   */
  #best(here, rooms, now, wantsBackdrop) {
    const rival = this.#nextInLine(rooms.filter((room) => room !== here));
    if (!here || !rival) return here ?? rival;
    if (isLive(here)) {
      const hasHadTurn =
        this.#match !== 0 && (here.matchNumber !== this.#match || now - this.#since > LONGEST_STAY_SECONDS);
      return hasHadTurn && isLive(rival) ? rival : here;
    }
    const isWindingUp = now - this.#liveAt < RESULTS_SECONDS && (here.phase === "results" || !isLive(rival));
    if (isWindingUp) return here;
    if (interestOf(rival) > interestOf(here)) return rival;
    const movesOn = wantsBackdrop && here.players.length === 0 && now - this.#since > SECONDS_TO_FIND_A_WORLD;
    return movesOn ? rooms[(rooms.indexOf(here) + 1) % rooms.length] : here;
  }
}

/**
 * Whether a cup's podium has the screen: after its final's results, and before whatever the guests play next.
 * @param {number} seconds since the cup ended
 * @param {{phase: string} | undefined} room
 */
export const isCeremony = (seconds, room) =>
  seconds < CEREMONY_SECONDS && (seconds > RESULTS_SECONDS || (room !== undefined && hasMatchOn(room)));

/** A finish that was seen live is replayed after the podium, or as soon as the room has no podium to show. */
export class FinishDirector {
  #liveAt = -Infinity;
  #startedAt = Infinity;

  /**
   * A rematch cuts it short, since what is live comes first.
   * @param {Pick<Room, "phase" | "finishSeat"> | undefined} room
   * @param {number} now
   */
  isOn(room, now) {
    if (room && hasMatchOn(room)) [this.#liveAt, this.#startedAt] = [now, Infinity];
    if (!room || room.finishSeat < 0) return false;
    const age = now - this.#liveAt;
    const isDue = age < RESULTS_SECONDS && (room.phase === "lobby" || age > PODIUM_SECONDS);
    if (isDue) this.#startedAt = Math.min(this.#startedAt, now);
    return now >= this.#startedAt && now < this.#startedAt + FINISH_SECONDS;
  }
}

/**
 * The seat of the player whom someone has chosen, wherever they sit in this match; or -1.
 * @param {import("./address.js").Followed} followed
 * @param {Player[]} players
 */
export function seatOf({ name, seat }, players) {
  const namesakes = players.filter((player) => player.name === name).sort((a, b) => a.seat - b.seat);
  return (namesakes.find((player) => player.seat === seat) ?? namesakes[0])?.seat ?? -1;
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
  #isHighlight = false;

  /**
   * @param {Match | undefined} match
   * @param {number} now
   * @returns {{camera: Camera, seat: number}}
   */
  choose(match, now) {
    const playing = match?.players.filter((player) => !player.hasFinished) ?? [];
    const star = this.#starOf(playing, now - this.#since);
    if (match?.stage !== "play" || playing.length === 0) {
      [this.#index, this.#since, this.#isHighlight] = [0, now, false];
      this.#seat = this.#leadingSeat = match?.players[0]?.seat ?? -1;
    } else if (star) {
      [this.#seat, this.#since, this.#isHighlight] = [star.seat, now, true];
    } else if (this.#isTimeToCut(match.players, playing, now - this.#since)) {
      const hasNewLeader = match.players[0].seat !== this.#leadingSeat;
      this.#index = (this.#index + 1) % SHOTS.length;
      [this.#since, this.#isHighlight] = [now, false];
      this.#seat = (hasNewLeader ? leader : SHOTS[this.#index].subject)(playing).seat;
      this.#leadingSeat = match.players[0].seat;
    }
    return { camera: this.#isHighlight ? "trackside" : SHOTS[this.#index].camera, seat: this.#seat };
  }

  /**
   * The best placed of those with the best highlight that it is time for.
   * @param {Player[]} playing
   * @param {number} age of the present shot
   */
  #starOf(playing, age) {
    return HIGHLIGHTS.filter(({ after }) => !this.#isHighlight && age >= after)
      .map(({ kind }) => playing.find(({ highlight }) => highlight === kind))
      .find(Boolean);
  }

  /**
   * @param {Player[]} players
   * @param {Player[]} playing
   * @param {number} age of the present shot
   */
  #isTimeToCut(players, playing, age) {
    if (this.#isHighlight) return age >= HIGHLIGHT_SECONDS;
    const hasNews = players[0].seat !== this.#leadingSeat || !playing.some(({ seat }) => seat === this.#seat);
    return age >= (hasNews ? SHORTEST_SHOT_SECONDS : SHOTS[this.#index].seconds);
  }
}
