/* The pages that line a headset up with its bay, and that staff set the bay up with. */

#include "client/app/menus/pages.h"
#include "common/base/memory.h"

static void start_task(app *app, int task) {
    app->subpage = SUBPAGE_NONE;
    aligner_start(&app->aligner, (aligner_task)task);
}

static void put_off(app *app, UNUSED int unused) {
    aligner_put_off(&app->aligner);
}

static void send_scan(app *app, UNUSED int unused) {
    app->scan_uploader.is_wanted = true;
}

static void capture(app *app, UNUSED int unused) {
    app->scan_uploader.wants_capture = true;
}

static void set_spot(app *app, int is_here) {
    standing_spot spot = is_here ? play_area_spot_here(&app->frame, &app->aligner) : (standing_spot){0};
    if (client_request(app->server_link.client, &(message){.kind = MESSAGE_SET_SPOT, .spot = spot}) &&
        is_here) {
        messages_tell(&app->messages, "This headset's player will stand here, and face this way.");
    }
}

static const char *how_to_touch(const app_frame *frame) {
    return app_frame_count_hands(frame, HAND_CONTROLLER) > 0
               ? "Put the white dot of a controller on the mark, and pull its trigger."
               : "Put a fingertip on the mark, and pinch with your other hand.";
}

void page_align(app *app, menu *menu) {
    const aligner *aligner = &app->aligner;
    bool is_setting = aligner->task != ALIGNER_TOUCHING;
    bool is_done = aligner->task == ALIGNER_AWAITING_SERVER;
    menu_open(menu, is_setting ? "set marks" : "align",
              is_setting ? "Set the room's marks" : "Line up with the room");
    const char *step = LABEL("Touch mark %d of %d", aligner->touch_count + 1, MARK_COUNT);
    menu_field(menu, TONE_ACCENT, is_done ? "Saving the marks…" : step);
    menu_bar(menu, (float)aligner->touch_count / MARK_COUNT);
    const button_def buttons[] = {
        {"Start again", .act = start_task, .value = (int)aligner->task,
         .is_disabled = is_done || aligner->touch_count == 0},
        {"Not now", .act = put_off, .is_disabled = is_done},
    };
    menu_buttons(menu, buttons, COUNT_OF(buttons));
    if (aligner->has_problem) {
        menu_reason(menu, TONE_BAD, &aligner->problem);
    }
    menu_text(menu, TONE_PLAIN, "%s", how_to_touch(&app->frame));
    if (is_setting) {
        menu_text(menu, TONE_MUTED,
                  "Staff do this once. Stick three numbered marks where they will not move: "
                  "1 and 2 at least two paces apart, and 3 well to one side of them.");
    }
}

/* Until its first scan, whoever wears a headset may be the one who is setting the bay up. */
bool may_open_setup(const app *app) {
    const client *client = app->server_link.client;
    return client_has_leave(client) || (!client->bay.is_scanned && client->desk.time <= TIME_NEEDS_BOOKING);
}

static button_def line_up_button(const bay_status *bay) {
    return (button_def){"Line up again", .act = start_task, .value = ALIGNER_TOUCHING,
                        .is_disabled = content_id_is_none(bay->frame_id)};
}

button_def setup_button(const app *app) {
    return may_open_setup(app) ? (button_def){"Set up", .act = act_open_page, .value = SUBPAGE_SETUP}
                               : line_up_button(&app->server_link.client->bay);
}

void page_setup(app *app, menu *menu) {
    const bay_status *bay = &app->server_link.client->bay;
    bool is_aligned = aligner_is_aligned(&app->aligner);
    bool has_leave = client_has_leave(app->server_link.client);
    bool may_send = is_aligned && bay_takes_scan(bay, has_leave);
    scan_state scan = app->frame.input->headset.scan.state;
    menu_open(menu, "setup", "Set up");
    add_with_quit(app, menu,
                  (button_def){"Back", .act = act_open_page, .value = SUBPAGE_NONE, .is_primary = true});
    const button_def marks[] = {
        line_up_button(bay),
        {"New marks", .act = act_open_page, .value = SUBPAGE_CONFIRM_MARKS,
         .is_disabled = !bay_takes_marks(bay, has_leave)},
    };
    menu_buttons(menu, marks, COUNT_OF(marks));
    const button_def scans[] = {
        {"Scan the room", .act = capture, .is_disabled = !may_send || scan == SCAN_UNAVAILABLE},
        {"Send my scan", .act = send_scan, .is_disabled = !may_send || scan != SCAN_READY},
    };
    menu_buttons(menu, scans, COUNT_OF(scans));
    const desk_status *desk = &app->server_link.client->desk;
    const button_def spots[] = {
        {"Stand here", .act = set_spot, .value = true, .is_disabled = !is_aligned || !desk->has_leave},
        {"Stand anywhere", .act = set_spot,
         .is_disabled = content_id_is_none(desk->spot.frame) || !desk->has_leave},
    };
    menu_buttons(menu, spots, COUNT_OF(spots));
    add_upload_progress(app, menu);
    menu_text(menu, is_aligned ? TONE_GOOD : TONE_BAD, "This headset is %s with bay \"%s\".",
              is_aligned ? "lined up" : "not lined up", bay->name);
    if (bay->is_locked) {
        menu_text(menu, TONE_ACCENT, "Its scan and marks are locked in the console.");
    } else if (!has_leave) {
        menu_text(menu, TONE_ACCENT, "For the rest, staff press Allow set-up in the console.");
    }
    if (is_aligned) {
        menu_text(menu, TONE_MUTED, "The lines should lie on the real walls and furniture.");
    }
}

void page_confirm_marks(menu *menu) {
    menu_open(menu, "confirm marks", "Replace the marks?");
    menu_text(menu, TONE_PLAIN,
              "This is for staff, when a mark has moved. Every other headset in this bay will "
              "have to touch the new marks.");
    menu_button(menu,
                (button_def){"Keep them", .act = act_open_page, .value = SUBPAGE_SETUP, .is_primary = true});
    menu_button(menu, (button_def){"Replace them", .act = start_task, .value = ALIGNER_SETTING});
}
