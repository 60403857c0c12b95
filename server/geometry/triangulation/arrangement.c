/* All ends of segments go in first. Then each segment is walked through the triangles: it is split at any
 * vertex that it passes closely, and where it meets an earlier segment both are split at their rounded
 * crossing. Segments that end up on one edge add their tags. However a segment is bent, rings stay closed, so
 * counting windings inwards from the frame always gives one answer for each triangle. */
#include "server/geometry/triangulation/arrangement.h"

#include "server/geometry/triangulation/insertion_order.h"

typedef struct {
    uint32_t from, to;
    segment_tag tag;
} piece;

typedef struct {
    arrangement *arrangement;
    triangulation *mesh;
    double weld_squared; /* in lattice steps */
    piece *pieces;       /* still to be drawn */
    uint32_t piece_count, piece_capacity, tag_count;
    index_stack edges;
} untangler;

static void add_piece(untangler *untangler, uint32_t from, uint32_t to, segment_tag tag) {
    untangler->pieces =
        list_grow(untangler->pieces, untangler->piece_count, &untangler->piece_capacity, sizeof(piece));
    if (from != to) {
        untangler->pieces[untangler->piece_count++] = (piece){from, to, tag};
    }
}

static void split(untangler *untangler, piece whole, uint32_t vertex) {
    add_piece(untangler, vertex, whole.to, whole.tag);
    add_piece(untangler, whole.from, vertex, whole.tag);
}

static void pin(untangler *untangler, uint32_t edge, segment_tag added) {
    arrangement *arrangement = untangler->arrangement;
    added = edge & 1 ? segment_tag_reversed(added) : added;
    if (!edge_is_pinned(untangler->mesh, edge)) {
        arrangement->tags = memory_grow(arrangement->tags, untangler->tag_count, sizeof(segment_tag));
        arrangement->tags[untangler->tag_count] = added;
        untangler->mesh->pins[edge / 2] = untangler->tag_count++;
        return;
    }
    segment_tag *sum = &arrangement->tags[untangler->mesh->pins[edge / 2]];
    sum->floors += added.floors;
    sum->solids += added.solids;
    if (added.is_wall && !sum->is_wall) {
        sum->is_wall = true;
        sum->side = added.side;
    }
}

static piece unpin(untangler *untangler, uint32_t edge) {
    triangulation *mesh = untangler->mesh;
    piece lifted = {edge_origin(mesh, edge & ~1U), edge_origin(mesh, edge | 1),
                    *arrangement_tag(untangler->arrangement, edge)};
    mesh->pins[edge / 2] = NO_INDEX;
    triangulation_relax(mesh, edge);
    return lifted;
}

static bool is_near_line(const untangler *untangler, lattice_point a, lattice_point b, lattice_point point) {
    double side = (double)lattice_side(a, b, point);
    return side * side <= untangler->weld_squared * (double)lattice_power(a, a, b);
}

/* Between the ends, so that both parts of a segment split there are shorter than it, and splitting ends. */
static bool is_on_the_way(const untangler *untangler, lattice_point a, lattice_point b, lattice_point point) {
    return lattice_power(a, b, point) < 0 && is_near_line(untangler, a, b, point);
}

/* A vertex within the weld of a point in the triangle of `edge`, or NO_INDEX. */
static uint32_t find_twin(untangler *untangler, lattice_point point, uint32_t edge) {
    const triangulation *mesh = untangler->mesh;
    index_stack *beyond = &untangler->edges;
    beyond->count = 0;
    for (int sides = 3;; sides = 2) {
        for (int i = 0; i < sides; i++) {
            edge = edge_next(mesh, edge);
            lattice_point corner = edge_end(mesh, edge);
            if ((double)lattice_power(corner, corner, point) <= untangler->weld_squared) {
                return edge_origin(mesh, edge ^ 1);
            }
            if (is_on_the_way(untangler, edge_start(mesh, edge), corner, point)) {
                index_push(beyond, edge ^ 1);
            }
        }
        if (beyond->count == 0 || untangler->mesh->work++ > ARRANGEMENT_MAX_WORK) {
            return NO_INDEX;
        }
        edge = index_pop(beyond);
    }
}

static uint32_t add_point(untangler *untangler, lattice_point point, uint32_t near_vertex) {
    triangulation *mesh = untangler->mesh;
    uint32_t edge = triangulation_locate(mesh, point, mesh->vertices[near_vertex].edge);
    uint32_t twin = find_twin(untangler, point, edge);
    if (twin != NO_INDEX) {
        return twin;
    }
    for (int i = 0; untangler->tag_count > 0 && i < 3; i++, edge = edge_next(mesh, edge)) {
        if (edge_is_pinned(mesh, edge) &&
            lattice_side(edge_start(mesh, edge), edge_end(mesh, edge), point) == 0) {
            piece under = unpin(untangler, edge);
            uint32_t vertex = triangulation_insert(mesh, point, triangulation_locate(mesh, point, edge));
            split(untangler, under, vertex);
            return vertex;
        }
    }
    return triangulation_insert(mesh, point, edge);
}

static void split_at_crossing(untangler *untangler, piece drawn, uint32_t edge) {
    const triangulation *mesh = untangler->mesh;
    lattice_point a = mesh->vertices[drawn.from].at;
    lattice_point b = mesh->vertices[drawn.to].at;
    lattice_point c = edge_start(mesh, edge);
    lattice_point d = edge_end(mesh, edge);
    double before = (double)lattice_side(a, b, c);
    double after = (double)lattice_side(a, b, d);
    vec2d crossing = vec2d_lerp(lattice_real(c), lattice_real(d), before / (before - after));
    piece crossed = unpin(untangler, edge);
    uint32_t vertex = add_point(untangler, lattice_round(crossing), crossed.from);
    split(untangler, drawn, vertex);
    split(untangler, crossed, vertex);
}

/* Splits the piece at the edge's origin, if that is on its way. */
static bool bend_to(untangler *untangler, piece drawn, uint32_t edge) {
    const triangulation *mesh = untangler->mesh;
    bool bends = is_on_the_way(untangler, mesh->vertices[drawn.from].at, mesh->vertices[drawn.to].at,
                               edge_start(mesh, edge));
    if (bends) {
        split(untangler, drawn, edge_origin(mesh, edge));
    }
    return bends;
}

/* The edge that leaves a vertex straight towards a point, or else the next one to the right of that. */
static uint32_t edge_towards(triangulation *mesh, uint32_t vertex, lattice_point target) {
    lattice_point at = mesh->vertices[vertex].at;
    uint32_t edge = mesh->vertices[vertex].edge;
    while (lattice_side(at, edge_end(mesh, edge), target) < 0 ||
           lattice_side(at, edge_apex(mesh, edge), target) >= 0) {
        edge = edge_previous(mesh, edge) ^ 1;
        mesh->work++;
    }
    return edge;
}

/* `edge` is the first that the piece crosses, from its right to its left. */
static void draw_across(untangler *untangler, piece drawn, uint32_t edge) {
    triangulation *mesh = untangler->mesh;
    index_stack *crossing = &untangler->edges;
    for (crossing->count = 0; edge_origin(mesh, edge) != drawn.to; mesh->work++) {
        if (bend_to(untangler, drawn, edge) || bend_to(untangler, drawn, edge ^ 1)) {
            return;
        }
        if (edge_is_pinned(mesh, edge)) {
            split_at_crossing(untangler, drawn, edge);
            return;
        }
        index_push(crossing, edge);
        bool is_apex_left = lattice_side(mesh->vertices[drawn.from].at, mesh->vertices[drawn.to].at,
                                         edge_apex(mesh, edge ^ 1)) > 0;
        edge = is_apex_left ? edge_next(mesh, edge ^ 1) : edge_previous(mesh, edge ^ 1);
    }
    pin(untangler, triangulation_connect(mesh, drawn.from, drawn.to, crossing), drawn.tag);
    while (crossing->count > 0) {
        triangulation_relax(mesh, index_pop(crossing));
    }
}

static void draw(untangler *untangler, piece drawn) {
    triangulation *mesh = untangler->mesh;
    uint32_t edge = edge_towards(mesh, drawn.from, mesh->vertices[drawn.to].at);
    if (edge_origin(mesh, edge ^ 1) != drawn.to) {
        draw_across(untangler, drawn, edge_next(mesh, edge));
    } else if (edge_is_pinned(mesh, edge) || !(bend_to(untangler, drawn, edge_previous(mesh, edge)) ||
                                               bend_to(untangler, drawn, edge_previous(mesh, edge ^ 1)))) {
        pin(untangler, edge, drawn.tag);
    }
}

static bool is_within_limits(const triangulation *mesh) {
    return mesh->vertex_count <= ARRANGEMENT_MAX_VERTICES && mesh->work <= ARRANGEMENT_MAX_WORK;
}

/* The vertex of each segment's start and end, in turn. A point is welded once only: a second time it might go
 * to another vertex, and its ring would come apart. */
static uint32_t *add_ends(untangler *untangler, const segment_soup *soup) {
    const lattice *lattice = &untangler->arrangement->lattice;
    uint32_t count = 2 * soup->count;
    lattice_point *ends = memory_new(count, sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        const soup_segment *segment = &soup->segments[i / 2];
        ends[i] = lattice_round(lattice_from_metres(lattice, i % 2 ? segment->b : segment->a));
    }
    uint32_t *order = insertion_order(ends, count);
    uint32_t *vertices = indices_new(count);
    uint32_t last = 0;
    for (uint32_t i = 0; i < count && is_within_limits(untangler->mesh); i++) {
        lattice_point end = ends[order[i]];
        bool is_repeat = i > 0 && end.x == ends[order[i - 1]].x && end.y == ends[order[i - 1]].y;
        last = is_repeat ? last : add_point(untangler, end, last);
        vertices[order[i]] = last;
    }
    free(order);
    free(ends);
    return vertices;
}

static void find_free_floor(arrangement *arrangement) {
    typedef struct {
        uint32_t edge;
        int32_t floors, solids;
    } visit;
    const triangulation *mesh = &arrangement->mesh;
    arrangement->is_free = memory_new(mesh->edge_count, sizeof(bool));
    bool *is_seen = memory_new(mesh->edge_count, sizeof(bool));
    visit *visits = memory_resize(NULL, mesh->edge_count / 2 + 1, sizeof *visits);
    visits[0] = (visit){.edge = FRAME_EDGE};
    for (uint32_t count = 1; count > 0;) {
        visit here = visits[--count];
        for (uint32_t edge = here.edge; !is_seen[edge]; edge = edge_next(mesh, edge)) {
            is_seen[edge] = true;
            arrangement->is_free[edge] = here.floors > 0 && here.solids == 0;
            if (!is_seen[edge ^ 1] && edge_next(mesh, edge ^ 1) != NO_INDEX) {
                segment_tag step =
                    edge_is_pinned(mesh, edge) ? *arrangement_tag(arrangement, edge) : (segment_tag){0};
                step = edge & 1 ? step : segment_tag_reversed(step);
                visits[count++] = (visit){edge ^ 1, here.floors + step.floors, here.solids + step.solids};
            }
        }
    }
    free(visits);
    free(is_seen);
}

static lattice lattice_for(const segment_soup *soup) {
    extent box = soup->count ? EXTENT_EMPTY : (extent){0};
    for (uint32_t i = 0; i < soup->count; i++) {
        extent_add(&box, soup->segments[i].a);
        extent_add(&box, soup->segments[i].b);
    }
    return lattice_around(box);
}

bool arrangement_build(arrangement *built, const segment_soup *soup, double weld, reason *why) {
    *built = (arrangement){.lattice = lattice_for(soup), .mesh = triangulation_new(soup->count)};
    double steps = fmin(weld / built->lattice.step, LATTICE_REACH / 64.0);
    untangler untangler = {.arrangement = built, .mesh = &built->mesh, .weld_squared = steps * steps};
    uint32_t *vertices = add_ends(&untangler, soup);
    for (size_t i = 0; i < soup->count && is_within_limits(&built->mesh); i++) {
        add_piece(&untangler, vertices[2 * i], vertices[2 * i + 1], soup->segments[i].tag);
        for (; untangler.piece_count > 0 && is_within_limits(&built->mesh); built->mesh.work++) {
            draw(&untangler, untangler.pieces[--untangler.piece_count]);
        }
    }
    free(vertices);
    free(untangler.pieces);
    free(untangler.edges.items);
    if (!is_within_limits(&built->mesh)) {
        return refuse(why,
                      "the outlines are too intricate to map: the limit is %d corners and crossings, and "
                      "fewer where they tangle; simplify them",
                      ARRANGEMENT_MAX_VERTICES);
    }
    find_free_floor(built);
    return true;
}

void arrangement_free(arrangement *built) {
    triangulation_free(&built->mesh);
    free(built->tags);
    free(built->is_free);
    *built = (arrangement){0};
}

void arrangement_outline(const arrangement *arrangement, segment_soup *outline) {
    for (uint32_t edge = 0; edge < arrangement->mesh.edge_count; edge++) {
        if (arrangement_is_wall(arrangement, edge)) {
            segment_tag drawn = *arrangement_tag(arrangement, edge);
            segment_soup_add(outline, arrangement_start(arrangement, edge),
                             arrangement_start(arrangement, edge ^ 1),
                             (segment_tag){.floors = 1, .side = drawn.side, .is_wall = drawn.is_wall});
        }
    }
}
