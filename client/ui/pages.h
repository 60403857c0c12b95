/* Every menu of the app. Each page is a function that lists its widgets, beside the functions that its
 * buttons call. */
#pragma once

#include "client/ui/app_state.h"

/* Takes the menu key and what is typed. Call it once a frame. */
void pages_follow_player(app *app);

/* Builds whichever page suits how things stand, or none. */
void pages_build(app *app);

/* pages_server.c */
void page_servers(app *app, menu *menu);
void page_address(app *app, menu *menu);
void page_address_take_keys(app *app);
void page_connecting(app *app, menu *menu);
void page_failed(app *app, menu *menu, const reason *why);

/* pages_staging.c */
void page_staging(app *app, menu *menu);
void page_replay(app *app, menu *menu);

/* pages_station.c */
void page_align(app *app, menu *menu);
void page_setup(app *app, menu *menu);
void page_confirm_marks(menu *menu);

/* pages_room.c */
void page_room(app *app, menu *menu);
void page_track(app *app, menu *menu);
void page_match(app *app, menu *menu);

/* What several pages share. */
void act_detour(app *app, int page);
void act_quit(app *app, int unused);
void act_next_car(app *app, int unused);
void add_upload_progress(const app *app, menu *menu);

#define UNUSED __attribute__((unused))
