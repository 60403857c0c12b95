#include "client/app/widgets/panel.h"

#include <string.h>

#include "client/app/widgets/world_labels.h"
#include "common/base/text.h"

#define UNIT 0.00085f /* metres */
#define BUTTON_RISE 0.01f
#define HOVER_REACH 0.07f
#define CLAIM_REACH 0.1f /* a hand this near is working the menu, and neither drives nor places */

/* Where it appears: a forearm away, below the eyes, and to one side of whatever the player is looking at. */
#define REACH 0.46f
#define DROP 0.04f
#define ASIDE (24 * DEGREE)
#define WELL_ASIDE (34 * DEGREE)
#define TILT (18 * DEGREE)

/* It stays put while it can be used, and comes after a player who has walked or turned away. */
#define ASTRAY_DISTANCE 0.95f
#define ASTRAY_HEIGHT 0.4f
#define ASTRAY_ANGLE (80 * DEGREE)
#define ASTRAY_SECONDS 1.5f

#define WINDOW_MARGIN 16.0f
#define PICTURE_SHARE 0.42f /* of an upright phone, at the least */

static rigid pose_for(const panel *panel, rigid head) {
    vec3 direction =
        quat_rotate(quat_about(VEC3_UP, panel->keeps_clear ? WELL_ASIDE : ASIDE), level_forward(head));
    vec3 top = vec3_add_scaled(vec3_add_scaled(head.position, REACH, direction), -DROP, VEC3_UP);
    rigid pose = rigid_facing(top, head.position);
    pose.rotation = quat_multiply(pose.rotation, quat_about((vec3){1.0f, 0.0f, 0.0f}, -TILT));
    return rigid_multiply(pose, rigid_at((vec3){-MENU_WIDTH * UNIT / 2, 0.0f, 0.0f}));
}

static bool is_astray(const panel *panel, rigid head) {
    vec3 offset = vec3_sub(rigid_apply(panel->pose, (vec3){MENU_WIDTH * UNIT / 2, 0, 0}), head.position);
    vec2 across = vec3_on_plan(offset);
    bool is_behind = rigid_apply(rigid_inverse(panel->pose), head.position).z < 0.1f;
    return is_behind || vec2_length(across) > ASTRAY_DISTANCE || fabsf(offset.y + DROP) > ASTRAY_HEIGHT ||
           vec2_dot(vec2_unit(across), vec3_on_plan(level_forward(head))) < cosf(ASTRAY_ANGLE);
}

static void place(panel *panel, const app_frame *frame) {
    const headset_input *headset = &frame->input->headset;
    if (!panel->is_placed || headset->has_origin_moved) {
        panel->pose = pose_for(panel, headset->head);
        panel->is_placed = true;
        panel->is_travelling = false;
        memset(panel->pokes, 0, sizeof panel->pokes);
    }
    bool is_in_use = panel->touched[HAND_LEFT] != NO_WIDGET || panel->touched[HAND_RIGHT] != NO_WIDGET;
    bool is_wanted = !is_in_use && !panel->is_travelling && is_astray(panel, headset->head);
    panel->seconds_astray = is_wanted ? panel->seconds_astray + frame->elapsed : 0.0f;
    if (panel->seconds_astray > ASTRAY_SECONDS || frame->menu_call.went_down) {
        panel->destination = pose_for(panel, headset->head);
        panel->is_travelling = true;
    }
    if (panel->is_travelling) {
        float share = app_frame_ease(frame, 0.08f);
        panel->pose.position = vec3_lerp(panel->pose.position, panel->destination.position, share);
        panel->pose.rotation = quat_blend(panel->pose.rotation, panel->destination.rotation, share);
        panel->is_travelling = vec3_distance(panel->pose.position, panel->destination.position) > 0.005f;
        memset(panel->pokes, 0, sizeof panel->pokes); /* a panel that runs into a hand is not being poked */
    }
}

static vec2 on_menu(float x, float y) {
    return (vec2){x / UNIT, -y / UNIT};
}

static int follow_hand(panel *panel, app_frame *frame, hand_side side) {
    const hand_input *hand = &frame->hands[side];
    poke *poke = &panel->pokes[side];
    int last_touched = panel->touched[side];
    panel->touched[side] = NO_WIDGET;
    if (hand->kind == HAND_ABSENT) {
        memset(poke, 0, sizeof *poke);
        return NO_WIDGET;
    }
    vec3 tip = rigid_apply(rigid_inverse(panel->pose), hand->tip);
    vec2 point = on_menu(tip.x, tip.y);
    frame->is_hand_at_menu[side] =
        fabsf(tip.z) < CLAIM_REACH && rect_contains((rect){0, 0, MENU_WIDTH, panel->menu.height}, point);

    vec2 crossing;
    bool is_poke = poke_update(poke, tip, &crossing) && !frame->squeezes[side].is_down;
    int pressed = is_poke ? menu_button_at(&panel->menu, on_menu(crossing.x, crossing.y)) : NO_WIDGET;
    poke->has_poked |= pressed != NO_WIDGET;
    bool is_near = (poke->is_armed || poke->has_poked) && fabsf(tip.z) < HOVER_REACH;
    int touched = is_near ? menu_button_at(&panel->menu, point) : NO_WIDGET;
    if (touched != NO_WIDGET) {
        panel->touched[side] = touched;
        panel->look.is_hovered[touched] = true;
        panel->look.depth[touched] = float_clamp(1.0f - tip.z / BUTTON_RISE, 0.0f, 1.0f);
    }
    if (pressed != NO_WIDGET || (touched != NO_WIDGET && touched != last_touched && !poke->has_poked)) {
        app_frame_feedback(frame, side, pressed != NO_WIDGET ? SOUND_PRESS : SOUND_HOVER, hand->tip);
    }
    return pressed;
}

/* A hand that swings through a menu in the middle of a game is not poking it. */
static int follow_hands(panel *panel, app_frame *frame, bool gives_way) {
    place(panel, frame);
    if (gives_way) {
        memset(panel->pokes, 0, sizeof panel->pokes);
        panel->touched[HAND_LEFT] = panel->touched[HAND_RIGHT] = NO_WIDGET;
        return NO_WIDGET;
    }
    int left = follow_hand(panel, frame, HAND_LEFT);
    int right = follow_hand(panel, frame, HAND_RIGHT);
    return right != NO_WIDGET ? right : left;
}

static vec2 window_in_units(const panel *panel, const app_frame *frame) {
    return vec2_scale(frame->input->window.size, 1.0f / panel->scale);
}

static bool goes_below(const panel *panel, const app_frame *frame) {
    vec2 size = window_in_units(panel, frame);
    return frame->is_touch && size.y > size.x && size.x < 2 * MENU_WIDTH;
}

static vec2 window_corner(const panel *panel) {
    return (vec2){panel->corner.x, panel->corner.y - panel->scroll};
}

static float most_scroll(const panel *panel, const app_frame *frame) {
    return float_max(panel->corner.y + panel->menu.height + WINDOW_MARGIN - window_in_units(panel, frame).y,
                     0.0f);
}

/* One below the picture grows upward, but never while a finger is on its way to a button. */
static void place_in_window(panel *panel, const app_frame *frame) {
    vec2 size = window_in_units(panel, frame);
    if (!goes_below(panel, frame)) {
        panel->corner = (vec2){WINDOW_MARGIN, WINDOW_MARGIN};
    } else if (!panel->is_placed || !(frame->primary.is_down || panel->is_grabbed)) {
        panel->corner =
            (vec2){(size.x - MENU_WIDTH) / 2,
                   float_max(PICTURE_SHARE * size.y, size.y - WINDOW_MARGIN - panel->menu.height)};
    }
    panel->is_placed = true;
}

static void follow_drag(panel *panel, const app_frame *frame) {
    vec2 pointer = frame->input->window.pointer;
    if (frame->primary.went_down) {
        panel->pressed_at = pointer;
        panel->scroll_at_press = panel->scroll;
        panel->is_grabbed = frame->is_pointer_at_menu;
    }
    float pulled = panel->pressed_at.y - pointer.y;
    panel->is_grabbed &= frame->primary.is_down;
    panel->is_scrolling = panel->is_grabbed && most_scroll(panel, frame) > 0.0f &&
                          (panel->is_scrolling || fabsf(pulled) > app_frame_click_slop(frame));
    float wanted = panel->is_scrolling ? panel->scroll_at_press + pulled / panel->scale : panel->scroll;
    panel->scroll = frame->is_touch ? float_clamp(wanted, 0.0f, most_scroll(panel, frame)) : 0.0f;
}

static int follow_mouse(panel *panel, app_frame *frame) {
    const menu *menu = &panel->menu;
    vec2 point = vec2_scale(frame->input->window.pointer, 1.0f / panel->scale);
    point = vec2_sub(point, window_corner(panel));
    frame->is_pointer_at_menu = rect_contains((rect){0, 0, MENU_WIDTH, menu->height}, point);
    follow_drag(panel, frame);
    if (frame->is_touch && (panel->is_scrolling || frame->is_pinching)) {
        panel->held[0] = '\0';
        return NO_WIDGET;
    }
    int pointed = menu_button_at(menu, point);
    if (pointed != NO_WIDGET && pointed != panel->pointed && !frame->is_touch) {
        app_frame_chime(frame, SOUND_HOVER);
    }
    panel->pointed = pointed;
    const char *label = pointed == NO_WIDGET ? "" : menu->widgets[pointed].label;
    if (frame->primary.went_down) {
        text_copy(panel->held, sizeof panel->held, label);
    }
    bool is_held = pointed != NO_WIDGET && strcmp(panel->held, label) == 0;
    if (is_held || (pointed != NO_WIDGET && !frame->is_touch)) {
        panel->look.is_hovered[pointed] = true;
        panel->look.depth[pointed] = is_held ? 1.0f : 0.0f;
    }
    if (frame->primary.is_down) {
        return NO_WIDGET;
    }
    panel->held[0] = '\0';
    return is_held ? pointed : NO_WIDGET;
}

static int follow_keys(panel *panel, const app_frame *frame) {
    const bool *pressed = frame->input->window.pressed;
    int step = pressed[PRESS_NEXT] - pressed[PRESS_PREVIOUS];
    if (step != 0) {
        panel->focus = menu_button_beside(&panel->menu, panel->focus, step);
        app_frame_chime(frame, SOUND_HOVER);
    }
    if (panel->focus == NO_WIDGET || panel->focus >= panel->menu.count) {
        return pressed[PRESS_CONFIRM] ? menu_primary_button(&panel->menu) : NO_WIDGET;
    }
    panel->look.is_hovered[panel->focus] = true;
    return pressed[PRESS_CONFIRM] && panel->menu.widgets[panel->focus].act ? panel->focus : NO_WIDGET;
}

static int follow_window(panel *panel, app_frame *frame) {
    place_in_window(panel, frame);
    int clicked = follow_mouse(panel, frame);
    int pressed = clicked != NO_WIDGET ? clicked : follow_keys(panel, frame);
    if (pressed != NO_WIDGET) {
        app_frame_chime(frame, SOUND_PRESS);
    }
    return pressed;
}

const widget *panel_update(panel *panel, app_frame *frame, bool gives_way) {
    if (panel->menu.page != panel->last_page) {
        panel->last_page = panel->menu.page;
        panel->scroll = 0.0f;
        panel->focus = panel->pointed = panel->touched[HAND_LEFT] = panel->touched[HAND_RIGHT] = NO_WIDGET;
    }
    float opacity = float_lerp(panel->look.opacity, gives_way ? 0.2f : 1.0f, app_frame_ease(frame, 0.15f));
    panel->look = (menu_look){.opacity = panel->is_placed ? opacity : 1.0f};
    /* A full room's page can be taller than a window. For fingers it keeps its size, and scrolls. */
    float fitting = frame->input->window.size.y / (panel->menu.height + 2 * WINDOW_MARGIN);
    panel->scale = float_min(app_frame_window_scale(frame), frame->is_touch ? INFINITY : fitting);
    frame->is_hand_at_menu[HAND_LEFT] = frame->is_hand_at_menu[HAND_RIGHT] = frame->is_pointer_at_menu =
        false;
    if (!panel->menu.page || !frame->is_seen) {
        panel->is_placed = false;
        return NULL;
    }
    int pressed = frame->is_headset ? follow_hands(panel, frame, gives_way) : follow_window(panel, frame);
    return pressed == NO_WIDGET ? NULL : &panel->menu.widgets[pressed];
}

static void draw_scroll_bar(const panel *panel, const app_frame *frame, const sheet *sheet) {
    float height = panel->menu.height - 2 * WINDOW_MARGIN;
    float hidden = most_scroll(panel, frame);
    float length = (height - hidden) * (height - hidden) / height;
    float top = WINDOW_MARGIN + (height - length) * panel->scroll / hidden;
    draw_panel(sheet, (rect){MENU_WIDTH - 11, top, 5, length},
               (panel_style){.fill = COLOR_MUTED, .radius = 5});
}

void panel_draw(const panel *panel, const app_frame *frame, const char *message) {
    if (!panel->menu.page) {
        return;
    }
    draw_list *list = frame->output->list;
    menu_look look = panel->look;
    if (!frame->is_headset) {
        sheet sheet = sheet_on_overlay(list, vec2_scale(window_corner(panel), panel->scale), panel->scale);
        menu_draw(&panel->menu, &sheet, &look);
        if (frame->is_touch && most_scroll(panel, frame) > WINDOW_MARGIN) {
            draw_scroll_bar(panel, frame, &sheet);
        }
        return;
    }
    rigid pose = rigid_multiply(rigid_inverse(frame->output->tracking_from_scene), panel->pose);
    sheet sheet = sheet_in_world(list, LAYER_FRONT, pose, UNIT);
    look.rise = vec3_scale(rigid_forward(pose), -BUTTON_RISE);
    menu_draw(&panel->menu, &sheet, &look);

    if (message) {
        draw_bubble(&sheet, (vec2){MENU_WIDTH / 2, -8.0f}, MENU_WIDTH - 36.0f, COLOR_ACCENT, message);
    }

    /* The panel hides the real hand, so a ring that closes as the tip comes near shows where it will land. */
    for (int side = 0; side < HAND_COUNT; side++) {
        if (frame->is_hand_at_menu[side]) {
            vec3 tip = rigid_apply(rigid_inverse(panel->pose), frame->hands[side].tip);
            vec2 at = on_menu(tip.x, tip.y);
            float radius = 4.0f + 0.15f * float_max(tip.z, 0.0f) / UNIT;
            draw_panel(&sheet, rect_around(at, radius, radius),
                       (panel_style){.fill = COLOR_WHITE, .radius = radius, .border = 2});
        }
    }
}

rigid panel_locate(const panel *panel, bool is_headset, int index) {
    vec2 middle = rect_middle(panel->menu.widgets[index].area);
    if (is_headset) {
        return rigid_multiply(panel->pose, rigid_at((vec3){middle.x * UNIT, -middle.y * UNIT, 0.0f}));
    }
    vec2 place = vec2_scale(vec2_add(window_corner(panel), middle), panel->scale);
    return rigid_at((vec3){place.x, place.y, 0.0f});
}

rect panel_free_area(const panel *panel, const app_frame *frame) {
    vec2 size = frame->input->window.size;
    if (!panel->menu.page || frame->is_headset) {
        return (rect){0, 0, size.x, size.y};
    }
    if (goes_below(panel, frame)) {
        return (rect){0, 0, size.x, panel->corner.y * panel->scale};
    }
    float width = (WINDOW_MARGIN + MENU_WIDTH) * panel->scale;
    return (rect){width, 0, size.x - width, size.y};
}
