/* Aligns a headset's tracking space with the coordinates that everyone in its bay shares.
 *
 * 1. If the bay has a shared anchor, that is tried first.
 * 2. Otherwise the player touches the bay's three marks. The first headset of a bay sets them.
 * 3. The result is saved as an anchor, and the alignment is read from that for each picture, so it survives
 *    restarts, recentring and sleep.
 *
 * When the alignment is in doubt, the headset reports itself unaligned and asks for the marks again: a game
 * in the wrong place is worse than a question. */
#pragma once

#include "client/app/io/app_frame.h"

typedef enum { ALIGNER_IDLE, ALIGNER_TOUCHING, ALIGNER_SETTING, ALIGNER_AWAITING_SERVER } aligner_task;

typedef struct {
    content_id frame_id; /* none while it is unaligned */
    rigid tracking_from_scene;
    bool has_known_place; /* unaligned, it still has a guess or an old alignment to draw by */

    aligner_task task;
    bool is_put_off;
    vec3 touches[MARK_COUNT]; /* in tracking space */
    int touch_count;
    bool has_problem;
    reason problem;

    bay_frame proposal;
    rigid proposal_pose; /* tracking from the frame that the new marks are in */
    bool is_proposal_a_new_space;
    bool has_new_space; /* the bay's scan is now in a frame that nobody has; the caller clears this */
    bool has_just_aligned;

    content_id known_frame_id, tried_group;
    float seconds_without_anchor, seconds_pending;
    bool is_untracked;
    double tracked_at;
} aligner;

aligner aligner_make(void);

/* Call first in a frame. `client` may be NULL. */
void aligner_follow(aligner *aligner, const app_frame *frame, const client *client);

/* Takes touches while there is a task. Call it after the menu has claimed its hands. */
void aligner_take_touches(aligner *aligner, const app_frame *frame, client *client);

/* With no idea where the scene is, puts its middle under the player: good enough for a race of one. */
void aligner_guess(aligner *aligner, const app_frame *frame, const scene *scene);

void aligner_start(aligner *aligner, aligner_task task);
void aligner_put_off(aligner *aligner);

/* The server's no to new marks. */
void aligner_refused(aligner *aligner, const reason *why);

void aligner_draw(const aligner *aligner, const app_frame *frame);

static inline bool aligner_is_aligned(const aligner *aligner) {
    return !content_id_is_none(aligner->frame_id);
}

/* From tracking space to the scene's frame. */
alignment aligner_to_scene(const aligner *aligner);

vec3 marks_middle(const marks *marks);
