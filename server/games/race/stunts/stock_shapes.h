/* Drawing a stunt's shape takes longer than trying it at a site, so a stock of each kind is drawn once. */
#pragma once

#include "common/math/rng.h"
#include "common/track/stunt_shape.h"

typedef struct {
    stunt_shape shape;
    float size; /* among those of its kind, from 0 to 1 */
} stock_shape;

/* More often a small one. For STUNT_NONE it is empty. */
const stock_shape *stock_shape_pick(stunt_kind kind, rng *rng);
