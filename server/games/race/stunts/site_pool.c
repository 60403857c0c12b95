#include "server/games/race/stunts/site_pool.h"

#include "common/base/memory.h"
#include "server/games/race/stunts/sites.h"
#include "server/games/race/stunts/view.h"

enum { SITES_OF_A_KIND = POOL_MAX_SITES / STUNT_KIND_COUNT, BATCHES = 18, DRAWS_IN_A_BATCH = 18 };

static void add_site(site_pool *pool, pooled_site site) {
    const piece *piece = &site.piece;
    site.entry = piece_pose(piece, 0);
    site.exit = piece_pose(piece, piece->count - 1);
    for (uint32_t i = 0; i < OUTLINE_POINTS; i++) {
        site.outline[i] = piece->line[i * (piece->count - 1) / (OUTLINE_POINTS - 1)].point.position;
    }
    for (uint32_t i = 0; i < OUTLINE_POINTS; i++) {
        site.radius =
            float_max(site.radius, vec3_plan_distance(site.outline[i], site.outline[OUTLINE_POINTS / 2]));
    }
    pool->sites[pool->count++] = site;
}

static bool is_usable(plan_context *context, const piece *piece, stunt_kind kind, vec3 checkpoint) {
    return view_is_clear(context, piece) && stunt_piece_is_reachable(context->scaled, piece, checkpoint) &&
           (kind != STUNT_WALL_RIDE || stunt_piece_has_wall(context->scaled, piece));
}

/* All but a jump can be driven either way, so each is two sites. */
static void take(site_pool *pool, plan_context *context, stunt_kind kind, const placement *drawn) {
    pooled_site site = {drawn->piece, kind, .cost = drawn->cost + view_cost(context, &drawn->piece)};
    site.is_bare = kind == STUNT_JUMP && !jump_uses_furniture(context->scaled, &site.piece);
    add_site(pool, site);
    if (kind != STUNT_JUMP) {
        stunt_piece_reverse(&site.piece);
        add_site(pool, site);
    }
}

static void gather_kind(site_pool *pool, plan_context *context, const layout *tour, stunt_kind kind) {
    int most = pool->count + SITES_OF_A_KIND - 1;
    int bare_left = SITES_OF_A_KIND / 2; /* or they would crowd out the rarer jumps */
    uint32_t count = tour->marker_count;
    for (int batch = 0; batch < BATCHES && pool->count < most && context->work_left > 0; batch++) {
        uint32_t from = (uint32_t)batch % count;
        uint32_t to = (from + 1 + rng_below(&context->rng, count - 1)) % count;
        surroundings near;
        surroundings_gather(&near, context->scaled, tour->markers[from], tour->markers[to]);
        /* A few from each batch, so that they are spread over the room. */
        int enough = int_min(pool->count + SITES_OF_A_KIND / 12, most);
        placement drawn;
        for (int i = 0; i < DRAWS_IN_A_BATCH && pool->count < enough; i++) {
            if (site_draw(context, &near, kind, &drawn) &&
                is_usable(context, &drawn.piece, kind, near.start)) {
                take(pool, context, kind, &drawn);
                pool->count -= pool->sites[pool->count - 1].is_bare && bare_left-- <= 0;
            }
        }
    }
}

site_pool site_pool_gather(plan_context *context, const layout *tour) {
    site_pool pool = {.sites = memory_resize(NULL, POOL_MAX_SITES, sizeof *pool.sites)};
    gather_kind(&pool, context, tour, STUNT_NONE);
    pool.grid_count = pool.count;
    for (stunt_kind kind = STUNT_LOOP; kind < STUNT_KIND_COUNT && pool.grid_count > 0; kind++) {
        gather_kind(&pool, context, tour, kind);
    }
    return pool;
}

void site_pool_free(site_pool *pool) {
    free(pool->sites);
    *pool = (site_pool){0};
}
