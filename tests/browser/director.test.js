// The spectator page's decisions that need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  CEREMONY_SECONDS,
  FinishDirector,
  isCeremony,
  RESULTS_SECONDS,
  RoomDirector,
  seatOf,
  ShotDirector,
} from "../../client/platform/web/page/watch/director.js";
import { Sharpness } from "../../client/platform/web/page/engine/sharpness.js";
import { timeText } from "../../common/web/format.js";

/** @import { Match, Phase } from "../../client/platform/web/page/watch/report.js" */

/**
 * @param {string} name
 * @param {Phase} phase
 */
const room = (name, phase, players = 2, matchNumber = name.charCodeAt(0)) => ({
  name,
  game: "any",
  phase,
  isPaused: false,
  matchNumber,
  players: Array.from({ length: players }, String),
});

/** @param {string[]} shown */
const turnsOf = (shown) => shown.filter((name, i) => name !== shown[i - 1]);

/**
 * @param {number[][]} places each one's seat and how far along they are, from the first
 * @returns {Match}
 */
function matchOf(places, finishedCount = 0) {
  const blank = {
    name: "",
    color: "",
    ink: "",
    score: 0,
    time: 0,
    best: 0,
    latest: 0,
    isAway: false,
    hasLeft: false,
  };
  const players = places.map(([seat, x], i) => ({
    ...blank,
    seat,
    place: i + 1,
    hasFinished: i < finishedCount,
    highlight: "",
    position: [x, 0, 0],
  }));
  return { game: "any", stage: "play", followed: 0, figures: [], players };
}

const TWO_IN_LINE = [
  [0, 2],
  [1, 1],
];

test("a match is seen to its end and its results, though a bigger one starts", () => {
  const director = new RoomDirector();
  assert.equal(director.choose([room("a", "lobby", 8), room("b", "playing")], 0, false), "b");
  assert.equal(director.choose([room("a", "countdown", 8), room("b", "playing")], 1, false), "b");
  const ended = [room("a", "playing", 8), room("b", "results")];
  assert.equal(director.choose(ended, RESULTS_SECONDS, false), "b");
  assert.equal(director.choose(ended, RESULTS_SECONDS + 2, false), "a");
});

test("a finish is replayed whole after the podium, or at once if everyone leaves, and never over a rematch", () => {
  /** The seconds in which it is on, when a match ends at 0 and its results end so. */
  const secondsOn = (/** @type {number} */ end, /** @type {Phase} */ then, finishSeat = 2) => {
    const director = new FinishDirector();
    director.isOn({ phase: "playing", finishSeat: -1 }, 0);
    return Array.from({ length: 30 }, (_, i) => i + 1).filter((now) =>
      director.isOn(now < end ? { phase: "results", finishSeat: 2 } : { phase: then, finishSeat }, now),
    );
  };
  assert.deepEqual(secondsOn(60, "lobby"), [8, 9, 10, 11, 12, 13]);
  assert.deepEqual(secondsOn(9, "lobby"), [8, 9, 10, 11, 12, 13]);
  assert.deepEqual(secondsOn(2, "lobby"), [2, 3, 4, 5, 6, 7]);
  assert.deepEqual(secondsOn(10, "countdown", -1), [8, 9]);
  assert.deepEqual(secondsOn(0, "lobby", -1), []);
  assert.equal(new FinishDirector().isOn({ phase: "lobby", finishSeat: 2 }, 5), false);
});

test("a cup's podium follows its final's results, and keeps the screen from a rematch for a while", () => {
  assert.equal(isCeremony(1, { phase: "results" }), false);
  assert.equal(isCeremony(1, { phase: "countdown" }), true);
  assert.equal(isCeremony(RESULTS_SECONDS + 1, { phase: "results" }), true);
  assert.equal(isCeremony(CEREMONY_SECONDS, { phase: "playing" }), false);
});

test("a room that empties keeps the screen for its finish, unless another is live", () => {
  const director = new RoomDirector();
  assert.equal(director.choose([room("a", "playing"), room("b", "lobby", 8)], 0, false), "a");
  assert.equal(director.choose([room("a", "lobby", 0), room("b", "lobby", 8)], 3, false), "a");
  assert.equal(director.choose([room("a", "lobby", 0), room("b", "countdown", 8)], 4, false), "b");
});

test("an endless match does not keep the screen from another", () => {
  const director = new RoomDirector();
  const rooms = [room("a", "playing", 8), room("b", "playing")];
  const shown = Array.from({ length: 400 }, (_, second) => director.choose(rooms, second, false));
  assert.deepEqual(turnsOf(shown), ["a", "b", "a"]);
});

test("every live room gets its turn, however small, and however soon the others start again", () => {
  const director = new RoomDirector();
  const shown = Array.from({ length: 150 }, (_, second) => {
    const rooms = ["a", "b", "c"].map((name, i) =>
      room(name, second % 30 < 28 ? "playing" : "results", 8 - 3 * i, 100 * i + 1 + Math.floor(second / 30)),
    );
    return director.choose(rooms, second, false);
  });
  assert.deepEqual(turnsOf(shown), ["a", "b", "c", "a", "b"]);
});

test("a paused match gives way to one that is racing, and to nothing else", () => {
  const director = new RoomDirector();
  const paused = { ...room("a", "playing", 8), isPaused: true };
  assert.equal(director.choose([room("a", "playing", 8), room("b", "playing")], 0, false), "a");
  assert.equal(director.choose([paused, room("b", "lobby", 8)], 1, false), "a");
  assert.equal(director.choose([paused, room("b", "playing")], 2, false), "b");
  assert.equal(director.choose([paused, room("b", "playing")], 900, false), "b");
});

test("a room that is renamed keeps its turn", () => {
  const director = new RoomDirector();
  assert.equal(director.choose([room("a", "playing", 2, 7)], 0, false), "a");
  assert.equal(director.choose([room("z", "playing", 2, 7), room("b", "countdown", 8)], 1, false), "z");
});

test("a player is followed to another seat, and whoever takes theirs is not", () => {
  const [first, second] = matchOf(TWO_IN_LINE).players;
  const named = (/** @type {string[]} */ ...names) =>
    [first, second].map((each, i) => ({ ...each, name: names[i] }));
  assert.equal(seatOf({ name: "Ann", seat: 0 }, named("Bob", "Ann")), 1);
  assert.equal(seatOf({ name: "Ann", seat: 0 }, named("Bob", "Cy")), -1);
  assert.equal(seatOf({ name: "Ann", seat: 1 }, named("Ann", "Ann")), 1);
});

test("an idle screen settles on a room with something to look at, and leaves one that closes", () => {
  const director = new RoomDirector();
  const rooms = ["bare", "also bare", "built"].map((name) => room(name, "lobby", 0));
  let shown = "";
  for (let second = 0; second < 60; second++) shown = director.choose(rooms, second, shown !== "built");
  assert.equal(shown, "built");
  assert.equal(director.choose(rooms.slice(0, 1), 60, false), "bare");
  assert.equal(director.choose([], 61, false), "");
});

test("the camera opens wide, and then chases the closest fight", () => {
  const director = new ShotDirector();
  const match = matchOf([
    [4, 9],
    [2, 5],
    [7, 4.8],
    [1, 1],
  ]);
  assert.deepEqual(director.choose({ ...match, stage: "countdown" }, 0), { camera: "orbit", seat: 4 });
  assert.deepEqual(director.choose(match, 4), { camera: "orbit", seat: 4 });
  assert.deepEqual(director.choose(match, 5), { camera: "chase", seat: 7 });
});

test("a new leader gets a cut, but never sooner than the eye can follow", () => {
  const director = new ShotDirector();
  director.choose({ ...matchOf(TWO_IN_LINE), stage: "countdown" }, 0);
  const overtaken = matchOf([
    [1, 3],
    [0, 2],
  ]);
  assert.equal(director.choose(overtaken, 1).seat, 0);
  assert.equal(director.choose(overtaken, 3).seat, 1);
});

test("the camera leaves those who have finished for the last one out", () => {
  const director = new ShotDirector();
  director.choose({ ...matchOf(TWO_IN_LINE), stage: "countdown" }, 0);
  for (let second = 3; second < 40; second++) {
    assert.equal(director.choose(matchOf(TWO_IN_LINE, 1), second).seat, 1);
  }
});

test("the camera cuts to a hit before a jump, and returns to the race between them", () => {
  const director = new ShotDirector();
  const calm = matchOf(TWO_IN_LINE);
  /** @param {("" | "hit" | "jump")[]} highlights */
  const showing = (...highlights) => ({
    ...calm,
    players: calm.players.map((player, i) => ({ ...player, highlight: highlights[i] })),
  });
  director.choose({ ...calm, stage: "countdown" }, 0);
  assert.equal(director.choose(showing("jump", "hit"), 1).camera, "orbit");
  assert.deepEqual(director.choose(showing("jump", "hit"), 4), { camera: "trackside", seat: 1 });
  assert.deepEqual(director.choose(showing("hit", ""), 6), { camera: "trackside", seat: 1 });
  assert.equal(director.choose(showing("jump", ""), 7).camera, "chase");
  assert.equal(director.choose(showing("jump", ""), 10).camera, "chase");
  assert.deepEqual(director.choose(showing("jump", ""), 11), { camera: "trackside", seat: 0 });
});

test("a slow screen gives up sharpness, and takes it back when it can", () => {
  const sharpness = new Sharpness();
  /**
   * @param {number} rate
   * @param {number} seconds
   */
  const scaleAfter = (rate, seconds) => {
    for (let frame = 0; frame < rate * seconds; frame++) sharpness.countFrame(1 / rate);
    return sharpness.scale(1920 * 1080, 2);
  };
  sharpness.countFrame(30);
  assert.equal(scaleAfter(30, 20), 1);
  assert.equal(scaleAfter(15, 20), 0.5);
  assert.equal(scaleAfter(60, 90), 1);
});

test("times read as they do on the game's own boards", () => {
  assert.deepEqual([0, 8.2, 9.879, 59.999, 62.34].map(timeText), ["–", "8.20", "9.87", "59.99", "1:02.34"]);
});
