#include "server/games/race/stunts/stock_shapes.h"

#include <pthread.h>

enum { SHAPES_OF_A_KIND = 48 };

static stock_shape stock[STUNT_KIND_COUNT][SHAPES_OF_A_KIND];
static pthread_once_t stock_drawn = PTHREAD_ONCE_INIT;

static stunt_def def_of_size(stunt_kind kind, float size, rng *rng) {
    stunt_def def = {.kind = kind};
    if (kind == STUNT_LOOP) {
        def.size = float_lerp(0.26f, 0.42f, size);
    } else if (kind == STUNT_CORKSCREW) {
        def.size = float_lerp(0.12f, 0.22f, size);
    } else if (kind == STUNT_WALL_RIDE) {
        def.size = float_lerp(0.5f, 1.6f, size);
        def.rise = float_lerp(0.12f, 0.4f, size);
    } else {
        def.size = float_lerp(0.5f, 1.2f, size);
        def.slope = rng_between(rng, 0.4f, 0.6f);
        def.rise = rng_below(rng, 3) ? 0.0f : -rng_between(rng, 0.1f, 0.5f);
        def.lip = rng_below(rng, 2) ? 0.0f : rng_between(rng, 0.15f, 0.3f);
    }
    return def;
}

static void draw_stock(void) {
    rng rng = rng_seeded(0);
    for (stunt_kind kind = STUNT_LOOP; kind < STUNT_KIND_COUNT; kind++) {
        for (int count = 0; count < SHAPES_OF_A_KIND;) {
            stock_shape *next = &stock[kind][count];
            next->size = rng_between(&rng, 0.0f, 1.0f);
            next->size *= rng_between(&rng, 0.0f, 1.0f);
            count += stunt_shape_draw(&next->shape, def_of_size(kind, next->size, &rng));
        }
    }
}

const stock_shape *stock_shape_pick(stunt_kind kind, rng *rng) {
    pthread_once(&stock_drawn, draw_stock);
    return &stock[kind][rng_below(rng, SHAPES_OF_A_KIND)];
}
