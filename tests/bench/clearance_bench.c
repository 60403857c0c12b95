/* The time to build a clearance map: of each reference plan beside Recast's for one navigation mesh, of Zelda
 * as it is repeated, and of each real scan. All are CPU time from geometry in memory, and medians where there
 * is time to repeat them. */
#include <malloc.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/base/files.h"
#include "server/geometry/clearance/clearance.h"
#include "server/spaces/scan_file.h"
#include "tests/bench/figures.h"
#include "tests/bench/recast.h"
#include "tests/support/random_rooms.h"

#define RECAST_CELL 0.1f
#define MS_FOR_A_FIGURE 150.0

enum { QUERIES = 40 };

static void or_exit(bool is_done, const reason *why) {
    if (!is_done) {
        fprintf(stderr, "%s\n", why->text);
        exit(1);
    }
}

/* Every run gets fresh pages, as a command does. Left alone, malloc keeps a small job's and returns a large
 * one's. */
static double median_ms(void (*job)(const void *), const void *input) {
    figures times = {0};
    for (double first = cpu_ms(); cpu_ms() - first < MS_FOR_A_FIGURE;) {
        malloc_trim(0);
        double started = cpu_ms();
        job(input);
        figures_add(&times, cpu_ms() - started);
    }
    double median = figures_at(&times, 0.5);
    figures_free(&times);
    return median;
}

static clearance_map map_of(const floor_plan *plan) {
    clearance_map map;
    reason why;
    or_exit(clearance_map_of_plan(&map, plan, 0, &why), &why);
    return map;
}

static void map_plan(const void *plan) {
    clearance_map map = map_of(plan);
    clearance_map_free(&map);
}

static void map_scene(const void *scene) {
    clearance_map map;
    reason why;
    or_exit(clearance_map_of_scene(&map, scene, CLEARANCE_WALKING, &why), &why);
    clearance_map_free(&map);
}

/* The reference plans are all triangles. Copying them costs Recast under a thousandth of its time. */
static void mesh_plan(const void *input) {
    const floor_plan *plan = input;
    vec3 *vertices = memory_new(plan->vertex_count, sizeof *vertices);
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        vertices[i] = (vec3){(float)plan->vertices[i].at.x, 0.0f, (float)plan->vertices[i].at.y};
    }
    int polygons = recast_build(&vertices->x, (int)plan->vertex_count, (const int *)plan->corners,
                                (int)plan->face_count, RECAST_CELL);
    free(vertices);
    or_exit(polygons > 0, &(reason){"Recast built no mesh"});
}

/* Between the centres of random regions, for half the width that fits. */
static void time_queries(const floor_plan *plan, double *route_us, double *path_ms) {
    clearance_map map = map_of(plan);
    rng rng = rng_seeded(1);
    *route_us = *path_ms = 0;
    for (int i = 0; i < QUERIES; i++) {
        vec2d from = map.regions[rng_below(&rng, map.region_count)].center;
        vec2d to = map.regions[rng_below(&rng, map.region_count)].center;
        double started = cpu_ms();
        double width = clearance_widest_route(&map, from, to).width;
        double routed = cpu_ms();
        clearance_path path;
        clearance_find_path(&map, from, to, width / 2, &path, &(reason){0});
        *path_ms += (cpu_ms() - routed) / QUERIES;
        *route_us += 1000 * (routed - started) / QUERIES;
        free(path.points);
    }
    clearance_map_free(&map);
}

static floor_plan load_plan(const char *path) {
    buffer text = {0};
    floor_plan plan;
    reason why;
    or_exit(file_read(path, PLAN_MAX_SIZE, &text, &why) &&
                floor_plan_read(&plan, buffer_text(&text), text.size, &why),
            &why);
    buffer_free(&text);
    return plan;
}

static void compare_with_recast(void) {
    glob_t plans = find_shared("plans/*.obj");
    printf("%-16s %9s %9s %10s %7s %9s %8s\n", "plan", "vertices", "map ms", "Recast ms", "ratio", "route us",
           "path ms");
    for (size_t i = 0; i < plans.gl_pathc; i++) {
        floor_plan plan = load_plan(plans.gl_pathv[i]);
        double ours = median_ms(map_plan, &plan);
        double theirs = median_ms(mesh_plan, &plan);
        double route_us = 0;
        double path_ms = 0;
        time_queries(&plan, &route_us, &path_ms);
        printf("%-16s %9u %9.3f %10.1f %7.0f %9.1f %8.2f\n", strrchr(plans.gl_pathv[i], '/') + 1,
               plan.vertex_count, ours, theirs, theirs / ours, route_us, path_ms);
        floor_plan_free(&plan);
    }
    globfree(&plans);
}

/* The two take turns, so that both meet the same machine. */
static void measure_growth(void) {
    glob_t found = find_shared("plans/Zelda*.obj");
    if (found.gl_pathc >= 2) {
        floor_plan small = load_plan(found.gl_pathv[0]);
        floor_plan large = load_plan(found.gl_pathv[found.gl_pathc - 1]);
        figures ratios = {0};
        for (int i = 0; i < 5; i++) {
            figures_add(&ratios, median_ms(map_plan, &large) / median_ms(map_plan, &small));
        }
        double times = (double)large.vertex_count / small.vertex_count;
        printf("\nfrom Zelda to Zelda4x4: %.1f times the vertices take %.1f times as long; n log n allows "
               "%.1f\n",
               times, figures_at(&ratios, 0.5), times * log(large.vertex_count) / log(small.vertex_count));
        figures_free(&ratios);
        floor_plan_free(&small);
        floor_plan_free(&large);
    }
    globfree(&found);
}

static void time_scene(const char *name, scene *scene) {
    printf("%-30s %9u %9.2f\n", name, scene->mesh.triangle_count, median_ms(map_scene, scene));
    scene_free(scene);
}

int main(void) {
    compare_with_recast();
    measure_growth();
    printf("\n%-30s %9s %9s\n", "scan", "triangles", "map ms");
    glob_t scans = find_shared("rooms/scans/*.json");
    for (size_t i = 0; i < scans.gl_pathc; i++) {
        scene scene;
        reason why;
        or_exit(scan_file_load(&(scan_file_def){.path = scans.gl_pathv[i]}, &scene, NULL, &why), &why);
        time_scene(strrchr(scans.gl_pathv[i], '/') + 1, &scene);
    }
    globfree(&scans);
    scene arena = arena_room();
    time_scene("a made-up arena of 450 m2", &arena);
    return 0;
}
