#include "client/core/pace.h"

#include <math.h>

enum {
    ALLOWED_MISSES = 2, /* in a full window */
    STEP_EVIDENCE = 8,  /* measurements that must agree before the older ones are forgotten */
};

#define MARGIN_TICKS 0.2
#define JUMP_TICKS 12.0 /* a tenth of a second: past that, easing would take longer than it is worth */

/* As shares of real time. Being late costs inputs and being early only a little accuracy, so they differ. */
#define EASE_SAFER 0.08
#define EASE_CLOSER 0.02

pace pace_start(pace_side side, double now, double offset) {
    return (pace){
        .side = side, .offset = (int)side * offset, .target = (int)side * offset, .updated_at = now};
}

static double nearly_worst_need(const pace *pace) {
    double worst[ALLOWED_MISSES + 1]; /* in falling order */
    for (int rank = 0; rank <= ALLOWED_MISSES; rank++) {
        worst[rank] = -INFINITY;
    }
    for (int age = 1; age <= pace->count; age++) {
        double need = pace->needs[(pace->next + PACE_WINDOW - age) % PACE_WINDOW];
        for (int rank = 0; need > worst[ALLOWED_MISSES] && rank <= ALLOWED_MISSES; rank++) {
            double lesser = need < worst[rank] ? need : worst[rank];
            worst[rank] = need < worst[rank] ? worst[rank] : need;
            need = lesser;
        }
    }
    return worst[pace->count > STEP_EVIDENCE ? ALLOWED_MISSES : 0];
}

void pace_measure(pace *pace, double needed_offset) {
    double need = (int)pace->side * needed_offset;
    pace->needs[pace->next] = need;
    pace->next = (pace->next + 1) % PACE_WINDOW;
    pace->count += pace->count < PACE_WINDOW;
    pace->far_below = need < pace->target - JUMP_TICKS ? pace->far_below + 1 : 0;
    if (pace->far_below == STEP_EVIDENCE) {
        pace->count = STEP_EVIDENCE;
        pace->far_below = 0;
    }
    pace->target = nearly_worst_need(pace) + MARGIN_TICKS;
}

double pace_update(pace *pace, double now) {
    double elapsed = fmax(now - pace->updated_at, 0.0);
    double error = pace->target - pace->offset;
    pace->offset +=
        fabs(error) > JUMP_TICKS ? error : fmin(fmax(error, -EASE_CLOSER * elapsed), EASE_SAFER * elapsed);
    pace->updated_at = now;
    return (int)pace->side * pace->offset;
}
