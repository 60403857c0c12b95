#include "client/app/headset/play_area.h"

#include "client/view/draw/sheet.h"

#define ASTRAY_SECONDS 2.0f
#define ASTRAY_ANGLE (100 * DEGREE)
#define HEIGHT_SLACK 0.15f /* so that the world does not bob with every stroke */
#define REPORT_SECONDS 0.1

static vec3 bay_from_tracking(const aligner *aligner, vec3 point) {
    return rigid_apply(rigid_inverse(aligner->tracking_from_scene), point);
}

standing_spot spot_here(const frame *frame, const aligner *aligner) {
    rigid head = rigid_multiply(rigid_inverse(aligner->tracking_from_scene), frame->input->headset.head);
    return (standing_spot){aligner->frame, vec3_on_plan(head.position), vec3_on_plan(level_forward(head))};
}

bool spot_has_player(const spot *spot, const frame *frame) {
    vec3 offset = vec3_sub(frame->input->headset.head.position, spot->eyes.position);
    return vec2_length(vec3_on_plan(offset)) <= SPOT_RADIUS;
}

static void take_where_player_is(spot *spot, rigid head) {
    spot->eyes = (rigid){quat_looking(level_forward(head), VEC3_UP), head.position};
    spot->is_taken = spot->has_moved = true;
    spot->seconds_astray = 0;
}

static void take_assigned(spot *spot, const aligner *aligner, const standing_spot *assigned) {
    const rigid in_bay = {quat_looking((vec3){assigned->forward.x, 0, assigned->forward.y}, VEC3_UP),
                          {assigned->place.x, 0, assigned->place.y}};
    float height = spot->eyes.position.y;
    spot->eyes = rigid_multiply(aligner->tracking_from_scene, in_bay);
    spot->eyes.position.y = height;
}

static void come_after_player(spot *spot, const frame *frame) {
    rigid head = frame->input->headset.head;
    bool is_turned_away = vec3_dot(level_forward(head), rigid_forward(spot->eyes)) < cosf(ASTRAY_ANGLE);
    bool is_astray = !spot->is_assigned && (is_turned_away || !spot_has_player(spot, frame));
    spot->seconds_astray = is_astray ? spot->seconds_astray + frame->elapsed : 0;
    if (spot->seconds_astray > ASTRAY_SECONDS) {
        take_where_player_is(spot, head);
    }
    float gap = head.position.y - spot->eyes.position.y;
    bool is_gliding = spot->seconds_off_height > ASTRAY_SECONDS;
    bool is_off = fabsf(gap) > (is_gliding ? HEIGHT_SLACK / 10 : HEIGHT_SLACK);
    spot->seconds_off_height = is_off ? spot->seconds_off_height + frame->elapsed : 0;
    spot->eyes.position.y += is_gliding ? gap * frame_ease(frame, 0.3f) : 0;
}

void spot_follow(spot *spot, const frame *frame, const aligner *aligner, const client *client, bool is_held) {
    const headset_input *headset = &frame->input->headset;
    spot->has_moved = false;
    if (headset->has_origin_moved) {
        spot->is_taken &= headset->is_move_known;
        spot->eyes = headset->is_move_known ? rigid_multiply(headset->new_from_old, spot->eyes) : spot->eyes;
    }
    spot->is_taken &= is_held || spot->was_worn || !headset->is_worn;
    spot->was_worn = headset->is_worn;
    if (!frame->is_seen) {
        return;
    }
    if (!spot->is_taken) {
        take_where_player_is(spot, headset->head);
    }
    spot->is_assigned =
        client && aligner_is_aligned(aligner) && content_id_equal(client->desk.spot.frame, aligner->frame);
    if (spot->is_assigned) {
        take_assigned(spot, aligner, &client->desk.spot);
    }
    if (!is_held) {
        come_after_player(spot, frame);
    }
}

void spot_report(spot *spot, const frame *frame, const aligner *aligner, client *client) {
    const headset_input *headset = &frame->input->headset;
    if (client && client->has_bay && aligner_is_aligned(aligner) && frame->is_seen && headset->is_worn &&
        frame->now - spot->reported_at >= REPORT_SECONDS) {
        spot->reported_at = frame->now;
        client_report_place(client, vec3_on_plan(bay_from_tracking(aligner, headset->head.position)));
    }
}

void spot_draw(const spot *spot, const frame *frame) {
    rigid floor = rigid_multiply(spot->eyes, (rigid){quat_about((vec3){1, 0, 0}, -PI / 2), {0, 0, 0}});
    floor.position.y = frame_floor_y(frame) + 0.01f;
    sheet sheet =
        sheet_in_world(frame->output->list, LAYER_WORLD,
                       rigid_multiply(rigid_inverse(frame->output->tracking_from_scene), floor), SPOT_RADIUS);
    color tint = spot_has_player(spot, frame) ? COLOR_GOOD : COLOR_ACCENT;
    draw_panel(&sheet, (rect){-1, -1, 2, 2}, (panel_style){.fill = tint, .radius = 1, .border = 0.04f});
    draw_stroke(&sheet, (vec2){-0.15f, -0.65f}, (vec2){0, -0.8f}, 0.04f, tint);
    draw_stroke(&sheet, (vec2){0.15f, -0.65f}, (vec2){0, -0.8f}, 0.04f, tint);
}
