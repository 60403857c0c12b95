/* `chicane gaps`: lists the narrow places of a floor plan or a scan, and finds a way between two points. */
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "common/base/memory.h"
#include "server/base/files.h"
#include "server/cli/commands.h"
#include "server/cli/gaps_svg.h"
#include "server/cli/json_output.h"
#include "server/geometry/clearance/clearance_json.h"
#include "server/spaces/scan_file.h"

#define COMMAND "chicane gaps"

typedef struct {
    scan_file_def scan;
    const char *svg_path, *from_text, *to_text;
    int64_t low_cm, high_cm, step_cm, width_cm;
    bool as_json, is_plan;
    vec2d from, to;
} gaps_request;

typedef struct {
    scene scene;
    clearance_map map;
    double compute_ms;
    clearance_route route;
    clearance_path path;
    double path_width;
} gaps_answer;

/* Processor time, which a busy machine does not stretch. */
static double ms_since(clock_t started) {
    return 1000.0 * (double)(clock() - started) / CLOCKS_PER_SEC;
}

/* An OBJ is a floor plan unless it has walls, is too large for one, or comes with a flag for a mesh. One that
 * cannot be read counts as a plan, so that its mistake is found by its line. */
static bool is_plan(const scan_file_def *scan) {
    const char *ending = strrchr(scan->path, '.');
    if (!ending || strcasecmp(ending, ".obj") != 0 || scan->up || scan->unit) {
        return false;
    }
    buffer bytes = {0};
    floor_plan plan = {0};
    reason why;
    bool is_read = file_read(scan->path, PLAN_MAX_SIZE, &bytes, &why) &&
                   floor_plan_read(&plan, buffer_text(&bytes), bytes.size, &why);
    bool is_mesh = is_read ? floor_plan_has_walls(&plan) : bytes.size > PLAN_MAX_SIZE;
    floor_plan_free(&plan);
    buffer_free(&bytes);
    return !is_mesh;
}

static bool read_point(const char *flag, const char *text, vec2d *point, reason *why) {
    char *comma = NULL;
    char *rest = NULL;
    point->x = strtod(text, &comma);
    point->y = comma > text && *comma == ',' ? strtod(comma + 1, &rest) : NAN;
    return (isfinite(point->x) && isfinite(point->y) && rest && rest > comma + 1 && !*rest) ||
           refuse(why, "%s is \"%s\"; expected x and z in metres, such as 1.5,-2", flag, text);
}

static bool check_request(gaps_request *request, reason *why) {
    if (request->low_cm >= request->high_cm) {
        return refuse(why, "--low must be less than --high");
    }
    request->is_plan = is_plan(&request->scan);
    if (request->is_plan && (request->scan.room || request->scan.keep_outs)) {
        return refuse(why, "--room and --keep-out are for scans, and %s is a floor plan", request->scan.path);
    }
    if (!request->from_text && !request->to_text && !request->width_cm) {
        return true;
    }
    if (!request->from_text || !request->to_text) {
        return refuse(why, "a path needs both --from and --to");
    }
    return read_point("--from", request->from_text, &request->from, why) &&
           read_point("--to", request->to_text, &request->to, why);
}

static bool map_plan(const gaps_request *request, gaps_answer *answer, reason *why) {
    buffer bytes = {0};
    floor_plan plan = {0};
    bool is_read = file_read(request->scan.path, PLAN_MAX_SIZE, &bytes, why);
    bool is_mapped = is_read && floor_plan_read(&plan, buffer_text(&bytes), bytes.size, why);
    clock_t started = clock();
    is_mapped = is_mapped && clearance_map_of_plan(&answer->map, &plan, (double)request->step_cm / 100, why);
    answer->compute_ms = ms_since(started);
    if (is_read && !is_mapped) {
        reason_prefix(why, "%s: ", request->scan.path);
    }
    floor_plan_free(&plan);
    buffer_free(&bytes);
    return is_mapped;
}

static bool map_scan(const gaps_request *request, gaps_answer *answer, reason *why) {
    clearance_band band = {(float)request->low_cm / 100, (float)request->high_cm / 100,
                           (float)request->step_cm / 100};
    bool is_mapped = scan_file_load(&request->scan, &answer->scene, NULL, why);
    clock_t started = clock();
    is_mapped = is_mapped && clearance_map_of_scene(&answer->map, &answer->scene, band, why);
    answer->compute_ms = ms_since(started);
    return is_mapped;
}

static bool find_path(const gaps_request *request, gaps_answer *answer, reason *why) {
    answer->route = clearance_widest_route(&answer->map, request->from, request->to);
    answer->path_width = request->width_cm ? (double)request->width_cm / 100 : answer->route.width;
    return clearance_find_path(&answer->map, request->from, request->to, answer->path_width, &answer->path,
                               why);
}

static bool save_svg(const char *path, const gaps_answer *answer, reason *why) {
    buffer text = {0};
    gaps_svg(&answer->map, &answer->scene, &answer->path, answer->path_width, &text);
    bool saved = file_write(path, &text, why);
    buffer_free(&text);
    return saved;
}

static void print_json(const gaps_answer *answer) {
    cJSON *document = cJSON_CreateObject();
    json_add_number(document, "compute_ms", answer->compute_ms);
    clearance_json_fill(&answer->map, document);
    if (answer->path.count > 0) {
        cJSON *route = cJSON_AddObjectToObject(document, "route");
        json_add_number(route, "widest", answer->route.width);
        if (answer->route.has_bottleneck) {
            clearance_json_fill_gap(&answer->map, &answer->route.bottleneck,
                                    cJSON_AddObjectToObject(route, "bottleneck"));
        }
        json_add_number(route, "width", answer->path_width);
        json_add_number(route, "length", answer->path.length);
        cJSON_AddItemToObject(route, "path", clearance_json_points(answer->path.points, answer->path.count));
    }
    json_output(document);
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static void print_row(const clearance_gap *gap, const char *remark) {
    vec2d middle = vec2d_lerp(gap->a, gap->b, 0.5);
    printf("%7.3f m %9.2f %9.2f  %s and %s%s\n", gap->width, middle.x, middle.y, gap->sides[0]->name,
           gap->sides[1]->name, remark);
}

static void print_table(const clearance_map *map) {
    clearance_dead_ends dead_ends = clearance_find_dead_ends(map);
    uint32_t walkways = dead_ends.count;
    if (map->gap_count + dead_ends.count > 0) {
        printf("%9s %9s %9s  between\n", "width", "at x", "z");
    }
    for (uint32_t i = 0; i < map->gap_count; i++) {
        bool is_walkway = clearance_is_narrow_walkway(map, &map->gaps[i]);
        walkways += is_walkway;
        print_row(&map->gaps[i], is_walkway ? "  (narrow walkway)" : "");
    }
    for (uint32_t i = 0; i < dead_ends.count; i++) {
        const clearance_dead_end *way = &dead_ends.items[i];
        reason remark;
        reason_set(&remark, "  (narrow passage%s, %.1f m long)", way->leads_to_door ? " to a door" : "",
                   way->length);
        print_row(&way->across, remark.text);
    }
    free(dead_ends.items);
    printf("%u gap%s, %u region%s, %u layer%s; %u walkway%s under %.0f cm\n", map->gap_count,
           plural(map->gap_count), map->region_count, plural(map->region_count), map->layer_count,
           plural(map->layer_count), walkways, plural(walkways), 100 * CLEARANCE_WALKWAY);
}

static void print_route(const gaps_answer *answer) {
    printf("widest route  %.3f m", answer->route.width);
    if (answer->route.has_bottleneck) {
        reason gap;
        clearance_describe_gap(&answer->route.bottleneck, &gap);
        printf("; on the way, %s", gap.text);
    }
    printf("\npath          %.2f m long, for a width of %.3f m\n", answer->path.length, answer->path_width);
}

static int run(const gaps_request *request) {
    gaps_answer answer = {0};
    reason why;
    bool is_done = (request->is_plan ? map_plan : map_scan)(request, &answer, &why) &&
                   (!request->from_text || find_path(request, &answer, &why)) &&
                   (!request->svg_path || save_svg(request->svg_path, &answer, &why));
    if (!is_done) {
        fprintf(stderr, COMMAND ": %s\n", why.text);
    } else if (request->as_json) {
        print_json(&answer);
    } else if (request->from_text) {
        print_route(&answer);
    } else {
        print_table(&answer.map);
    }
    free(answer.path.points);
    scene_free(&answer.scene);
    clearance_map_free(&answer.map);
    return is_done ? EXIT_DONE : EXIT_REFUSED;
}

static flag centimetres_flag(const char *name, const char *help, int64_t *number, int64_t min) {
    return (flag){
        .name = name, .value_name = "CM", .help = help, .number = number, .min = min, .max = 100000};
}

int gaps_command(int count, char **arguments) {
    const clearance_band usual = CLEARANCE_WALKING;
    gaps_request request = {.low_cm = lrintf(100 * usual.low),
                            .high_cm = lrintf(100 * usual.high),
                            .step_cm = lrintf(100 * usual.max_step)};
    const flag flags[] = {
        {.name = "FILE",
         .help = "a room scan, or a floor plan: an .obj with no walls",
         .required = true,
         .text = &request.scan.path},
        scan_file_room_flag(&request.scan),
        scan_file_keep_out_flag(&request.scan),
        scan_file_up_flag(&request.scan),
        scan_file_unit_flag(&request.scan),
        centimetres_flag("--low", "in a scan, ignore what is lower than this (default: 7)", &request.low_cm,
                         0),
        centimetres_flag("--high", "in a scan, ignore what is higher than this (default: 180)",
                         &request.high_cm, 1),
        centimetres_flag("--step", "the highest step that can be crossed (default: 25)", &request.step_cm, 0),
        {.name = "--from",
         .value_name = "X,Z",
         .help = "find a path from this point",
         .text = &request.from_text},
        {.name = "--to", .value_name = "X,Z", .help = "to this one", .text = &request.to_text},
        centimetres_flag("--width", "for something this wide (default: the widest that fits)",
                         &request.width_cm, 1),
        {.name = "--svg", .value_name = "FILE", .help = "draw the map from above", .text = &request.svg_path},
        {.name = "--json", .help = "print the map as JSON", .on = &request.as_json},
    };
    const flags_def def = {.command = COMMAND,
                           .summary =
                               "Lists every narrow place of a room with its width, the narrowest first.",
                           .flags = flags,
                           .flag_count = COUNT_OF(flags)};
    int exit_code = EXIT_DONE;
    reason why;
    if (!flags_accept(&def, count, arguments, &exit_code)) {
        return exit_code;
    }
    return check_request(&request, &why) ? run(&request) : flags_complain(COMMAND, &why);
}
