#include "client/app/headset/proximity_warning.h"

#include "client/view/draw/sheet.h"
#include "client/view/environment/furniture.h"

#define HYSTERESIS 0.1f /* so that a player at the edge is not warned over and over */
#define STALE_SECONDS 1.0

/* Furniture counts if it is between the knees and a raised hand. */
#define BELOW_EYES 1.1f
#define ABOVE_EYES 0.5f

static const struct {
    float reach; /* from the head, across the floor */
    const char *warning;
} HAZARDS[HAZARD_COUNT] = {
    [HAZARD_FURNITURE] = {0.8f, "Careful: you are within reach of furniture."},
    [HAZARD_WALL] = {0.8f, "Careful: you are within reach of a wall."},
    [HAZARD_PLAYER] = {1.6f, "Careful: another player is within reach."},
};

typedef struct {
    rigid tracking_from_frame;
    vec3 head; /* in that frame */
    hazard last;
    proximity_warning found;
    float distance;
} search;

static void use_frame(search *search, const app_frame *frame, rigid tracking_from_frame) {
    search->tracking_from_frame = tracking_from_frame;
    search->head = rigid_apply(rigid_inverse(tracking_from_frame), frame->input->headset.head.position);
}

static void consider(search *search, hazard hazard, vec3 point) {
    float distance = vec2_distance(vec3_on_plan(point), vec3_on_plan(search->head));
    bool is_near = distance < HAZARDS[hazard].reach + (hazard == search->last ? HYSTERESIS : 0) &&
                   point.y > search->head.y - BELOW_EYES && point.y < search->head.y + ABOVE_EYES;
    bool is_worse =
        hazard > search->found.hazard || (hazard == search->found.hazard && distance < search->distance);
    if (is_near && is_worse) {
        search->found = (proximity_warning){hazard, rigid_apply(search->tracking_from_frame, point)};
        search->distance = distance;
    }
}

static void search_scene(search *search, const scene *scene) {
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        const scene_wall *wall = &scene->walls[i];
        vec2 nearest = segment_nearest_point(wall->a, wall->b, vec3_on_plan(search->head));
        consider(search, HAZARD_WALL,
                 (vec3){nearest.x, float_clamp(search->head.y, wall->y0, wall->y1), nearest.y});
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        rigid pose = furniture_pose(box);
        vec3 local = rigid_apply(rigid_inverse(pose), search->head);
        consider(search, HAZARD_FURNITURE,
                 rigid_apply(pose, vec3_highest(vec3_lowest(local, box->half), vec3_scale(box->half, -1))));
    }
}

static void search_neighbours(search *search, const whereabouts *neighbours) {
    for (uint32_t i = 0; i < neighbours->count; i++) {
        consider(search, HAZARD_PLAYER,
                 (vec3){neighbours->places[i].x, search->head.y, neighbours->places[i].y});
    }
}

void proximity_warning_update(proximity_warning *proximity_warning, const app_frame *frame,
                              const aligner *aligner, const client *client, const scene *bay_scene) {
    const scan_input *scan = &frame->input->headset.scan;
    search search = {.last = proximity_warning->hazard};
    if (scan->state == SCAN_READY) {
        use_frame(&search, frame, RIGID_IDENTITY);
        search_scene(&search, scan->scene);
    }
    if (client && aligner_is_aligned(aligner)) {
        use_frame(&search, frame, aligner->tracking_from_scene);
        if (bay_scene && scan->state != SCAN_READY) {
            search_scene(&search, bay_scene);
        }
        if (frame->now - client->neighbours_heard_at < STALE_SECONDS) {
            search_neighbours(&search, &client->neighbours);
        }
    }
    if (search.found.hazard > proximity_warning->hazard) {
        soundscape_play(&frame->output->sounds, SOUND_REFUSAL, app_frame_to_scene(frame, search.found.place),
                        1);
        soundscape_pulse(&frame->output->sounds, (haptic_pulse){0.7f, 0.2f});
    }
    *proximity_warning = search.found;
}

const char *proximity_warning_text(const proximity_warning *proximity_warning) {
    return HAZARDS[proximity_warning->hazard].warning;
}

void proximity_warning_draw(const proximity_warning *proximity_warning, const app_frame *frame) {
    if (proximity_warning->hazard == HAZARD_NONE) {
        return;
    }
    rigid pose =
        rigid_facing(app_frame_to_scene(frame, proximity_warning->place), frame->output->viewer.position);
    sheet sheet = sheet_in_world(frame->output->list, LAYER_FRONT, pose, 0.1f);
    draw_panel(&sheet, (rect){-4, -4, 8, 8},
               (panel_style){.fill = color_faded(COLOR_BAD, 0.2f), .radius = 1, .blur = 2});
    for (int line = -3; line <= 3; line++) {
        float at = (float)line;
        draw_stroke(&sheet, (vec2){at, -3.5f}, (vec2){at, 3.5f}, 0.06f, COLOR_BAD);
        draw_stroke(&sheet, (vec2){-3.5f, at}, (vec2){3.5f, at}, 0.06f, COLOR_BAD);
    }
}
