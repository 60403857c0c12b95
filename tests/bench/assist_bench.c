/* What the steering assist and the handicap do for a modelled beginner (tests/support/test_beginner.h),
 * against the rivals, on the sample tracks and on planned ones for each class. It fails if the assisted
 * beginner is not within 10% of a novice and slower than a club driver, or if the assist makes an ace any
 * quicker. */
#include <stdio.h>

#include "server/games/race/planner.h"
#include "tests/support/sample_scene.h"
#include "tests/support/test_beginner.h"

enum { SEEDS = 5, LAPS = 3, PLANNED_TRACKS = 8 };

typedef enum {
    ACE,
    CLUB,
    NOVICE,
    ALONE,
    ASSISTED,
    HANDICAPPED,
    NO_STEERING,
    ASSISTED_ACE,
    COLUMN_COUNT
} column;

static const struct {
    const char *heading;
    test_drive (*drive)(test_race_definition definition);
    game_skill skill;
    game_aids aids;
} COLUMNS[COLUMN_COUNT] = {
    [ACE] = {"ace", test_drive_as_rival, .skill = SKILL_ACE},
    [CLUB] = {"club", test_drive_as_rival, .skill = SKILL_CLUB},
    [NOVICE] = {"novice", test_drive_as_rival, .skill = SKILL_NOVICE},
    [ALONE] = {"beginner", test_drive_as_beginner, .aids = {0}},
    [ASSISTED] = {"+assist", test_drive_as_beginner, .aids = {true}},
    [HANDICAPPED] = {"+handicap", test_drive_as_beginner, .aids = {true, MAX_HANDICAP}},
    [NO_STEERING] = {"no steer", test_drive_without_steering, .aids = {true}},
    [ASSISTED_ACE] = {"ace+assist", test_drive_as_rival, SKILL_ACE, {true}},
};

/* Means over tracks and seeds. */
typedef struct {
    double seconds[COLUMN_COUNT], rail_hits[COLUMN_COUNT];
} row;

static void measure(row *row, test_race_definition race, int track_count) {
    race.laps = LAPS;
    for (column column = 0; column < COLUMN_COUNT; column++) {
        race.skill = COLUMNS[column].skill;
        race.aids = COLUMNS[column].aids;
        for (race.seed = 0; race.seed < SEEDS; race.seed++) {
            test_drive drive = COLUMNS[column].drive(race);
            row->seconds[column] += drive.seconds / (SEEDS * track_count);
            row->rail_hits[column] += (double)drive.rail_hits / (SEEDS * track_count * LAPS);
        }
    }
}

static bool report(const char *name, const row *row) {
    const double *seconds = row->seconds;
    double of_novice = seconds[ASSISTED] / seconds[NOVICE];
    bool holds = fabs(of_novice - 1) <= 0.1 && seconds[ASSISTED] > seconds[CLUB] &&
                 seconds[ASSISTED_ACE] > seconds[ACE];
    printf("  %-15s", name);
    for (column column = 0; column < COLUMN_COUNT; column++) {
        printf(" %10.1f", seconds[column]);
    }
    printf(" %10.2f %7.1f to %.2f%s\n", of_novice, row->rail_hits[ALONE], row->rail_hits[ASSISTED],
           holds ? "" : "  MISSED");
    return holds;
}

static bool report_planned(const planner *planner, race_class car_class) {
    race_handling handling = race_class_handling(car_class);
    row row = {0};
    for (uint32_t seed = 1; seed <= PLANNED_TRACKS; seed++) {
        plan plan;
        layout_refusal refusal;
        if (!planner_plan(planner, &(plan_request){.layout.seed = seed, .gauge = race_class_gauge(car_class)},
                          &plan, &refusal)) {
            printf("no track for seed %u: %s\n", seed, refusal.why.text);
            return false;
        }
        measure(&row, (test_race_definition){.track = &plan.track, .handling = &handling}, PLANNED_TRACKS);
        track_free(&plan.track);
    }
    return report(race_class_labels[car_class], &row);
}

int main(void) {
    printf("%d laps alone, s  ", LAPS);
    for (column column = 0; column < COLUMN_COUNT; column++) {
        printf(" %10s", COLUMNS[column].heading);
    }
    printf("  of novice  rail hits a lap\n");
    bool holds = true;
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        row row = {0};
        measure(&row, (test_race_definition){.kind = kind}, 1);
        holds &= report(sample_track_name(kind), &row);
    }
    scene scene = sample_scene(0, 1);
    planner *planner = planner_create(&scene, &(reason){0});
    for (race_class car_class = 0; car_class < RACE_CLASS_COUNT; car_class++) {
        holds &= report_planned(planner, car_class);
    }
    planner_free(planner);
    scene_free(&scene);
    return holds ? 0 : 1;
}
