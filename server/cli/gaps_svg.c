/* Lengths in the picture are pixels, with x to the right and z downwards. */
#include "server/cli/gaps_svg.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum { FEWEST_PIXELS = 900, MOST_PIXELS = 8000, PIXELS_FOR_A_GAP = 70, BORDER = 24, CAPTION_HEIGHT = 30 };

static const char *const FILLS[] = {"#dbeafe", "#dcfce7", "#fef3c7", "#ede9fe",
                                    "#cffafe", "#fce7f3", "#ecfccb", "#f1f5f9"};

static const char STYLE[] =
    "<style>path{stroke-linejoin:round}text{font:12px sans-serif;text-anchor:middle}"
    ".region{stroke:#475569;stroke-width:1.5}.name{fill:#fff}"
    ".gap{stroke:#1d4ed8;stroke-width:2}.walkway{stroke:#dc2626;stroke-width:4}"
    ".step{stroke:#92400e;stroke-width:2;stroke-dasharray:6 4}.high{stroke-dasharray:none}"
    ".swept{fill:none;stroke:#16a34a;stroke-opacity:.25;stroke-linecap:round}"
    ".path{fill:none;stroke:#15803d;stroke-width:2}.halo{stroke:#fff;stroke-width:3;stroke-linejoin:round}"
    ".caption{fill:#fff;font-size:14px;text-anchor:start}</style>\n";

typedef struct {
    buffer *text;
    vec2d low;
    double scale;
} canvas;

static vec2d pixels(const canvas *canvas, vec2d point) {
    return vec2d_add_scaled((vec2d){BORDER, BORDER}, canvas->scale, vec2d_sub(point, canvas->low));
}

/* Leaves the element open for more attributes. */
static void open_path(const canvas *canvas, const char *class, const vec2d *points, uint32_t count) {
    buffer_printf(canvas->text, "<path class=\"%s\" d=\"", class);
    for (uint32_t i = 0; i < count; i++) {
        vec2d at = pixels(canvas, points[i]);
        buffer_printf(canvas->text, "%s%.1f %.1f", i ? " " : "M", at.x, at.y);
    }
    buffer_printf(canvas->text, "\"");
}

static void draw_line(const canvas *canvas, const char *class, const vec2d *points, uint32_t count) {
    open_path(canvas, class, points, count);
    buffer_printf(canvas->text, "/>\n");
}

static void draw_width(const canvas *canvas, const clearance_gap *gap) {
    vec2d at = pixels(canvas, vec2d_lerp(gap->a, gap->b, 0.5));
    bool is_small = gap->width < 0.995;
    for (int is_halo = 1; is_halo >= 0; is_halo--) {
        buffer_printf(canvas->text, "<text%s x=\"%.1f\" y=\"%.1f\">%.3g %s</text>\n",
                      is_halo ? " class=\"halo\"" : "", at.x, at.y + 4,
                      is_small ? floor(100 * gap->width + 1e-3) : gap->width, is_small ? "cm" : "m");
    }
}

static void add_escaped(buffer *text, const char *name) {
    for (; *name; name++) {
        buffer_printf(text, *name == '<' || *name == '>' || *name == '&' ? "&#%d;" : "%c", *name);
    }
}

/* Of the boxes that bound a gap, which are the ones that the table names. */
static void draw_names(const canvas *canvas, const clearance_map *map, const scene *scene) {
    bool *is_named = memory_new(scene->box_count, sizeof *is_named);
    for (uint32_t i = 0; i < 2 * map->gap_count; i++) {
        const clearance_side *side = map->gaps[i / 2].sides[i % 2];
        if (side->kind == CLEARANCE_BOX && !is_named[side->index]) {
            is_named[side->index] = true;
            vec2d at = pixels(canvas, vec2d_of(vec3_on_plan(scene->boxes[side->index].center)));
            buffer_printf(canvas->text, "<text class=\"name\" x=\"%.1f\" y=\"%.1f\">", at.x, at.y + 4);
            add_escaped(canvas->text, side->name);
            buffer_printf(canvas->text, "</text>\n");
        }
    }
    free(is_named);
}

static void draw_map(const canvas *canvas, const clearance_map *map) {
    for (uint32_t i = 0; i < map->region_count; i++) {
        open_path(canvas, "region", map->regions[i].outline, map->regions[i].outline_count);
        buffer_printf(canvas->text, " fill=\"%s\"/>\n", FILLS[i % COUNT_OF(FILLS)]);
    }
    for (uint32_t i = 0; i < map->step_count; i++) {
        const clearance_step *step = &map->steps[i];
        draw_line(canvas, step->is_passable ? "step" : "step high", (vec2d[]){step->a, step->b}, 2);
    }
    for (uint32_t i = 0; i < map->gap_count; i++) {
        const clearance_gap *gap = &map->gaps[i];
        draw_line(canvas, clearance_is_narrow_walkway(map, gap) ? "gap walkway" : "gap",
                  (vec2d[]){gap->a, gap->b}, 2);
    }
}

static void draw_dead_ends(const canvas *canvas, const clearance_map *map) {
    clearance_dead_ends dead_ends = clearance_find_dead_ends(map);
    for (uint32_t i = 0; i < dead_ends.count; i++) {
        const clearance_gap *across = &dead_ends.items[i].across;
        draw_line(canvas, "gap walkway", (vec2d[]){across->a, across->b}, 2);
        draw_width(canvas, across);
    }
    free(dead_ends.items);
}

static extent extent_of_regions(const clearance_map *map) {
    extent box = map->region_count ? EXTENT_EMPTY : (extent){.high = {1, 0}};
    for (uint32_t i = 0; i < map->region_count; i++) {
        for (uint32_t corner = 0; corner < map->regions[i].outline_count; corner++) {
            extent_add(&box, map->regions[i].outline[corner]);
        }
    }
    return box;
}

/* A plan with more gaps gets a larger picture, to leave room for their widths. */
void gaps_svg(const clearance_map *map, const scene *scene, const clearance_path *path, double path_width,
              buffer *text) {
    extent box = extent_of_regions(map);
    double across = fmin(fmax(PIXELS_FOR_A_GAP * sqrt(map->gap_count), FEWEST_PIXELS), MOST_PIXELS);
    canvas canvas = {text, box.low, across / extent_span(box)};
    vec2d size = vec2d_add_scaled(pixels(&canvas, box.high), 1, (vec2d){BORDER, BORDER + CAPTION_HEIGHT});
    size.x = fmax(size.x, FEWEST_PIXELS / 2.0);
    buffer_printf(text,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 "
                  "%.0f %.0f\">\n"
                  "%s<rect width=\"100%%\" height=\"100%%\" fill=\"#475569\"/>\n",
                  size.x, size.y, size.x, size.y, STYLE);
    draw_map(&canvas, map);
    draw_names(&canvas, map, scene);
    if (path->count > 0) {
        open_path(&canvas, "swept", path->points, path->count);
        buffer_printf(text, " stroke-width=\"%.1f\"/>\n", path_width * canvas.scale);
        draw_line(&canvas, "path", path->points, path->count);
    }
    for (uint32_t i = 0; i < map->gap_count; i++) {
        draw_width(&canvas, &map->gaps[i]);
    }
    draw_dead_ends(&canvas, map);
    buffer_printf(text,
                  "<text class=\"caption\" x=\"%d\" y=\"%.0f\">%.1f by %.1f m. Blue: a gap. Red: a walkway "
                  "under %.0f cm."
                  "</text>\n</svg>\n",
                  BORDER, size.y - BORDER + 6, box.high.x - box.low.x, box.high.y - box.low.y,
                  100 * CLEARANCE_WALKWAY);
}
