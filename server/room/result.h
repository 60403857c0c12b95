/* A finished match, on its way to the store. */
#pragma once

#include "server/room/match.h"
#include "server/store/saver.h"

/* Takes the match's recording. Returns a reference to the change, whose answer will be the stored match's id.
 */
change *result_save(saver *saver, const char *room, const match_status *status, match *match, blob *world);
