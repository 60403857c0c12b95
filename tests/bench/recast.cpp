// The shortest usual pipeline, so as to flatter Recast: no span filters, and no detail mesh.
extern "C" {
#include "tests/bench/recast.h"
}

#include <recastnavigation/Recast.h>

#include <cstdio>
#include <memory>
#include <vector>

namespace {

constexpr float CELL_HEIGHT = 0.2F, STEEPEST_SLOPE = 45, LARGEST_ERROR = 1.3F;
constexpr int AGENT_HEIGHT = 10, AGENT_CLIMB = 4, AGENT_RADIUS = 1, LONGEST_EDGE = 120; // in cells
constexpr int SMALLEST_REGION = 64, MERGED_REGION = 400, POLYGON_CORNERS = 6;

struct Complainer : rcContext {
    void doLog(rcLogCategory category, const char *message, int length) override {
        if (category == RC_LOG_ERROR) {
            std::fprintf(stderr, "%.*s\n", length, message);
        }
    }
};

template <typename T> std::unique_ptr<T, void (*)(T *)> owned(T *object, void (*release)(T *)) {
    return {object, release};
}

int build_tile(const float *vertices, int vertex_count, const int *triangles, int triangle_count, float cell,
               const float *low, const float *high) {
    Complainer context;
    int width = 0, depth = 0;
    rcCalcGridSize(low, high, cell, &width, &depth);
    std::vector<unsigned char> areas(triangle_count);
    rcMarkWalkableTriangles(&context, STEEPEST_SLOPE, vertices, vertex_count, triangles, triangle_count, areas.data());
    auto spans = owned(rcAllocHeightfield(), rcFreeHeightField);
    auto floor = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    bool built = rcCreateHeightfield(&context, *spans, width, depth, low, high, cell, CELL_HEIGHT) &&
                 rcRasterizeTriangles(&context, vertices, vertex_count, triangles, areas.data(), triangle_count, *spans, AGENT_CLIMB) &&
                 rcBuildCompactHeightfield(&context, AGENT_HEIGHT, AGENT_CLIMB, *spans, *floor) &&
                 rcErodeWalkableArea(&context, AGENT_RADIUS, *floor) && rcBuildDistanceField(&context, *floor) &&
                 rcBuildRegions(&context, *floor, 0, SMALLEST_REGION, MERGED_REGION) &&
                 rcBuildContours(&context, *floor, LARGEST_ERROR, LONGEST_EDGE, *contours) &&
                 rcBuildPolyMesh(&context, *contours, POLYGON_CORNERS, *mesh);
    return built ? mesh->npolys : 0;
}

} // namespace

// Recast numbers its cells in 24 bits, so a larger plan is built in strips.
int recast_build(const float *vertices, int vertex_count, const int *triangles, int triangle_count, float cell) {
    float low[3], high[3];
    rcCalcBounds(vertices, vertex_count, low, high);
    float span = high[0] - low[0];
    int strips = 1 + static_cast<int>(span * (high[2] - low[2]) / (cell * cell) / (1 << 24));
    int polygons = 0;
    for (int i = 0; i < strips; i++) {
        const float from[] = {low[0] + span * i / strips, low[1], low[2]};
        const float to[] = {low[0] + span * (i + 1) / strips, high[1] + CELL_HEIGHT, high[2]};
        int built = build_tile(vertices, vertex_count, triangles, triangle_count, cell, from, to);
        if (built == 0) {
            return 0;
        }
        polygons += built;
    }
    return polygons;
}
