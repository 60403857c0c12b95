#include "server/room/room.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/stored/world_codec.h"
#include "server/base/log.h"
#include "server/room/phase.h"
#include "server/room/seats.h"
#include "server/store/stored_formats.h"

room *room_create(const char *name, const game *game, room_services *services) {
    room *room = memory_new(1, sizeof *room);
    text_copy(room->name, sizeof room->name, name);
    room->game = game;
    room->services = services;
    room->settings = (room_settings){.goal = game->default_goal, .rival_skill = SKILL_CLUB};
    room->settings_revision = 1;
    room->build = (world_build){.game = game,
                                .options = card_default_options(game->card),
                                .scan = {.scans = &services->scans, .owner = room->name}};
    return room;
}

void room_free(room *room) {
    match_free(room->match);
    job_release((job *)room->saving_result);
    job_release(room->saving.job);
    world_build_free(&room->build);
    free(room);
}

static uint32_t kept_revision(const room *room) {
    return room->settings_revision + world_build_kept_revision(&room->build);
}

void room_save(room *room) {
    const world_build *build = &room->build;
    if (room->saving.saved_revision == kept_revision(room) ||
        (room->is_restored && scan_slot_is_awaited(&build->scan))) {
        return;
    }
    const room_record record = {
        .name = room->name,
        .bay = room->bay ? room->bay->status.name : "",
        .game = room->game,
        .settings = room->settings,
        .options = build->options,
        .scene = scan_slot_whole(&build->scan),
        .world = build->world_bytes,
        .layout = &build->world_layout,
        .is_kept = room->is_kept,
    };
    save_timer_start(&room->saving, archive_save_room(&room->services->archive, &record),
                     kept_revision(room));
}

static void restore_world(room *room, stored_room *stored, const layout *layout, content_id scene) {
    reason why = {"its rules have changed"};
    const game *game = NULL;
    game_world *world = world_decode(stored->world.data, stored->world.size, &game, &why);
    if (world && game == room->game) {
        world_build_restore(&room->build, world, blob_create(&stored->world), layout, scene);
        return;
    }
    log_line(LOG_WARNING, "%s: building the stored course again: %s", room->name, why.text);
    if (world) {
        game->free_world(world);
    }
    world_build_request(&room->build, layout);
}

static void restore_settings(room *room, const stored_room *stored) {
    room_settings settings;
    game_options options;
    reason why;
    if (!stored_settings_decode(&stored->settings, &settings, &options) ||
        !room_configure(room, &settings, &why)) {
        return;
    }
    for (int i = 0; i < room->game->card->option_count; i++) {
        if (option_check(&room->game->card->options[i], options.values[i], &why)) {
            room->build.options.values[i] = options.values[i];
        }
    }
}

void room_restore(room *room, stored_room *stored) {
    room->is_restored = true;
    room->is_kept = stored->is_kept;
    restore_settings(room, stored);
    room->saving.saved_revision = kept_revision(room);
    if (stored->scene.size == 0) {
        return;
    }
    content_id scene = content_id_of(stored->scene.data, stored->scene.size);
    scan_slot_offer(&room->build.scan, scans_add(&room->services->scans, scene, &stored->scene));
    layout layout = {0};
    if (!stored_layout_decode(&stored->layout, &layout)) {
        layout.marker_count = 0;
    }
    if (stored->world.size > 0) {
        restore_world(room, stored, &layout, scene);
    } else if (layout.marker_count > 0) {
        /* The last scan had no room for them. They come back, with their refusal, for someone to move. */
        room->build.world_layout = layout;
        world_build_request(&room->build, &layout);
    }
}

static void keep_saved(room *room) {
    if (room->saving_result && room->saving_result->job.is_done) {
        room->match_status.saved_id = (uint64_t)room->saving_result->match.id;
        room->match_revision++;
        job_release(&room->saving_result->job);
        room->saving_result = NULL;
    }
    if (save_timer_is_due(&room->saving, kept_revision(room))) {
        room_save(room);
    }
}

static void follow_bay(room *room) {
    scan_slot *own = &room->build.scan;
    scan *latest = room->bay ? room->bay->scan.current : NULL;
    reason why;
    if (latest && latest != own->current && latest != own->incoming && room_is_editable(room, &why)) {
        scan_slot_offer(own, scans_find(own->scans, latest->id));
    }
}

void room_tick(room *room) {
    follow_bay(room);
    seats_tick(room);
    if (room->match) {
        match_step(room->match);
    }
    /* In this order, a busy workshop ends the match before it can replace the match's world. */
    phase_tick(room);
    world_build_tick(&room->build);
    keep_saved(room);
    bool is_empty = room->visitor_count == 0 && seats_taken(room) == 0;
    room->ticks_empty = is_empty ? room->ticks_empty + 1 : 0;
}

bool room_is_editable(const room *room, reason *why) {
    return !room_has_match_on(room) ||
           refuse(why, "a match is under way in %s; wait for its end", room->name);
}

void room_keep(room *room) {
    room->is_kept = true;
    room->settings_revision++;
}

void room_set_bay(room *room, bay *bay) {
    bay = room->game->card->is_virtual ? NULL : bay;
    room->settings_revision += room->bay != bay;
    room->bay = bay;
}

bool room_configure(room *room, const room_settings *settings, reason *why) {
    if (settings->goal > room->game->max_goal) {
        return refuse(why, "the goal is %u; %s allows 1 to %u", settings->goal, room->game->name,
                      room->game->max_goal);
    }
    room->settings = *settings;
    room->settings.goal = settings->goal ? settings->goal : room->game->default_goal;
    room->settings_revision++;
    return true;
}

game_options room_options(const room *room) {
    const game_card *card = room->game->card;
    game_options options = room->build.options;
    for (int i = 0; i < card->option_count; i++) {
        if (!card->options[i].shapes_world) {
            options.values[i] = int_min(options.values[i], option_most(&card->options[i], room->build.world));
        }
    }
    return options;
}

bool room_is_busy(const room *room) {
    return world_build_is_busy(&room->build) || (room->bay && scan_slot_is_busy(&room->bay->scan));
}

uint32_t room_revision(const room *room) {
    uint32_t of_bay = room->bay ? bay_revision(room->bay) : 0;
    return room->revision + room->settings_revision + world_build_revision(&room->build) + of_bay;
}

room_status room_describe(const room *room, int own_seat) {
    room_status status = {
        .phase = room->phase,
        .settings = room->settings,
        .options = room_options(room),
        .is_paused = room_is_paused(room),
        .own_seat = own_seat,
        .is_entrant = own_seat != NO_SEAT && room->seats[own_seat].is_entrant,
        .is_busy = room_is_busy(room),
        .scene = blob_id(scan_slot_whole(&room->build.scan)),
        .world = blob_id(room->build.world_bytes),
    };
    text_copy(status.name, sizeof status.name, room->name);
    text_copy(status.game, sizeof status.game, room->game->name);
    for (int i = 0; i < MAX_SEATS; i++) {
        status.seats[i] = room->seats[i].status;
    }
    return status;
}

room_summary room_summarise(const room *room) {
    room_summary summary = {
        .phase = room->phase, .players = seats_taken(room), .seats = (uint32_t)room->game->seat_count};
    text_copy(summary.name, sizeof summary.name, room->name);
    text_copy(summary.game, sizeof summary.game, room->game->name);
    return summary;
}
