#include "server/store/schema.h"

#include "common/base/memory.h"

#define DROP_OLD_SCENE                           \
    "DELETE FROM scenes WHERE id = old.scene_id" \
    "  AND NOT EXISTS (SELECT 1 FROM scenes_in_use WHERE scene_id = old.scene_id);"
#define DROP_OLD_WORLD                           \
    "DELETE FROM worlds WHERE id = old.world_id" \
    "  AND NOT EXISTS (SELECT 1 FROM worlds_in_use WHERE world_id = old.world_id);"
/* A guest's row in a league. One who is in a cup twice, after a merge, counts with the better place. */
#define ADD_UP_LEAGUE(row)                                                                             \
    "DELETE FROM league_rows WHERE league_id = " row ".league_id AND guest_id = " row ".guest_id;"     \
    "INSERT INTO league_rows SELECT league_id, guest_id, sum(points), sum(place = 1), count(*) FROM (" \
    "  SELECT league_id, guest_id, max(league_points) AS points, min(place) AS place FROM cup_guests"  \
    "  WHERE guest_id = " row ".guest_id AND league_id = " row ".league_id AND league_points > 0"      \
    "  GROUP BY cup_id) GROUP BY league_id;"
#define OF_CUP "cup_id INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE, "
#define DROP_TALLIES " BEGIN DELETE FROM tallies; END;"
#define ADD_UP_OLD ADD_UP_LEAGUE("old")
#define ADD_UP_NEW ADD_UP_LEAGUE("new")

/* A released migration never changes: add another below it. docs/storage.md describes the result. */
static const char *const migrations[] = {
    /* 1: bays, rooms and results. */
    ("CREATE TABLE scenes (id BLOB PRIMARY KEY, bytes BLOB NOT NULL) STRICT;"
     "CREATE TABLE worlds (id BLOB PRIMARY KEY, bytes BLOB NOT NULL) STRICT;"

     "CREATE TABLE bays ("
     "  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, scene_id BLOB REFERENCES scenes,"
     "  frame BLOB NOT NULL, is_locked INTEGER NOT NULL) STRICT;"

     "CREATE TABLE tracks ("
     "  id INTEGER PRIMARY KEY AUTOINCREMENT, bay TEXT NOT NULL, name TEXT NOT NULL, game TEXT NOT NULL,"
     "  world_id BLOB NOT NULL REFERENCES worlds, layout BLOB NOT NULL, settings BLOB NOT NULL,"
     "  UNIQUE (bay, name)) STRICT;"
     "CREATE INDEX tracks_by_world ON tracks (world_id);"

     "CREATE TABLE rooms ("
     "  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, game TEXT NOT NULL, settings BLOB NOT NULL,"
     "  scene_id BLOB REFERENCES scenes, world_id BLOB REFERENCES worlds, layout BLOB NOT NULL,"
     "  bay TEXT NOT NULL DEFAULT '', is_kept INTEGER NOT NULL DEFAULT 0) STRICT;"
     "CREATE INDEX rooms_by_scene ON rooms (scene_id);"
     "CREATE INDEX rooms_by_world ON rooms (world_id);"

     "CREATE TABLE bookings ("
     "  id INTEGER PRIMARY KEY, state INTEGER NOT NULL, room TEXT NOT NULL, players INTEGER NOT NULL,"
     "  started_at INTEGER NOT NULL, seconds_booked INTEGER NOT NULL, seconds_used INTEGER NOT NULL) STRICT;"

     "CREATE TABLE stations ("
     "  id INTEGER PRIMARY KEY AUTOINCREMENT, public_key BLOB NOT NULL UNIQUE, name TEXT NOT NULL,"
     "  bay TEXT NOT NULL, is_revoked INTEGER NOT NULL, is_spent INTEGER NOT NULL,"
     "  booking_id INTEGER REFERENCES bookings, guest TEXT NOT NULL, spot BLOB NOT NULL DEFAULT x'') STRICT;"

     /* A match names its room as text because it outlives the room. AUTOINCREMENT never reuses an id. */
     "CREATE TABLE matches ("
     "  id INTEGER PRIMARY KEY AUTOINCREMENT, room TEXT NOT NULL, game TEXT NOT NULL,"
     "  rules_version INTEGER NOT NULL, goal INTEGER NOT NULL, world_id BLOB REFERENCES worlds,"
     "  ended_at INTEGER NOT NULL) STRICT;"
     "CREATE INDEX matches_by_world ON matches (world_id, ended_at, goal);"
     "CREATE INDEX matches_by_time ON matches (ended_at);"

     "CREATE TABLE players ("
     "  match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, seat INTEGER NOT NULL,"
     "  name TEXT NOT NULL, is_rival INTEGER NOT NULL, place INTEGER NOT NULL, finished INTEGER NOT NULL,"
     "  score INTEGER NOT NULL, time_us INTEGER NOT NULL, best_us INTEGER NOT NULL,"
     "  contacts INTEGER NOT NULL, PRIMARY KEY (match_id, seat)) STRICT, WITHOUT ROWID;"

     "CREATE TABLE hidden_names (name TEXT PRIMARY KEY COLLATE NOCASE) STRICT, WITHOUT ROWID;"

     "CREATE TABLE password (id INTEGER PRIMARY KEY CHECK (id = 1), hash TEXT NOT NULL) STRICT;"
     "CREATE TABLE sessions (id BLOB PRIMARY KEY, expires_at INTEGER NOT NULL) STRICT;"

     /* Apart from the matches, so that listing results reads no replay. */
     "CREATE TABLE replays ("
     "  match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, bytes BLOB NOT NULL) STRICT;"),

    /* 2: zones beside the scan, a room's unbuilt draft, the journal, and content that goes with its last
       user. */
    ("ALTER TABLE bays ADD COLUMN zones BLOB NOT NULL DEFAULT x'';"
     "ALTER TABLE rooms ADD COLUMN zones BLOB NOT NULL DEFAULT x'';"
     "ALTER TABLE rooms ADD COLUMN draft BLOB NOT NULL DEFAULT x'';"
     "CREATE TABLE journal (token TEXT NOT NULL) STRICT;"
     "INSERT INTO journal VALUES (lower(hex(randomblob(16))));"
     "CREATE VIEW scenes_in_use AS SELECT scene_id FROM rooms UNION ALL SELECT scene_id FROM bays;"
     "CREATE VIEW worlds_in_use AS SELECT world_id FROM rooms UNION ALL SELECT world_id FROM tracks"
     "  UNION ALL SELECT world_id FROM matches;"
     "CREATE TRIGGER room_changed AFTER UPDATE ON rooms BEGIN " DROP_OLD_SCENE DROP_OLD_WORLD "END;"
     "CREATE TRIGGER room_deleted AFTER DELETE ON rooms BEGIN " DROP_OLD_SCENE DROP_OLD_WORLD "END;"
     "CREATE TRIGGER bay_changed AFTER UPDATE ON bays BEGIN " DROP_OLD_SCENE "END;"
     "CREATE TRIGGER bay_deleted AFTER DELETE ON bays BEGIN " DROP_OLD_SCENE "END;"
     "CREATE TRIGGER track_deleted AFTER DELETE ON tracks BEGIN " DROP_OLD_WORLD "END;"),

    /* 3: each station's room, the time really played, and the desk's mode: Bookings only after any booking.
     */
    ("ALTER TABLE stations ADD COLUMN room TEXT NOT NULL DEFAULT '';"
     "ALTER TABLE stations ADD COLUMN is_expected INTEGER NOT NULL DEFAULT 0;"
     "UPDATE stations SET room = coalesce((SELECT room FROM bookings WHERE id = booking_id), '');"
     "ALTER TABLE bookings ADD COLUMN seconds_added INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE bookings ADD COLUMN seconds_over INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE bookings ADD COLUMN guest_seconds INTEGER NOT NULL DEFAULT 0;"
     "UPDATE bookings SET guest_seconds = players * seconds_used;"
     "CREATE TABLE free_play (started_at INTEGER PRIMARY KEY, guest_seconds INTEGER NOT NULL) STRICT;"
     "CREATE TABLE desk (id INTEGER PRIMARY KEY CHECK (id = 1), mode INTEGER NOT NULL) STRICT;"
     "INSERT INTO desk (id, mode) VALUES (1, EXISTS (SELECT 1 FROM bookings));"),

    /* 4: the leaderboards' tallies, and erasures. Its triggers are plain SQL, so other programs can write. */
    ("ALTER TABLE matches ADD COLUMN level INTEGER;"
     "CREATE TABLE erasures (id BLOB PRIMARY KEY, secret BLOB NOT NULL, hash BLOB NOT NULL) STRICT;"
     "CREATE TABLE deleted_tracks (world_id BLOB PRIMARY KEY, name TEXT NOT NULL) STRICT;"
     "CREATE TRIGGER track_remembered AFTER DELETE ON tracks"
     "  BEGIN REPLACE INTO deleted_tracks VALUES (old.world_id, old.name); END;"
     "CREATE TABLE tallies ("
     "  period INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER NOT NULL,"
     "  last_match INTEGER NOT NULL) STRICT;"
     "CREATE TABLE board_players (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE) STRICT;"
     "CREATE TABLE boards ("
     "  id INTEGER PRIMARY KEY, period INTEGER NOT NULL, game TEXT NOT NULL, world_id BLOB NOT NULL,"
     "  goal INTEGER NOT NULL, entrants INTEGER NOT NULL, level INTEGER NOT NULL,"
     "  division INTEGER NOT NULL, match_count INTEGER NOT NULL, last_match INTEGER NOT NULL,"
     "  UNIQUE (period, world_id, game, goal, entrants, level, division)) STRICT;"
     "CREATE INDEX boards_by_use ON boards (period, last_match, division DESC);"
     "CREATE TABLE board_rows ("
     "  player INTEGER NOT NULL, board INTEGER NOT NULL, rank INTEGER NOT NULL, value INTEGER NOT NULL,"
     "  match_id INTEGER NOT NULL, seat INTEGER NOT NULL, PRIMARY KEY (player, board)) STRICT, WITHOUT ROWID;"
     "CREATE INDEX board_rows_by_rank ON board_rows (board, rank, match_id, seat, value);"
     "CREATE TRIGGER match_rewritten AFTER UPDATE ON matches" DROP_TALLIES
     "CREATE TRIGGER match_deleted AFTER DELETE ON matches" DROP_TALLIES
     "CREATE TRIGGER player_rewritten AFTER UPDATE ON players WHEN new.name <> ''" DROP_TALLIES
     "CREATE TRIGGER player_deleted AFTER DELETE ON players" DROP_TALLIES
     "CREATE TRIGGER player_added_late AFTER INSERT ON players"
     "  WHEN new.match_id <= (SELECT max(last_match) FROM tallies)" DROP_TALLIES),

    /* 5: a bay's earlier scans, each with the marks and zones that it had. */
    ("CREATE TABLE earlier_scans ("
     "  id INTEGER PRIMARY KEY AUTOINCREMENT, bay_id INTEGER NOT NULL REFERENCES bays ON DELETE CASCADE,"
     "  scene_id BLOB NOT NULL REFERENCES scenes, zones BLOB NOT NULL, frame BLOB NOT NULL,"
     "  summary TEXT NOT NULL, replaced_at INTEGER NOT NULL) STRICT;"
     "DROP VIEW scenes_in_use;"
     "CREATE VIEW scenes_in_use AS SELECT scene_id FROM rooms UNION ALL SELECT scene_id FROM bays"
     "  UNION ALL SELECT scene_id FROM earlier_scans;"
     "CREATE TRIGGER earlier_scan_deleted AFTER DELETE ON earlier_scans BEGIN " DROP_OLD_SCENE "END;"),

    /* 6: the handicap of a station's guest, and the division of each result. */
    ("ALTER TABLE stations ADD COLUMN handicap INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE players ADD COLUMN division INTEGER NOT NULL DEFAULT 0;"),

    /* 7: the simple shapes of the scene that a replay was played in. */
    ("CREATE TABLE outlines (id BLOB PRIMARY KEY, bytes BLOB NOT NULL) STRICT;"
     "ALTER TABLE replays ADD COLUMN outline_id BLOB REFERENCES outlines;"
     "CREATE INDEX replays_by_outline ON replays (outline_id);"
     "CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN"
     "  DELETE FROM outlines WHERE id = old.outline_id"
     "    AND NOT EXISTS (SELECT 1 FROM replays WHERE outline_id = old.outline_id); END;"),

    /* 8: staff's lock on a room, and a saved track's medal times, which are 0 until they are found. */
    ("ALTER TABLE rooms ADD COLUMN is_locked INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE tracks ADD COLUMN bronze_us INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE tracks ADD COLUMN silver_us INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE tracks ADD COLUMN gold_us INTEGER NOT NULL DEFAULT 0;"),

    /* 9: guests. Each name in the results becomes one, but for those that stations and seats give themselves.
       Its id follows from its first result, so a backup from before gets the same. */
    ("CREATE TABLE guests ("
     "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, number INTEGER NOT NULL DEFAULT 1,"
     "  code TEXT NOT NULL, is_by_name INTEGER NOT NULL DEFAULT 0, is_hidden INTEGER NOT NULL DEFAULT 0,"
     "  is_erased INTEGER NOT NULL DEFAULT 0, merged_into INTEGER REFERENCES guests,"
     "  assist INTEGER NOT NULL DEFAULT 0, handicap INTEGER NOT NULL DEFAULT 0,"
     "  paint INTEGER NOT NULL DEFAULT 0, has_driven INTEGER NOT NULL DEFAULT 0,"
     "  created_at INTEGER NOT NULL, seen_at INTEGER NOT NULL) STRICT;"
     "CREATE TABLE parties ("
     "  booking_id INTEGER NOT NULL REFERENCES bookings, guest_id INTEGER NOT NULL REFERENCES guests) STRICT;"
     "ALTER TABLE players ADD COLUMN guest_id INTEGER REFERENCES guests;"
     "ALTER TABLE stations ADD COLUMN guest_id INTEGER REFERENCES guests;"
     "ALTER TABLE stations ADD COLUMN assist INTEGER NOT NULL DEFAULT 0;"
     "ALTER TABLE stations ADD COLUMN paint INTEGER NOT NULL DEFAULT 0;"
     "DROP TRIGGER player_rewritten;"

     "CREATE TEMP TABLE known (key TEXT PRIMARY KEY, id INTEGER, name TEXT, last_match INTEGER);"
     "INSERT INTO known SELECT name_key(name) AS key, min(first), name, max(last) FROM ("
     "    SELECT name, min(match_id * 8 + seat) AS first, max(match_id) AS last FROM players"
     "    WHERE NOT is_rival AND name NOT GLOB 'Player [1-8]' AND name NOT IN (SELECT name FROM stations)"
     "    GROUP BY name) GROUP BY key HAVING key NOT IN ('', 'guest');"
     "INSERT INTO guests (id, name, code, is_by_name, created_at, seen_at)"
     "  SELECT id, name, new_guest_code(), TRUE, (SELECT ended_at FROM matches WHERE id = known.id / 8),"
     "    (SELECT ended_at FROM matches WHERE id = last_match) FROM known;"
     "UPDATE players SET guest_id = (SELECT id FROM known WHERE key = name_key(players.name))"
     "  WHERE NOT is_rival;"

     "CREATE TEMP TABLE booked AS SELECT stations.id AS station, guest, handicap, known.id AS known_id,"
     "    row_number() OVER (PARTITION BY name_key(guest) ORDER BY stations.id) AS number,"
     "    coalesce((SELECT started_at FROM bookings WHERE id = booking_id), 0) AS since,"
     "    (SELECT coalesce(max(id), 0) FROM guests) + stations.id AS id"
     "  FROM stations LEFT JOIN known ON key = name_key(guest) WHERE guest <> '';"
     "UPDATE booked SET id = known_id WHERE number = 1 AND known_id NOT NULL;"
     "INSERT INTO guests (id, name, number, code, is_by_name, handicap, created_at, seen_at)"
     "  SELECT id, guest, number, new_guest_code(), TRUE, handicap, since, since FROM booked"
     "  WHERE TRUE ON CONFLICT DO UPDATE SET handicap = excluded.handicap;"
     "UPDATE stations SET guest_id = (SELECT id FROM booked WHERE station = stations.id);"
     "INSERT INTO parties SELECT booking_id, guest_id FROM stations"
     "  WHERE booking_id NOT NULL AND guest_id NOT NULL ORDER BY id;"
     "ALTER TABLE stations DROP COLUMN guest;"
     "DROP TABLE known; DROP TABLE booked;"

     "CREATE INDEX players_by_guest ON players (guest_id) WHERE guest_id NOT NULL;"
     "DELETE FROM tallies; DELETE FROM board_rows; DROP TABLE board_players;"
     "CREATE TABLE board_players (id INTEGER PRIMARY KEY, key TEXT NOT NULL, guest_id INTEGER UNIQUE) STRICT;"
     "CREATE INDEX board_players_by_key ON board_players (key, guest_id);"
     "CREATE TRIGGER player_rewritten AFTER UPDATE OF match_id, seat, is_rival, place, finished, score,"
     "  time_us, best_us, division ON players" DROP_TALLIES
     "CREATE TRIGGER player_renamed AFTER UPDATE OF name, guest_id ON players"
     "  WHEN new.name <> '' AND (old.guest_id IS NULL OR new.guest_id IS NULL)" DROP_TALLIES),

    /* 10: the venue's name, colour and logo, as staff set them. */
    ("CREATE TABLE brand ("
     "  id INTEGER PRIMARY KEY CHECK (id = 1), name TEXT NOT NULL, rgb INTEGER NOT NULL, logo BLOB NOT NULL) "
     "STRICT;"),

    /* 11: cups and leagues. A cup's guests name its league only once it has finished. */
    ("CREATE TABLE leagues (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL) STRICT;"
     "CREATE TABLE cups ("
     "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, format INTEGER NOT NULL,"
     "  rounds INTEGER NOT NULL, finalists INTEGER NOT NULL,"
     "  league_id INTEGER REFERENCES leagues ON DELETE SET NULL, last_heat INTEGER NOT NULL,"
     "  started_at INTEGER NOT NULL, finished_at INTEGER) STRICT;"
     "CREATE TABLE cup_stops (" OF_CUP "stop INTEGER NOT NULL, room TEXT NOT NULL, track_id INTEGER,"
     "  PRIMARY KEY (cup_id, stop)) STRICT, WITHOUT ROWID;"
     "CREATE TABLE cup_stations (" OF_CUP "position INTEGER NOT NULL, station_id INTEGER NOT NULL,"
     "  is_resting INTEGER NOT NULL, PRIMARY KEY (cup_id, position)) STRICT, WITHOUT ROWID;"
     "CREATE TABLE cup_guests (" OF_CUP "entry INTEGER NOT NULL, guest_id INTEGER NOT NULL,"
     "  first_round INTEGER NOT NULL, left_turn INTEGER NOT NULL, is_finalist INTEGER NOT NULL,"
     "  place INTEGER NOT NULL, points INTEGER NOT NULL, tie_break INTEGER NOT NULL,"
     "  league_id INTEGER REFERENCES leagues ON DELETE SET NULL, league_points INTEGER NOT NULL,"
     "  PRIMARY KEY (cup_id, entry)) STRICT, WITHOUT ROWID;"
     "CREATE INDEX cup_guests_by_guest ON cup_guests (guest_id, league_id);"
     "CREATE TABLE cup_heats (" OF_CUP "number INTEGER NOT NULL, round INTEGER NOT NULL,"
     "  stop INTEGER NOT NULL, is_done INTEGER NOT NULL, PRIMARY KEY (cup_id, number)) STRICT, WITHOUT ROWID;"
     "CREATE TABLE cup_slots (" OF_CUP "heat INTEGER NOT NULL, slot INTEGER NOT NULL, entry INTEGER NOT NULL,"
     "  station_id INTEGER NOT NULL, finished INTEGER NOT NULL, score INTEGER NOT NULL,"
     "  time_us INTEGER NOT NULL, place INTEGER NOT NULL, points INTEGER NOT NULL,"
     "  PRIMARY KEY (cup_id, heat, slot)) STRICT, WITHOUT ROWID;"

     "CREATE TABLE league_rows ("
     "  league_id INTEGER NOT NULL, guest_id INTEGER NOT NULL, points INTEGER NOT NULL,"
     "  wins INTEGER NOT NULL, cups INTEGER NOT NULL,"
     "  PRIMARY KEY (league_id, guest_id)) STRICT, WITHOUT ROWID;"
     "CREATE INDEX league_rows_by_rank ON league_rows (league_id, points DESC, wins DESC, guest_id, cups);"
     "CREATE TRIGGER cup_guest_added AFTER INSERT ON cup_guests BEGIN " ADD_UP_NEW "END;"
     "CREATE TRIGGER cup_guest_deleted AFTER DELETE ON cup_guests BEGIN " ADD_UP_OLD "END;"
     "CREATE TRIGGER cup_guest_changed AFTER UPDATE ON cup_guests BEGIN " ADD_UP_OLD ADD_UP_NEW "END;"
     "CREATE TRIGGER guest_merged AFTER UPDATE OF merged_into ON guests WHEN new.merged_into NOT NULL"
     "  BEGIN UPDATE cup_guests SET guest_id = new.merged_into WHERE guest_id = new.id; END;"),

    /* 12: the queue, which is closed until staff open it. */
    ("CREATE TABLE queue ("
     "  id INTEGER PRIMARY KEY CHECK (id = 1), is_open INTEGER NOT NULL, minutes INTEGER NOT NULL,"
     "  room TEXT NOT NULL, last_id INTEGER NOT NULL) STRICT;"
     "INSERT INTO queue VALUES (1, FALSE, 15, '', 0);"
     "CREATE TABLE queue_groups ("
     "  id INTEGER PRIMARY KEY, ticket BLOB, state INTEGER NOT NULL, since INTEGER NOT NULL,"
     "  booking_id INTEGER NOT NULL) STRICT;"
     "CREATE TABLE queue_members ("
     "  group_id INTEGER NOT NULL REFERENCES queue_groups, guest_id INTEGER REFERENCES guests,"
     "  name TEXT NOT NULL) STRICT;"),

    /* 13: for restores: which of two names is the newer, and what is over though its own row has gone. Saving
       a cup deletes it and adds it again. */
    ("ALTER TABLE guests ADD COLUMN renames INTEGER NOT NULL DEFAULT 0;"
     "CREATE INDEX guests_by_survivor ON guests (merged_into) WHERE merged_into NOT NULL;"
     "CREATE TABLE endings ("
     "  kind TEXT NOT NULL, id INTEGER NOT NULL, started_at INTEGER NOT NULL,"
     "  PRIMARY KEY (kind, id, started_at)) STRICT, WITHOUT ROWID;"
     "CREATE TRIGGER cup_deleted AFTER DELETE ON cups"
     "  BEGIN INSERT OR IGNORE INTO endings VALUES ('cup', old.id, old.started_at); END;"
     "CREATE TRIGGER cup_added AFTER INSERT ON cups"
     "  BEGIN DELETE FROM endings WHERE (kind, id, started_at) = ('cup', new.id, new.started_at); END;"),

    /* 14: which heats were contested, and the names that bays have had. */
    ("ALTER TABLE cup_heats ADD COLUMN is_contested INTEGER NOT NULL DEFAULT FALSE;"
     "CREATE TABLE former_bay_names ("
     "  name TEXT PRIMARY KEY, bay_id INTEGER NOT NULL REFERENCES bays ON DELETE CASCADE) STRICT;"),
};

const database_schema store_schema = {
    .application_id = 0x43484943, /* "CHIC" */
    .migrations = migrations,
    .version = COUNT_OF(migrations),
};
