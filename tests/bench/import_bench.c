/* Import time and peak memory, for the largest real room and for ten times it, and at the limits.
 * Each case runs in a process of its own, so that the peak is its own; it includes the file's bytes. */
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/json/json.h"
#include "proto/stored/scene_codec.h"
#include "server/base/files.h"
#include "tests/bench/figures.h"
#include "tests/support/scan_text.h"

enum { USUAL_SIDE = 209, TENFOLD_SIDE = 660, RUNS = 3 }; /* 87,000 and 871,000 triangles */

static buffer base64_scan(uint32_t side) {
    scene room = scene_with_bumpy_mesh(side);
    buffer text =
        scan_text("{'type': 'scene', 'spatialEntities': [{'semanticLabel_META': 'FLOOR', 'bounded2D_META':"
                  "{'extent': {'width': 6, 'height': 6}}}, {'triangleMesh_META': {'vertices': ");
    scan_text_append_base64(&text, room.mesh.vertices, room.mesh.vertex_count * sizeof(vec3));
    buffer_printf(&text, ", \"indices\": ");
    scan_text_append_base64(&text, room.mesh.indices, room.mesh.triangle_count * (3 * sizeof(uint32_t)));
    buffer_printf(&text, "}}]}");
    scene_free(&room);
    return text;
}

static buffer listed_scan(uint32_t side) {
    scene room = scene_with_bumpy_mesh(side);
    buffer text = scan_text(
        "{'CoordinateSystem': 'Unity', 'Rooms': [{'Anchors': [{'SemanticClassifications': ['FLOOR'],"
        "'Transform': {'Translation': [0, 0, 0], 'Rotation': [270, 0, 0]},"
        "'PlaneBounds': {'Min': [0, 0], 'Max': [6, 6]}, 'GlobalMesh': {'Positions': ");
    for (uint32_t i = 0; i < room.mesh.vertex_count; i++) {
        vec3 at = room.mesh.vertices[i];
        buffer_printf(&text, "%c[%.8f,%.8f,%.8f]", i ? ',' : '[', at.x, at.y, at.z);
    }
    buffer_printf(&text, "], \"Indices\": ");
    for (uint32_t i = 0; i < 3 * room.mesh.triangle_count; i++) {
        buffer_printf(&text, "%c%u", i ? ',' : '[', room.mesh.indices[i]);
    }
    buffer_printf(&text, "]}}]}]}");
    scene_free(&room);
    return text;
}

/* A list of `count` texts that fills the largest file: the costliest items that there are. */
static buffer flood(uint32_t count) {
    buffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        buffer_printf(&text, "%c\"%*s\"", i ? ',' : '[', (int)((IMPORT_MAX_SIZE - 1) / count) - 3, "");
    }
    buffer_printf(&text, "]");
    return text;
}

static void print_codec(const scene *room) {
    buffer bytes = {0};
    double start = cpu_ms();
    scene_encode(room, SCENE_WHOLE, &bytes);
    double encoded = cpu_ms();
    scene back;
    if (!scene_decode(bytes.data, bytes.size, &back, &(reason){0})) {
        abort();
    }
    printf(" %10.1f %10.1f %10.1f\n", (double)bytes.size / 1e3, encoded - start, cpu_ms() - encoded);
    scene_free(&back);
    buffer_free(&bytes);
}

static void measure(const char *name, const buffer *text) {
    scene room = {0};
    reason why;
    bool imported = false;
    double least_ms = INFINITY;
    struct rusage usage;
    for (int run = 0; run < RUNS; run++) {
        scene_free(&room);
        double start = cpu_ms();
        imported = import_scan(text->data, text->size, IMPORT_LARGEST_ROOM, &room, &(import_report){0}, &why);
        least_ms = fmin(least_ms, cpu_ms() - start);
        if (run == 0) {
            getrusage(RUSAGE_SELF, &usage);
        }
    }
    printf("%-30s %8.2f %10u %10.1f %8.0f", name, (double)text->size / 1e6, room.mesh.triangle_count,
           least_ms, (double)usage.ru_maxrss * 1024 / 1e6);
    if (imported) {
        print_codec(&room);
    } else {
        printf("  refused: %.50s\n", why.text);
    }
    scene_free(&room);
}

/* The text comes from `make(size)`, or else from the file that `name` is the path of. */
static bool run_apart(const char *name, buffer (*make)(uint32_t size), uint32_t size) {
    fflush(stdout);
    if (fork() == 0) {
        buffer text = make ? make(size) : (buffer){0};
        bool has_text = make || file_read(name, IMPORT_MAX_SIZE, &text, &(reason){0});
        measure(make ? name : basename(name), &text);
        exit(has_text ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    return wait(&status) > 0 && status == 0;
}

static bool run_real_scans(void) {
    glob_t found = find_shared("rooms/scans/*.json");
    bool good = true;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        good &= run_apart(found.gl_pathv[i], NULL, 0);
    }
    globfree(&found);
    return good;
}

int main(void) {
    printf("%-30s %8s %10s %10s %8s %10s %10s %10s\n", "scan", "MB", "triangles", "import ms", "peak MB",
           "binary kB", "encode ms", "decode ms");
    bool good = run_apart("base64 mesh", base64_scan, USUAL_SIDE);
    good &= run_apart("base64 mesh, ten times", base64_scan, TENFOLD_SIDE);
    good &= run_apart("listed mesh", listed_scan, USUAL_SIDE);
    good &= run_apart("listed mesh, ten times", listed_scan, TENFOLD_SIDE);
    good &= run_apart("texts up to the item limit", flood, JSON_MAX_ITEMS - 1);
    good &= run_apart("texts past the item limit", flood, 2 * JSON_MAX_ITEMS);
    good &= run_real_scans();
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
