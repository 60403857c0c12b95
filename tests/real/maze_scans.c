/* Builds mazes in real scans and has each judged: on the floor that the builder chooses, between corners at
 * random, and on every table. Times are of the thread's own CPU.
 *
 *     maze_scans SCAN... */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "server/games/maze/free_space.h"
#include "server/games/maze/generator.h"
#include "server/spaces/scan_file.h"
#include "tests/support/maze_judge.h"

enum { RANDOM_LAYOUTS = 24 };

typedef struct {
    int built, refused;
    double slowest_ms;
    vec2 size; /* of the latest */
} tally;

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* A refusal is counted, and left in `why`. Only a maze that the judge rejects is a failure. */
static bool try_layout(const scene *scene, layout layout, tally *tally, reason *why) {
    layout_refusal refusal;
    double started = cpu_ms();
    game_world *world = maze_build(scene, &layout, layout.seed % MAZE_DIFFICULTY_COUNT, &refusal);
    tally->slowest_ms = fmax(tally->slowest_ms, cpu_ms() - started);
    if (!world) {
        tally->refused++;
        *why = refusal.why;
        return true;
    }
    tally->built++;
    tally->size = maze_design_of(world)->area.size;
    bool is_sound = maze_judge(scene, maze_design_of(world), why);
    maze_game.free_world(world);
    return is_sound;
}

static vec3 point_on_floor(const scene *scene, rng *rng) {
    vec2 low;
    vec2 high;
    scene_plan_bounds(scene, &low, &high);
    vec3 point = {0};
    do {
        point.x = rng_between(rng, low.x, high.x);
        point.z = rng_between(rng, low.y, high.y);
    } while (!scene_floor_at(scene, vec3_on_plan(point), &point.y));
    return point;
}

static bool check_scene(const scene *scene, reason *why) {
    tally chosen = {0};
    tally placed = {0};
    tally tables = {0};
    bool is_sound = true;
    for (uint32_t seed = 0; is_sound && seed < MAZE_DIFFICULTY_COUNT; seed++) {
        is_sound = try_layout(scene, (layout){.seed = seed}, &chosen, why) && chosen.refused == 0;
    }
    rng rng = rng_seeded(1);
    for (uint32_t seed = 0; is_sound && seed < RANDOM_LAYOUTS; seed++) {
        layout layout = {.markers = {point_on_floor(scene, &rng)}, .marker_count = 2, .seed = seed};
        layout.markers[1] = point_on_floor(scene, &rng);
        is_sound = try_layout(scene, layout, &placed, why);
    }
    for (uint32_t i = 0; is_sound && i < scene->box_count; i++) {
        maze_area top = area_of_box(&scene->boxes[i]);
        layout layout = {
            .markers = {top.corner, maze_area_point(&top, top.size)}, .marker_count = 2, .seed = i};
        is_sound = !strcasestr(scene->boxes[i].label, "table") || try_layout(scene, layout, &tables, why);
    }
    printf("chosen %.1f by %.1f m in %4.1f ms   placed %2d of %2d in %4.1f ms   tables %2d of %2d\n",
           (double)chosen.size.x, (double)chosen.size.y, chosen.slowest_ms, placed.built,
           placed.built + placed.refused, placed.slowest_ms, tables.built, tables.built + tables.refused);
    return is_sound && (placed.built > 0 || refuse(why, "no corners at all gave a maze"));
}

int main(int argc, char **argv) {
    reason why = {"usage: maze_scans SCAN..."};
    bool is_sound = argc > 1;
    for (int i = 1; is_sound && i < argc; i++) {
        scene scene = {0};
        is_sound = scan_file_load(&(scan_file_def){.path = argv[i]}, &scene, NULL, &why);
        printf("%-30s", basename(argv[i]));
        is_sound = is_sound && check_scene(&scene, &why);
        scene_free(&scene);
    }
    if (!is_sound) {
        printf("maze_scans: %s\n", why.text);
    }
    return is_sound ? 0 : 1;
}
