#include "client/app/headset/play_area.h"

#include "client/view/draw/sheet.h"

#define ASTRAY_SECONDS 2.0f
#define ASTRAY_ANGLE (100 * DEGREE)
#define HEIGHT_SLACK 0.15f /* so that the world does not bob with every stroke */
#define REPORT_SECONDS 0.1

static vec3 bay_from_tracking(const aligner *aligner, vec3 point) {
    return rigid_apply(rigid_inverse(aligner->tracking_from_scene), point);
}

standing_spot play_area_spot_here(const app_frame *frame, const aligner *aligner) {
    rigid head = rigid_multiply(rigid_inverse(aligner->tracking_from_scene), frame->input->headset.head);
    return (standing_spot){aligner->frame_id, vec3_on_plan(head.position), vec3_on_plan(level_forward(head))};
}

bool play_area_has_player(const play_area *play_area, const app_frame *frame) {
    vec3 offset = vec3_sub(frame->input->headset.head.position, play_area->eyes.position);
    return vec2_length(vec3_on_plan(offset)) <= PLAY_AREA_RADIUS;
}

static void take_where_player_is(play_area *play_area, rigid head) {
    play_area->eyes = (rigid){quat_looking(level_forward(head), VEC3_UP), head.position};
    play_area->is_taken = play_area->has_moved = true;
    play_area->seconds_astray = 0;
}

static void take_assigned(play_area *play_area, const aligner *aligner, const standing_spot *assigned) {
    const rigid in_bay = {quat_looking((vec3){assigned->forward.x, 0, assigned->forward.y}, VEC3_UP),
                          {assigned->place.x, 0, assigned->place.y}};
    float height = play_area->eyes.position.y;
    play_area->eyes = rigid_multiply(aligner->tracking_from_scene, in_bay);
    play_area->eyes.position.y = height;
}

static void come_after_player(play_area *play_area, const app_frame *frame) {
    rigid head = frame->input->headset.head;
    bool is_turned_away = vec3_dot(level_forward(head), rigid_forward(play_area->eyes)) < cosf(ASTRAY_ANGLE);
    bool is_astray = !play_area->is_assigned && (is_turned_away || !play_area_has_player(play_area, frame));
    play_area->seconds_astray = is_astray ? play_area->seconds_astray + frame->elapsed : 0;
    if (play_area->seconds_astray > ASTRAY_SECONDS) {
        take_where_player_is(play_area, head);
    }
    float gap = head.position.y - play_area->eyes.position.y;
    bool is_gliding = play_area->seconds_off_height > ASTRAY_SECONDS;
    bool is_off = fabsf(gap) > (is_gliding ? HEIGHT_SLACK / 10 : HEIGHT_SLACK);
    play_area->seconds_off_height = is_off ? play_area->seconds_off_height + frame->elapsed : 0;
    play_area->eyes.position.y += is_gliding ? gap * app_frame_ease(frame, 0.3f) : 0;
}

void play_area_update(play_area *play_area, const app_frame *frame, const aligner *aligner,
                      const client *client, bool is_held) {
    const headset_input *headset = &frame->input->headset;
    play_area->has_moved = false;
    if (headset->has_origin_moved) {
        play_area->is_taken &= headset->is_move_known;
        play_area->eyes =
            headset->is_move_known ? rigid_multiply(headset->new_from_old, play_area->eyes) : play_area->eyes;
    }
    play_area->is_taken &= is_held || play_area->was_worn || !headset->is_worn;
    play_area->was_worn = headset->is_worn;
    if (!frame->is_seen) {
        return;
    }
    if (!play_area->is_taken) {
        take_where_player_is(play_area, headset->head);
    }
    play_area->is_assigned =
        client && aligner_is_aligned(aligner) && content_id_equal(client->desk.spot.frame, aligner->frame_id);
    if (play_area->is_assigned) {
        take_assigned(play_area, aligner, &client->desk.spot);
    }
    if (!is_held) {
        come_after_player(play_area, frame);
    }
}

void play_area_report(play_area *play_area, const app_frame *frame, const aligner *aligner, client *client) {
    const headset_input *headset = &frame->input->headset;
    if (client && client->has_bay && aligner_is_aligned(aligner) && frame->is_seen && headset->is_worn &&
        frame->now - play_area->reported_at >= REPORT_SECONDS) {
        play_area->reported_at = frame->now;
        client_report_place(client, vec3_on_plan(bay_from_tracking(aligner, headset->head.position)));
    }
}

void play_area_draw(const play_area *play_area, const app_frame *frame) {
    rigid floor = rigid_multiply(play_area->eyes, (rigid){quat_about((vec3){1, 0, 0}, -PI / 2), {0, 0, 0}});
    floor.position.y = app_frame_floor_y(frame) + 0.01f;
    sheet sheet = sheet_in_world(frame->output->list, LAYER_WORLD,
                                 rigid_multiply(rigid_inverse(frame->output->tracking_from_scene), floor),
                                 PLAY_AREA_RADIUS);
    color tint = play_area_has_player(play_area, frame) ? COLOR_GOOD : COLOR_ACCENT;
    draw_panel(&sheet, (rect){-1, -1, 2, 2}, (panel_style){.fill = tint, .radius = 1, .border = 0.04f});
    draw_stroke(&sheet, (vec2){-0.15f, -0.65f}, (vec2){0, -0.8f}, 0.04f, tint);
    draw_stroke(&sheet, (vec2){0.15f, -0.65f}, (vec2){0, -0.8f}, 0.04f, tint);
}
