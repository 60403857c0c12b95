/* What is seen at one height is seen just above it too, so a column needs lines of sight only from its
 * floor up to the first voxel in view, and again on top of each piece of furniture. */
#include "server/games/race/spots/shadows.h"

#include "common/base/memory.h"

enum { MOST_LAYERS = 16 }; /* higher than that, nothing in a room is in the way */

static int layers_of(const voxel_grid *voxels) {
    return int_min(voxels->size[1], MOST_LAYERS);
}

/* A column that is being looked at from the floor up. */
typedef struct {
    int x, y, z; /* of the voxel to look at next */
    uint32_t *hidden;
} column;

static bool is_blocked(const voxel_grid *voxels, const column *column) {
    return voxels->states[voxel_grid_cell(voxels, column->x, column->y, column->z)] == CELL_BLOCKED;
}

static void rise_while(const voxel_grid *voxels, column *column, bool blocked) {
    while (column->y < layers_of(voxels) && is_blocked(voxels, column) == blocked) {
        column->y++;
    }
}

/* Looks at the next voxel of every column at once, and returns how many columns are left. */
static uint32_t look_higher(const driver_spots *audience, const scaled_scene *scaled, column *columns,
                            uint32_t count) {
    const voxel_grid *voxels = &scaled->voxels;
    look *looks = memory_resize(NULL, count, sizeof *looks);
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        column next = columns[i];
        rise_while(voxels, &next, true);
        if (next.y < layers_of(voxels)) {
            looks[left].point = voxel_grid_position(voxels, voxel_grid_cell(voxels, next.x, next.y, next.z));
            columns[left++] = next;
        }
    }
    audience_look(audience, scaled, looks, left);
    for (uint32_t i = 0; i < left; i++) {
        if (looks[i].is_seen) {
            rise_while(voxels, &columns[i], false);
        } else {
            *columns[i].hidden |= 3U << columns[i].y; /* a shadow is not worth measuring more finely */
            columns[i].y += 2;
        }
    }
    free(looks);
    return left;
}

shadows shadows_cast(const driver_spots *audience, const scaled_scene *scaled) {
    const int *size = scaled->voxels.size;
    shadows made = {.columns = (size[0] - 1) / SHADOW_STRIDE + 1, .rows = (size[2] - 1) / SHADOW_STRIDE + 1};
    uint32_t count = (uint32_t)(made.columns * made.rows);
    made.layers = memory_new(count, sizeof *made.layers);
    column *columns = memory_resize(NULL, count, sizeof *columns);
    for (int i = 0; i < (int)count; i++) {
        columns[i] =
            (column){i % made.columns * SHADOW_STRIDE, 0, i / made.columns * SHADOW_STRIDE, &made.layers[i]};
    }
    while (count > 0) {
        count = look_higher(audience, scaled, columns, count);
    }
    free(columns);
    return made;
}

void shadows_free(shadows *shadows) {
    free(shadows->layers);
    *shadows = (struct shadows){0};
}

static int nearest_of(float offset, float spacing, int count) {
    return (int)float_clamp(offset * (1 / spacing) + 0.5f, 0.0f, (float)(count - 1));
}

bool shadows_hide(const shadows *shadows, const voxel_grid *voxels, vec3 point) {
    if (!shadows->layers) {
        return false;
    }
    vec3 offset = vec3_sub(point, voxels->origin);
    int column = nearest_of(offset.x, SHADOW_STRIDE * VOXEL_SIZE, shadows->columns);
    int row = nearest_of(offset.z, SHADOW_STRIDE * VOXEL_SIZE, shadows->rows);
    return shadows->layers[row * shadows->columns + column] >>
               nearest_of(offset.y, VOXEL_SIZE, 2 * MOST_LAYERS) &
           1U;
}

void shadows_mark(const shadows *shadows, voxel_grid *voxels) {
    for (int z = 0; z < voxels->size[2]; z++) {
        for (int x = 0; x < voxels->size[0]; x++) {
            uint32_t hidden = shadows->layers[z / SHADOW_STRIDE * shadows->columns + x / SHADOW_STRIDE];
            for (int y = 0; hidden >> y && y < layers_of(voxels); y++) {
                uint8_t *state = &voxels->states[voxel_grid_cell(voxels, x, y, z)];
                *state = hidden >> y & 1U && *state != CELL_BLOCKED ? CELL_TIGHT : *state;
            }
        }
    }
}
