#include "server/venue/admin/track_admin.h"

#include <string.h>

#include "common/base/text.h"
#include "server/store/stored_formats.h"

static bool check_savable(const room *room, reason *why) {
    if (!room->bay) {
        return refuse(why, "%s is not in a scene", room->name);
    }
    return (room->build.world && !room_is_busy(room)) ||
           refuse(why, "the %s is not built yet", room->game->card->world_name);
}

const stored_track *track_admin_save(venue *venue, const room *room, const char *name, conflict *conflict) {
    if (!blame(conflict, "room", check_savable(room, &conflict->why))) {
        return NULL;
    }
    stored_track track = {.world = blob_retain(room->build.world_bytes)};
    text_copy(track.name, sizeof track.name, name);
    text_copy(track.bay, sizeof track.bay, room->bay->status.name);
    text_copy(track.game, sizeof track.game, room->game->name);
    stored_layout_encode(room->build.world_layout, &track.layout);
    stored_settings_encode(room->settings, room->build.world_options, &track.settings);
    const stored_track *saved =
        saved_tracks_add(&venue->tracks, track, &venue->services.saver, &conflict->why);
    blame(conflict, "name", saved != NULL);
    return saved;
}

bool track_admin_use(const stored_track *track, room *room, reason *why) {
    if (!room->bay || strcmp(room->bay->status.name, track->bay) != 0 ||
        strcmp(room->game->name, track->game) != 0) {
        return refuse(why, "%s needs a room that plays %s in %s", track->name, track->game, track->bay);
    }
    layout layout;
    room_settings settings;
    game_options options;
    if (!stored_layout_decode(&track->layout, &layout) ||
        !stored_settings_decode(&track->settings, &settings, &options)) {
        return refuse(why, "%s is damaged", track->name);
    }
    if (!room_is_editable(room, why)) {
        return false;
    }
    world_build_reuse(&room->build, track->world, &layout, &options);
    return true;
}

void track_admin_delete(venue *venue, const stored_track *track) {
    saved_tracks_delete(&venue->tracks, track, &venue->services.saver);
}
