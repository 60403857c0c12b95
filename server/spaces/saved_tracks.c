#include "server/spaces/saved_tracks.h"

#include <string.h>

static bool can_add(const stored_tracks *list, const stored_track *track, reason *why) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->tracks[i].bay, track->bay) == 0 && strcmp(list->tracks[i].name, track->name) == 0) {
            return refuse(why, "there is already one called %s; choose another name", track->name);
        }
    }
    return list->count < SAVED_TRACKS_MAX ||
           refuse(why, "the server has its limit of %d saved tracks; delete one first", SAVED_TRACKS_MAX);
}

static bool comes_after(const stored_track *track, const stored_track *other) {
    int by_bay = strcmp(track->bay, other->bay);
    return by_bay ? by_bay > 0 : strcasecmp(track->name, other->name) > 0;
}

const stored_track *saved_tracks_add(stored_tracks *list, stored_track track, saver *saver, reason *why) {
    if (!can_add(list, &track, why)) {
        stored_track_free(&track);
        return NULL;
    }
    track.id = ++list->last_id;
    store_put_track(saver_change(saver), &track);
    list->tracks = memory_resize(list->tracks, list->count + 1, sizeof *list->tracks);
    stored_track *place = &list->tracks[list->count++];
    for (; place > list->tracks && comes_after(place - 1, &track); place--) {
        *place = place[-1];
    }
    *place = track;
    return place;
}

const stored_track *saved_tracks_find(const stored_tracks *list, int64_t id) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->tracks[i].id == id) {
            return &list->tracks[i];
        }
    }
    return NULL;
}

void saved_tracks_delete(stored_tracks *list, const stored_track *track, saver *saver) {
    store_delete_track(saver_change(saver), track);
    size_t index = (size_t)(track - list->tracks);
    stored_track_free(&list->tracks[index]);
    memmove(&list->tracks[index], track + 1, (--list->count - index) * sizeof *track);
}

void saved_tracks_delete_bay(stored_tracks *list, const char *bay, saver *saver) {
    for (size_t i = list->count; i-- > 0;) {
        if (strcmp(list->tracks[i].bay, bay) == 0) {
            saved_tracks_delete(list, &list->tracks[i], saver);
        }
    }
}
