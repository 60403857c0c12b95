/* What a clearance map is made of, in lattice steps. Each stage of the build fills in one part.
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
} anatomy_wall;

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
} anatomy_neck;

typedef struct {
    double from, to; /* places on its wall */
    uint32_t wall;
    uint32_t neck;           /* where it stops, or NO_INDEX */
    uint32_t next, previous; /* round its basin */
    uint32_t basin;
} anatomy_site;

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
} anatomy_basin;

/* The free floor, cut at some necks. */
typedef struct {
    anatomy_neck *necks;
    anatomy_site *sites;
    anatomy_basin *basins;
    uint32_t *first_sites; /* by wall, and then the count of sites */
    uint32_t neck_count, site_count, basin_count;
} partition;

typedef struct clearance_anatomy {
    arrangement arrangement;
    double weld;   /* necks no wider than this are shut */
    double ripple; /* a corridor whose width varies by less has constant width */
    anatomy_wall *walls;
    uint32_t *wall_of_edge;
    partition fine;   /* at every neck, the widest first */
    partition coarse; /* at the borders of the map's regions */
    axis_node *nodes;
    uint32_t wall_count, node_count;
    clearance_side *sides;
    uint32_t *neck_sides; /* two for each neck */
    vec2d *outlines;      /* of the regions, in metres */
} anatomy;

/* What is too slight to list, in metres. The queries still know of it. */
typedef struct {
    double depth;     /* a gap has at least this much more width on both sides */
    double narrowest; /* and is at least this wide */
    double pocket;    /* floor that is cut off from the rest is somewhere at least this wide */
} map_detail;

/* Gives the map its anatomy, all but the list of sides. Free the map even if it is refused. */
bool anatomy_build(clearance_map *map, const segment_soup *soup, double weld, double ripple, reason *why);
void anatomy_list_regions(clearance_map *map, map_detail detail);

/* The stages of anatomy_build, in order. */
bool anatomy_find_walls(anatomy *anatomy, const segment_soup *soup, double weld, reason *why);
bool anatomy_find_necks(anatomy *anatomy, reason *why);
void partition_cut(partition *partition, const anatomy *anatomy); /* at the necks that it has been given */
void anatomy_find_axis(anatomy *anatomy);
void anatomy_join_basins(anatomy *anatomy);

/* The wall that starts where a free half-edge does, on the same stretch of floor. */
uint32_t anatomy_wall_leaving(const anatomy *anatomy, uint32_t edge);

/* The place of a direction out of a wall's corner. */
double anatomy_corner_place(const anatomy *anatomy, uint32_t wall, vec2d direction);

uint32_t partition_site_at(const partition *partition, uint32_t wall, double place);
void partition_free(partition *partition);

/* Of all the basins that can be reached from this one, always the same. */
uint32_t anatomy_root_basin(const anatomy *anatomy, uint32_t basin);

/* The same neck half way along its corridor, if it is in a straight one of constant width. */
anatomy_neck anatomy_centered_neck(const anatomy *anatomy, const anatomy_neck *neck);

/* In metres. */
clearance_gap anatomy_gap(const anatomy *anatomy, uint32_t neck);

static inline bool site_is_corner(const anatomy_site *site) {
    return site->from < 0;
}

static inline vec2d wall_point(const anatomy_wall *wall, double place) {
    return place > 0 ? vec2d_add_scaled(wall->start, place, wall->along) : wall->start;
}

static inline vec2d neck_middle(const anatomy_neck *neck) {
    return vec2d_lerp(neck->ends[0].at, neck->ends[1].at, 0.5);
}

static inline uint32_t neck_basin(const partition *partition, uint32_t neck, uint32_t end) {
    return partition->sites[partition->necks[neck].ends[end].site].basin;
}

static inline uint32_t wall_side(const anatomy *anatomy, uint32_t wall) {
    return arrangement_ink(&anatomy->arrangement, anatomy->walls[wall].edge)->side;
}
