/* The mesh within an encoded scene. */
#pragma once

#include "common/scene/scene.h"
#include "proto/wire.h"

void mesh_encode(wire *wire, const scene_mesh *mesh);

/* Into an empty mesh, which the caller frees even if the wire fails. */
void mesh_decode(wire *wire, scene_mesh *mesh);
