#include "server/room/edit_history.h"

#include <string.h>

void edit_history_push(edit_history *history, const edit_step *step) {
    if (history->count == EDIT_HISTORY_STEPS) {
        blob_release(history->steps[1].world.bytes);
        memmove(&history->steps[1], &history->steps[2], (--history->count - 1) * sizeof *step);
    }
    blob_retain(step->world.bytes);
    history->steps[history->count++] = *step;
}

void edit_history_trim(edit_history *history, uint32_t count) {
    while (history->count > count) {
        blob_release(history->steps[--history->count].world.bytes);
    }
}
