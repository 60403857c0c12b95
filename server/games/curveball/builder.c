/* Curveball, as rooms build it. A court needs nothing of the scene. */

#include "server/games/builder.h"
#include "common/games/curveball/curveball.h"

static game_world *build(const build_request *request, layout *built, layout_refusal *refusal) {
    (void)refusal;
    *built = (layout){0};
    court court = court_default((court_speed)request->options.values[CURVEBALL_OPTION_SPEED]);
    return court_world_create(&court);
}

const world_builder curveball_builder = {.build = build};
