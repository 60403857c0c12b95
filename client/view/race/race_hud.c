#include "client/view/race/race_hud.h"

#include <stdio.h>

#include "client/view/board.h"
#include "client/view/race/car_model.h"
#include "common/games/race/race.h"

enum { MICROSECONDS_PER_SECOND = 1000000 };

/* In points. */
#define WINDOW_MARGIN 16.0f
#define STANDINGS_WIDTH 236.0f
#define ROW_HEIGHT 28.0f
#define PADDING 8.0f
#define GAP_WIDTH 72.0f
#define STATUS_WIDTH 236.0f
#define STATUS_HEIGHT 104.0f
#define ABOVE_TAG 48.0f

#define PERSONAL_SPACE \
    0.7f /* metres: a player who stands at the start line does not get a board in the face */
#define GO_SECONDS 0.9f
#define NEWS_SECONDS 2.2f

static uint32_t current_lap(const race_state *state, const race_car *car) {
    return car->laps_done < state->laps ? car->laps_done + 1 : state->laps;
}

static int seat_in_place(const view_frame *frame, uint32_t place) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (frame->standings[seat].place == place) {
            return seat;
        }
    }
    return NO_SEAT;
}

/* The leader's lap, and how far behind the others are. */
static short_text progress_text(const view_frame *frame, int seat) {
    const race_state *state = race_state_of(frame->sight->state);
    const race_car *car = &state->cars[seat];
    const race_car *leader = &state->cars[seat_in_place(frame, 1)];
    short_text text = {"left"};
    if (frame->standings[seat].finished) {
        return time_text(frame->standings[seat].time_us);
    }
    if (car->presence == RACE_DROPPED) {
        return (short_text){"away"};
    }
    if (car->presence == RACE_PRESENT && (car == leader || race_car_has_finished(state, leader))) {
        snprintf(text.text, sizeof text.text, "Lap %u/%u", current_lap(state, car), state->laps);
    } else if (car->presence == RACE_PRESENT) {
        float lap = race_world_of(frame->sight->world)->road.length;
        float behind = (float)(leader->lap - car->lap) * lap + leader->distance - car->distance;
        snprintf(text.text, sizeof text.text, "+%.*f m", behind < 100, (double)float_clamp(behind, 0, 9999));
    }
    return text;
}

/* Somebody who races alone has only their own status. */
static bool has_standings(const view_frame *frame) {
    return frame->sight->own_seat == NO_SEAT || seat_in_place(frame, 2) != NO_SEAT;
}

static float standings_height(const view_frame *frame) {
    float height = 2 * PADDING;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        height += frame->standings[seat].place > 0 ? ROW_HEIGHT : 0;
    }
    return height;
}

static void draw_standings(const sheet *sheet, vec2 corner, const view_frame *frame) {
    board_draw_backing(sheet, (rect){corner.x, corner.y, STANDINGS_WIDTH, standings_height(frame)});
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        uint32_t place = frame->standings[seat].place;
        if (place == 0) {
            continue;
        }
        rect row = {corner.x + PADDING, corner.y + PADDING + (float)(place - 1) * ROW_HEIGHT,
                    STANDINGS_WIDTH - 2 * PADDING, ROW_HEIGHT};
        bool is_own = seat == frame->sight->own_seat;
        if (is_own) {
            draw_panel(sheet, row, (panel_style){.fill = COLOR_RAISED, .radius = 9});
        }
        board_draw_badge(sheet, (vec2){row.x + 15, row.y + ROW_HEIGHT / 2}, 10.5f, seat, place);
        draw_label(sheet, (rect){row.x + 33, row.y, row.width - GAP_WIDTH - 36, ROW_HEIGHT},
                   frame->sight->seats[seat].name,
                   (text_style){.size = 17, .color = is_own ? COLOR_ACCENT : COLOR_WHITE});
        draw_label(sheet, (rect){row.x + row.width - GAP_WIDTH - 6, row.y, GAP_WIDTH, ROW_HEIGHT},
                   progress_text(frame, seat).text,
                   (text_style){.size = 14, .color = COLOR_MUTED, .align = ALIGN_RIGHT});
    }
}

static void draw_figure(const sheet *sheet, vec2 at, const char *label, const char *figure) {
    draw_label(sheet, (rect){at.x, at.y, 40, ROW_HEIGHT}, label,
               (text_style){.size = 14, .color = COLOR_MUTED});
    draw_label(sheet, (rect){at.x + 42, at.y, 80, ROW_HEIGHT}, figure, (text_style){.size = 20});
}

static void draw_status(const sheet *sheet, vec2 corner, const view_frame *frame) {
    const race_state *state = race_state_of(frame->sight->state);
    const game_standing *standing = &frame->standings[frame->sight->own_seat];
    board_draw_backing(sheet, (rect){corner.x, corner.y, STATUS_WIDTH, STATUS_HEIGHT});
    draw_label(sheet, (rect){corner.x + 4, corner.y, 104, STATUS_HEIGHT}, place_text(standing->place).text,
               (text_style){.size = 48, .color = COLOR_ACCENT, .align = ALIGN_CENTER});

    short_text lap;
    snprintf(lap.text, sizeof lap.text, "%u / %u", current_lap(state, &state->cars[frame->sight->own_seat]),
             state->laps);
    uint64_t running_us = (uint64_t)((double)float_max(race_seconds(state), 0) * MICROSECONDS_PER_SECOND);
    vec2 at = {corner.x + 110, corner.y + 10};
    draw_figure(sheet, at, "Lap", lap.text);
    draw_figure(sheet, (vec2){at.x, at.y + ROW_HEIGHT}, "Time",
                time_text(standing->finished ? standing->time_us : running_us).text);
    draw_figure(sheet, (vec2){at.x, at.y + 2 * ROW_HEIGHT}, "Best",
                standing->best_us > 0 ? time_text(standing->best_us).text : "–");
}

static void hear_news(race_hud *hud, const view_frame *frame) {
    const sight *sight = frame->sight;
    const race_state *state = race_state_of(sight->state);
    hud->news_seconds = float_max(hud->news_seconds - frame->elapsed, 0);
    for (uint32_t i = 0; i < sight->event_count; i++) {
        const game_event *event = &sight->events[i];
        if (event->seat != sight->own_seat || event->kind != RACE_EVENT_LAP) {
            continue;
        }
        const race_car *car = &state->cars[event->seat];
        const char *words =
            car->laps_done > 1 && car->last_lap_us == car->best_lap_us ? "Best lap" : "Lap time";
        snprintf(hud->news, sizeof hud->news, "%s %s%s", words, time_text(car->last_lap_us).text,
                 car->laps_done + 1 == state->laps ? " · Final lap!" : "");
        hud->news_seconds = NEWS_SECONDS;
    }
}

/* Its foot is at (0, 0). */
static void draw_banner(const sheet *sheet, const char *text, color fill) {
    text_style style = {.size = 28, .color = board_ink_for(fill), .align = ALIGN_CENTER};
    float width = text_measure(sheet->list, text, style).x + 44;
    rect pill = {-width / 2, -48, width, 48};
    draw_panel(sheet, pill, (panel_style){.fill = fill, .radius = pill.height});
    draw_label(sheet, pill, text, style);
}

/* Each figure lands with a bounce. */
static void draw_countdown(const sheet *page, float seconds) {
    short_text figure = {"GO!"};
    if (seconds < 0) {
        snprintf(figure.text, sizeof figure.text, "%d", (int)ceilf(-seconds));
    }
    sheet bounced = sheet_within(page, (vec2){0, -56}, 1 + 0.45f * expf(-9 * (seconds - floorf(seconds))));
    draw_label(&bounced, (rect){-200, -80, 400, 160}, figure.text,
               (text_style){.size = 130,
                            .color = seconds < 0 ? COLOR_ACCENT : COLOR_GOOD,
                            .align = ALIGN_CENTER,
                            .outline = COLOR_PANEL});
}

static void draw_message(const race_hud *hud, const sheet *sheet, const view_frame *frame) {
    const race_state *state = race_state_of(frame->sight->state);
    int own = frame->sight->own_seat;
    if (state->paused) {
        draw_banner(sheet, "Paused", COLOR_PANEL);
    } else if (race_seconds(state) < GO_SECONDS) {
        draw_countdown(sheet, race_seconds(state));
    } else if (own != NO_SEAT && frame->standings[own].finished) {
        char text[48];
        snprintf(text, sizeof text, "Finished %s!", place_text(frame->standings[own].place).text);
        draw_banner(sheet, text, COLOR_ACCENT);
    } else if (own != NO_SEAT && race_car_is_going_wrong_way(&state->cars[own])) {
        draw_banner(sheet, "Wrong way! Turn round", COLOR_BAD);
    } else if (hud->news_seconds > 0) {
        draw_banner(sheet, hud->news, color_faded(COLOR_PANEL, 4 * hud->news_seconds));
    }
}

static vec3 above_car(const view_frame *frame, int seat) {
    float length = race_world_of(frame->sight->world)->handling.car_length;
    return vec3_add_scaled(frame->sight->seats[seat].pose.position, 1.5f * CAR_HEIGHT * length, VEC3_UP);
}

/* With no HUD, the player's own tag is where their place and lap are. */
static void show_tags(race_hud *hud, const view_frame *frame) {
    const sight *sight = frame->sight;
    const race_state *state = race_state_of(sight->state);
    name_tag tags[MAX_SEATS] = {0};
    char own_text[48];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        bool is_own = seat == sight->own_seat;
        const race_car *car = &state->cars[seat];
        if (!sight->seats[seat].plays || !race_car_is_on_road(car) || (is_own && sight->is_in_cockpit)) {
            continue;
        }
        tags[seat] = (name_tag){true, above_car(frame, seat), sight->seats[seat].name};
        if (is_own && !frame_has_window(frame)) {
            snprintf(own_text, sizeof own_text, "%s · Lap %u/%u",
                     place_text(frame->standings[seat].place).text, current_lap(state, car), state->laps);
            tags[seat].text = race_seconds(state) < GO_SECONDS ? "Your car" : own_text;
        }
    }
    name_tags_show(&hud->tags, tags, frame);
}

static void show_on_window(const race_hud *hud, const view_frame *frame) {
    if (has_standings(frame)) {
        sheet left = board_on_window(frame, (vec2){0, 0});
        draw_standings(&left, (vec2){WINDOW_MARGIN, WINDOW_MARGIN}, frame);
    }
    if (frame->sight->own_seat != NO_SEAT) {
        sheet right = board_on_window(frame, (vec2){1, 0});
        draw_status(&right, (vec2){-WINDOW_MARGIN - STATUS_WIDTH, WINDOW_MARGIN}, frame);
    }
    sheet middle = board_on_window(frame, (vec2){0.5f, 0.27f});
    draw_message(hud, &middle, frame);
}

static void show_in_world(const race_hud *hud, vec3 above_start, const view_frame *frame) {
    int own = frame->sight->own_seat;
    sheet board = board_in_world(frame, LAYER_FRONT, above_start);
    float top = has_standings(frame) ? -standings_height(frame) : 0;
    bool has_room = vec3_distance(frame->viewer, above_start) > PERSONAL_SPACE;
    if (has_room && has_standings(frame)) {
        draw_standings(&board, (vec2){-STANDINGS_WIDTH / 2, top}, frame);
    }
    if (own == NO_SEAT) {
        sheet over_board = sheet_within(&board, (vec2){0, top - 2 * PADDING}, 1);
        draw_message(hud, &over_board, frame);
        return;
    }
    if (has_room) {
        draw_status(&board, (vec2){-STATUS_WIDTH / 2, top - PADDING - STATUS_HEIGHT}, frame);
    }
    sheet over_car = board_in_world(frame, LAYER_FRONT, above_car(frame, own));
    over_car = sheet_within(&over_car, (vec2){0, -ABOVE_TAG}, 0.7f);
    draw_message(hud, &over_car, frame);
}

void race_hud_show(race_hud *hud, vec3 above_start, const view_frame *frame) {
    hear_news(hud, frame);
    if (frame->sight->result) {
        return;
    }
    show_tags(hud, frame);
    if (frame_has_window(frame)) {
        show_on_window(hud, frame);
    } else {
        show_in_world(hud, above_start, frame);
    }
}
