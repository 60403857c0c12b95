/* `chicane scene`: shows what a scan holds, and saves it in the project's own format. */
#include <stdio.h>
#include <sys/stat.h>

#include "common/base/memory.h"
#include "common/import/scene_file.h"
#include "common/scene/scene_check.h"
#include "server/base/files.h"
#include "server/cli/commands.h"
#include "server/cli/json_output.h"
#include "server/import/scene_match.h"
#include "server/spaces/scan_file.h"

/* `match` may be NULL. */
static void print_json(const scene *scene, const scan_report *report, const scene_match *match) {
    cJSON *document = cJSON_CreateObject();
    scan_report_describe(report, document);
    if (match) {
        scene_match_describe(match, document);
    }
    json_add_number(document, "mesh_triangles", scene->mesh.triangle_count);
    json_add_number(document, "floor_y", scene_lowest_floor_y(scene));
    scene_file_describe(scene, document);
    json_output(document);
}

static void print_floors(const scene *scene) {
    vec2 low;
    vec2 high;
    scene_plan_bounds(scene, &low, &high);
    printf("area       %.1f m\u00B2, within x %.2f to %.2f and z %.2f to %.2f\n",
           (double)scene_floor_area(scene), (double)low.x, (double)high.x, (double)low.y, (double)high.y);
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        printf("floor      at y %.2f, with %u corners and %u %s\n", (double)floor->y, floor->outline.count,
               floor->hole_count, floor->hole_count == 1 ? "hole" : "holes");
    }
}

static void print_summary(const scene *scene, const scan_report *report, const scene_match *match) {
    printf("format     %s\n", report->file.format);
    if (report->mesh.frame.up != UP_AUTO) {
        printf("read with  --up %s --unit %s\n", mesh_up_names[report->mesh.frame.up],
               mesh_unit_names[report->mesh.frame.unit]);
    }
    if (report->file.room_count > 1) {
        printf("room       %u of %u\n", report->file.room, report->file.room_count);
    }
    if (match) {
        printf("matched    %.0f%% of the walls, within %.1f cm, by a turn of %.1f degrees\n",
               100.0 * match->overlap, 100.0 * match->error, (double)(match->to_old.yaw / DEGREE));
    }
    print_floors(scene);
    if (scene->has_ceiling) {
        printf("ceiling    at y %.2f\n", (double)scene->ceiling_y);
    }
    printf("walls      %u\n", scene->wall_count);
    if (scene->mesh.triangle_count > 0) {
        printf("mesh       %u triangles\n", scene->mesh.triangle_count);
    } else {
        printf("mesh       none, so tracks avoid only the walls and boxes\n");
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        const scene_keep_out *zone = &scene->keep_outs[i];
        printf("keep out   %s, %.1f m\u00B2\n", zone->label, (double)ring_area(&zone->outline));
    }
    printf("boxes      %u\n", scene->box_count);
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        printf("  %-12s %.2f by %.2f m at x %5.2f, z %5.2f, with its top at y %.2f\n", box->label,
               2.0 * box->half.x, 2.0 * box->half.z, (double)box->center.x, (double)box->center.z,
               (double)(box->center.y + box->half.y));
    }
}

static bool is_same_file(const char *path, const char *other_path) {
    struct stat file;
    struct stat other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

/* A scan holds more than a scene keeps, such as its other rooms. */
static bool save(const scene *scene, const char *scan_path, const char *path, reason *why) {
    if (is_same_file(path, scan_path)) {
        return refuse(why, "%s is the scan itself; save under another name", path);
    }
    buffer text = {0};
    scene_file_write(scene, &text);
    bool saved = file_write(path, &text, why);
    buffer_free(&text);
    return saved;
}

static bool move_onto(const char *old_path, scene *new, scene_match *match, reason *why) {
    scene old;
    bool is_matched = scan_file_load(&(scan_file_def){.path = old_path}, &old, NULL, why) &&
                      scene_match_move(&old, new, match, why);
    for (uint32_t i = 0; is_matched && i < old.keep_out_count; i++) {
        const scene_keep_out *zone = &old.keep_outs[i];
        scene_add_keep_out(new, zone->label, zone->outline.points, zone->outline.count);
    }
    scene_free(&old);
    return is_matched && scene_check(new, why);
}

int scene_command(int count, char **arguments) {
    scan_file_def scan = {0};
    const char *save_path = NULL;
    const char *old_path = NULL;
    bool as_json = false;
    const flag flags[] = {
        {.name = "SCAN",
         .help = "a room scan: MRUK, IWER, RoomPlan, Chicane's own, or a mesh in OBJ, PLY, glTF or GLB",
         .required = true,
         .text = &scan.path},
        scan_file_room_flag(&scan),
        scan_file_keep_out_flag(&scan),
        scan_file_up_flag(&scan),
        scan_file_unit_flag(&scan),
        {.name = "--match",
         .value_name = "OLD",
         .help = "move it onto an older scan of the same room, and keep that one's zones",
         .text = &old_path},
        {.name = "--save",
         .value_name = "FILE",
         .help = "write the scene in Chicane's format, which you can edit",
         .text = &save_path},
        {.name = "--json", .help = "print the scene as JSON", .on = &as_json},
    };
    const flags_def def = {.command = "chicane scene",
                           .summary = "Reads a room scan and shows its floors, walls, furniture and mesh.",
                           .flags = flags,
                           .flag_count = COUNT_OF(flags)};
    int exit_code = EXIT_DONE;
    if (!flags_accept(&def, count, arguments, &exit_code)) {
        return exit_code;
    }
    scene scene;
    scan_report report;
    scene_match match;
    reason why;
    if (!scan_file_load(&scan, &scene, &report, &why) ||
        (old_path && !move_onto(old_path, &scene, &match, &why)) ||
        (save_path && !save(&scene, scan.path, save_path, &why))) {
        fprintf(stderr, "chicane scene: %s\n", why.text);
        exit_code = EXIT_REFUSED;
    } else if (as_json) {
        print_json(&scene, &report, old_path ? &match : NULL);
    } else {
        print_summary(&scene, &report, old_path ? &match : NULL);
    }
    scene_free(&scene);
    return exit_code;
}
