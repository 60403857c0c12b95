/* The skeleton (medial axis) of the free floor, from which a clearance map is read. Lengths are in lattice
 * steps. Each stage of the build fills in one part.
 *
 *   walls    the border of the free floor, in closed chains with the floor on their left
 *   necks    every saddle of the distance to the walls, however slight; the map's gaps are the clear ones
 *   sites    the walls and their jutting corners, cut where necks end
 *   basins   the floor between the necks; each has one peak of clearance, to which all of it slopes up
 *   nodes    each basin's medial axis: a tree with the peak for its root
 *
 * So a disc can go anywhere in a basin that it fits, and passes between basins exactly where a neck is as
 * wide. */
#pragma once

#include "server/geometry/clearance/clearance.h"
#include "server/geometry/triangulation/arrangement.h"

typedef struct {
    vec2d start, along; /* `along` is a unit vector */
    double length;
    uint32_t edge, next, previous;
    bool has_corner; /* its start juts into the floor, or is straight */
} skeleton_wall;

/* A place on a wall is a distance along it or, below zero, a direction out of its corner. */
typedef struct {
    vec2d at;
    double place;
    uint32_t wall;
    uint32_t site; /* the one that stops here; the next starts here */
} neck_end;

typedef struct {
    neck_end ends[2];
    double width;
} skeleton_neck;

typedef struct {
    double from, to; /* places on its wall */
    uint32_t wall;
    uint32_t neck;           /* where it stops, or NO_INDEX */
    uint32_t next, previous; /* round its basin */
    uint32_t basin;
} skeleton_site;

/* The first nodes are the leaves: node i is where the axis starts between site i and the next. */
typedef struct {
    vec2d at;
    double radius;
    uint32_t parent;      /* a later node, or NO_INDEX */
    uint32_t left, right; /* the sites that the arc to the parent runs between */
} axis_node;

typedef struct {
    uint32_t first_site, peak;
    uint32_t region;
    uint32_t joined_to, joined_by; /* basin and neck, in a shallow tree made from the widest neck down */
} skeleton_basin;

/* The free floor, cut at some necks. */
typedef struct {
    skeleton_neck *necks;
    skeleton_site *sites;
    skeleton_basin *basins;
    uint32_t *first_sites; /* by wall, and then the count of sites */
    uint32_t neck_count, site_count, basin_count;
} partition;

typedef struct clearance_skeleton {
    arrangement arrangement;
    double weld;   /* necks no wider than this are shut */
    double ripple; /* a corridor whose width varies by less has constant width */
    skeleton_wall *walls;
    uint32_t *wall_of_edge;
    partition fine;   /* at every neck, the widest first */
    partition coarse; /* at the borders of the map's regions */
    axis_node *nodes;
    uint32_t wall_count, node_count;
    clearance_side *sides;
    uint32_t *neck_sides;     /* two for each neck */
    index_stack listed_necks; /* the one of each of the map's gaps */
    scene_wall *doors;        /* in metres */
    uint32_t door_count;
    vec2d *outlines; /* of the regions, in metres */
} skeleton;

/* What is too slight to list, in metres. The queries still know of it. */
typedef struct {
    double depth;     /* a gap has at least this much more width on both sides */
    double narrowest; /* and is at least this wide */
    double pocket;    /* floor that is cut off from the rest is somewhere at least this wide */
} map_detail;

/* Gives the map its skeleton, all but the list of sides. Free the map even if it is refused. */
bool skeleton_build(clearance_map *map, const segment_soup *soup, double weld, double ripple, reason *why);
void skeleton_list_regions(clearance_map *map, map_detail detail);

/* The stages of skeleton_build, in order. */
bool skeleton_find_walls(skeleton *skeleton, const segment_soup *soup, double weld, reason *why);
bool skeleton_find_necks(skeleton *skeleton, reason *why);
void partition_cut(partition *partition, const skeleton *skeleton); /* at the necks that it has been given */
void skeleton_find_axis(skeleton *skeleton);
void skeleton_join_basins(skeleton *skeleton);

/* The wall that starts where a free half-edge does, on the same stretch of floor. */
uint32_t skeleton_wall_leaving(const skeleton *skeleton, uint32_t edge);

/* The place of a direction out of a wall's corner. */
double skeleton_corner_place(const skeleton *skeleton, uint32_t wall, vec2d direction);

uint32_t partition_site_at(const partition *partition, uint32_t wall, double place);
void partition_free(partition *partition);

/* Of all the basins that can be reached from this one, always the same. */
uint32_t skeleton_root_basin(const skeleton *skeleton, uint32_t basin);

/* The same neck half way along its corridor, if it is in a straight one of constant width. */
skeleton_neck skeleton_centered_neck(const skeleton *skeleton, const skeleton_neck *neck);

/* Furniture first, so that messages read the same however the gap was found. */
clearance_gap gap_in_naming_order(clearance_gap gap);

/* In metres. */
clearance_gap skeleton_gap(const skeleton *skeleton, uint32_t neck);

static inline bool site_is_corner(const skeleton_site *site) {
    return site->from < 0;
}

static inline vec2d wall_point(const skeleton_wall *wall, double place) {
    return place > 0 ? vec2d_add_scaled(wall->start, place, wall->along) : wall->start;
}

static inline vec2d neck_middle(const skeleton_neck *neck) {
    return vec2d_lerp(neck->ends[0].at, neck->ends[1].at, 0.5);
}

static inline uint32_t neck_basin(const partition *partition, uint32_t neck, uint32_t end) {
    return partition->sites[partition->necks[neck].ends[end].site].basin;
}

static inline uint32_t wall_side(const skeleton *skeleton, uint32_t wall) {
    return arrangement_tag(&skeleton->arrangement, skeleton->walls[wall].edge)->side;
}
