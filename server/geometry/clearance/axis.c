/* The medial axis, basin by basin. Let the walls advance at one speed. A basin has no neck inside it, so its
 * front never splits: sites only drop out, each when its two neighbours meet, until the last three meet at
 * the peak. The meetings, taken in order of radius, are the nodes of the axis. */
#include "server/geometry/clearance/touching_disc.h"
#include "server/geometry/heap.h"

/* Between parallel walls every meeting has one radius, and the nearest must come first. */
#define PARALLEL_COSINE (-1 + 1e-10)
#define CORRIDOR_SLOPE 1e-9

/* A site that is still part of the front. */
typedef struct {
    uint32_t site;
    uint32_t next, previous; /* in the front */
    uint32_t node;           /* the latest between it and the next */
    double due;              /* when it drops out; NAN if it has, or is not going to */
    axis_node meeting;
} front_site;

typedef struct {
    skeleton *skeleton;
    front_site *sites; /* of one basin at a time, which keeps them in the cache */
    uint32_t capacity;
    heap meetings;
} front;

static double corridor_delay(const front *front, uint32_t site, vec2d meeting) {
    const skeleton *skeleton = front->skeleton;
    const skeleton_site *one = &skeleton->fine.sites[front->sites[site].site];
    const skeleton_site *other = &skeleton->fine.sites[front->sites[front->sites[site].next].site];
    if (site_is_corner(one) || site_is_corner(other) ||
        vec2d_dot(skeleton->walls[one->wall].along, skeleton->walls[other->wall].along) > PARALLEL_COSINE) {
        return 0;
    }
    return CORRIDOR_SLOPE * vec2d_distance(skeleton->nodes[front->sites[site].node].at, meeting);
}

static void schedule(front *front, uint32_t index) {
    front_site *site = &front->sites[index];
    site->due = NAN;
    const uint32_t three[] = {front->sites[site->previous].site, site->site, front->sites[site->next].site};
    if (touching_disc(front->skeleton, three, &site->meeting)) {
        site->due = site->meeting.radius + corridor_delay(front, site->previous, site->meeting.at) +
                    corridor_delay(front, index, site->meeting.at);
        heap_push(&front->meetings, site->due, index);
    }
}

/* Returns the site before it, which has the new node. */
static uint32_t drop_out(front *front, uint32_t index) {
    skeleton *skeleton = front->skeleton;
    front_site *site = &front->sites[index];
    front_site *before = &front->sites[site->previous];
    uint32_t node = skeleton->node_count++;
    skeleton->nodes[node] = (axis_node){site->meeting.at, site->meeting.radius, NO_INDEX, before->site,
                                        front->sites[site->next].site};
    skeleton->nodes[before->node].parent = skeleton->nodes[site->node].parent = node;
    before->node = node;
    before->next = site->next;
    front->sites[site->next].previous = site->previous;
    site->due = NAN;
    return site->previous;
}

/* Whatever is left of the front ends at the highest of its nodes. */
static uint32_t add_peak(front *front, uint32_t first) {
    skeleton *skeleton = front->skeleton;
    uint32_t peak = skeleton->node_count++;
    axis_node highest = {.radius = -1};
    uint32_t site = first;
    do {
        axis_node *node = &skeleton->nodes[front->sites[site].node];
        highest = node->radius > highest.radius ? *node : highest;
        node->parent = peak;
        site = front->sites[site].next;
    } while (site != first);
    skeleton->nodes[peak] = (axis_node){highest.at, highest.radius, NO_INDEX, NO_INDEX, NO_INDEX};
    return peak;
}

/* Returns how many sites the basin has. */
static uint32_t start_front(front *front, uint32_t first) {
    uint32_t count = 0;
    for (uint32_t site = first; count == 0 || site != first; site = front->skeleton->fine.sites[site].next) {
        front->sites = list_grow(front->sites, count, &front->capacity, sizeof *front->sites);
        front->sites[count] =
            (front_site){.site = site, .next = count + 1, .previous = count - 1, .node = site};
        count++;
    }
    front->sites[0].previous = count - 1;
    front->sites[count - 1].next = 0;
    front->meetings.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        schedule(front, i);
    }
    return count;
}

static uint32_t collapse(front *front, uint32_t first) {
    uint32_t left = start_front(front, first);
    uint32_t site = 0;
    while (left > 2 && front->meetings.count > 0) {
        heap_entry meeting = heap_pop(&front->meetings);
        if (meeting.key != front->sites[meeting.item].due) {
            continue; /* its neighbours have changed since */
        }
        site = drop_out(front, meeting.item);
        if (--left > 2) {
            schedule(front, site);
            schedule(front, front->sites[site].next);
        }
    }
    return add_peak(front, site);
}

static axis_node leaf_after(const skeleton *skeleton, uint32_t index) {
    const skeleton_site *site = &skeleton->fine.sites[index];
    axis_node leaf = {skeleton->walls[skeleton->fine.sites[site->next].wall].start, 0, NO_INDEX, index,
                      site->next};
    if (site->neck != NO_INDEX) {
        leaf.at = neck_middle(&skeleton->fine.necks[site->neck]);
        leaf.radius = skeleton->fine.necks[site->neck].width / 2;
    }
    return leaf;
}

void skeleton_find_axis(skeleton *skeleton) {
    front front = {.skeleton = skeleton};
    skeleton->nodes = memory_resize(NULL, 2 * (size_t)skeleton->fine.site_count, sizeof *skeleton->nodes);
    skeleton->node_count = skeleton->fine.site_count;
    for (uint32_t i = 0; i < skeleton->fine.site_count; i++) {
        skeleton->nodes[i] = leaf_after(skeleton, i);
    }
    for (uint32_t i = 0; i < skeleton->fine.basin_count; i++) {
        skeleton->fine.basins[i].peak = collapse(&front, skeleton->fine.basins[i].first_site);
    }
    free(front.sites);
    heap_free(&front.meetings);
}
