/* How a game presents itself: its words, what can be set, and how its results rank. Menus, the console and
 * the leaderboards are made from this, so none of them knows a particular game. */
#pragma once

#include <stdint.h>

#include "common/base/reason.h"

enum { GAME_MAX_OPTIONS = 4, GAME_MAX_ACTIONS = 4 };

typedef struct game_world game_world;

/* Its index travels on the wire and is stored: add at the end. */
typedef struct {
    const char *name;  /* for flags and the API: "cars" */
    const char *label; /* "Traffic" */
    int32_t least, most, usual;
    int32_t stride;             /* of a menu's buttons, for a number */
    const char *const *choices; /* labels for the values from 0; NULL for a number */

    /* Changing one that does builds the world again, so it waits for the end of a match. Any other reaches
     * `start` in the setup, and `step` as COMMAND_OPTION whenever it changes. */
    bool shapes_world;

    /* More of it makes a match harder, so each value has a leaderboard of its own. One option at most, and
     * not one that shapes the world. */
    bool is_level;

    /* Each choice is another contest, with leaderboards, records and ghosts of its own. It takes the place of
     * a level, and a match keeps the one that it began with. The first is the game as it was before it had
     * modes, and counts as no level. */
    bool is_mode;

    /* Where there may not be space for `most`: the most that fits. Otherwise NULL. */
    int32_t (*most_in)(const game_world *world);
} game_option;

/* Something that a player or the operator can do to a match. It reaches `step` as a command whose kind is
 * COMMAND_FIRST_OWN plus its index. The first is on the space bar. */
typedef struct {
    const char *name, *label;
} game_action;

typedef enum {
    RANK_BY_BEST,  /* the least `best_us` */
    RANK_BY_TIME,  /* the least `time_us` of those who finished, for each goal */
    RANK_BY_SCORE, /* the highest score, and then the least time */
    RANK_BY_WINS,  /* the most first places */
} game_ranking;

typedef struct {
    int32_t values[GAME_MAX_OPTIONS];
} game_options;

typedef struct {
    const char *title;       /* "Race" */
    const char *match_name;  /* "race" */
    const char *world_name;  /* "track" */
    const char *piece_name;  /* what a seat steers: "car" */
    const char *goal_name;   /* "lap"; NULL if there is no goal to choose */
    const char *goal_plural; /* "laps" */
    const char *score_label; /* "Laps" */
    const char *best_label;  /* "Best lap"; NULL if it keeps no best */
    game_ranking ranking;
    bool places_by_score; /* within a match of several, and so on its leaderboard */

    /* Whether players win their results from each other, as they do a maze's coins, so that matches of
     * different sizes cannot be compared. NULL if they never do. */
    bool (*is_contested)(const game_options *options);

    const char *marker_name; /* "checkpoint"; NULL if players place none */
    const char *marker_help; /* finishes "Place 2 more, " */
    uint32_t fewest_markers, most_markers;
    bool keeps_markers; /* they say where the game is, so a new world stays between them */
    bool has_styles;
    bool has_aids; /* its `start` heeds the set-up's steering assist and handicap */

    bool is_virtual;         /* it has no place in a real room, so any headset may play, aligned or not */
    uint32_t fewest_players; /* rivals make up the number */

    const game_option *options;
    int option_count;
    const game_action *actions;
    int action_count;
} game_card;

game_options card_default_options(const game_card *card);

/* These give the index, or -1 and a reason that lists what there is. */
int card_find_option(const game_card *card, const char *name, reason *why);
int card_find_action(const game_card *card, const char *name, reason *why);

enum { NO_LEVEL = -1 };

/* The option that is its level or its mode, or NULL. */
const game_option *card_level_option(const game_card *card);

/* What results with these options are stored under: a level, a mode or NO_LEVEL. */
int32_t card_level(const game_card *card, const game_options *options);

/* The label of the mode that is stored as a level. NULL if the game has no such mode. */
const char *card_mode_label(const game_card *card, int32_t level);

/* `world` may be NULL. */
int32_t option_most(const game_option *option, const game_world *world);

/* Takes a number, or a choice's label in any letter case, with or without a plural's s. */
bool option_parse(const game_option *option, const char *text, int32_t *value, reason *why);
bool option_check(const game_option *option, int64_t value, reason *why);
