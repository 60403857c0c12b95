import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";

import { screenshot } from "./browser.js";
import { goTo, openConsole, press } from "./staff.js";
import { Venue } from "./venue.js";

const RUN_SQL = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 60).executescript(sys.argv[2])";
const FORTY_RESULTS = `BEGIN IMMEDIATE;
  WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 40)
  INSERT INTO matches (room, game, rules_version, goal, ended_at) SELECT 'Hall', 'race', 1, 1, unixepoch() FROM counter;
  INSERT INTO players (match_id, seat, name, is_rival, place, finished, score, time_us, best_us, contacts)
    SELECT id, 0, 'Zoë ' || id, 0, 1, 1, 1, 1, 9000000 + id * 50000, 0 FROM matches;
  COMMIT`;

test("staff find a guest below the tenth row, and hide the name", async (t) => {
  const venue = await Venue.open(t);
  execFileSync("/usr/bin/python3", ["-c", RUN_SQL, join(venue.data, "chicane.db"), FORTY_RESULTS]);
  const page = await openConsole(t, venue);
  await goTo(page, "Results");
  const board = page.getByRole("article", { name: "Hall" });
  await press(board, "Show more");
  await board.getByText("Zoë 30").waitFor();

  await page.getByLabel("Find a name").pressSequentially("ZOË 37");
  await board.getByText("Zoë 30").waitFor({ state: "hidden" });
  await screenshot(page, "console-results-search");
  await board.getByText("Zoë 37").click();
  await press(page, "Hide this name");
  await page.getByText("No such name in this period").waitFor();
});
