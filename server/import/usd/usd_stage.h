/* The shapes in layers of USD's text form. This reads as much of USD as scanning apps write: nested prims,
 * references among the layers given, transforms, cubes and meshes. Debian has no library for it. */
#pragma once

#include "common/base/buffer.h"
#include "common/import/pose.h"
#include "common/scene/scene.h"

enum { USD_NAME_SIZE = 64 };

typedef struct {
    const char *name, *text;
} usd_layer;

typedef struct {
    char name[USD_NAME_SIZE];
    char category[USD_NAME_SIZE]; /* RoomPlan's, from the nearest prim that has one; or empty */
    pose pose;                    /* to metres with +Y up */
    scene_mesh mesh;              /* never empty, and finite; a cube is one too */
} usd_shape;

typedef struct {
    usd_shape *shapes;
    uint32_t count;
    bool has_unit; /* the first layer says what it is */
} usd_stage;

/* Starts from the first layer. Free the stage even after a refusal. */
bool usd_stage_read(const usd_layer *layers, uint32_t layer_count, usd_stage *stage, reason *why);
void usd_stage_free(usd_stage *stage);
