/* The unknowns are the centre (x, y) and the radius r. A wall gives a linear equation in them, and so does
 * each corner after the first; the first gives x^2 + y^2 = r^2. Sites that adjoin would give a double root or
 * two equal equations, where rounding does most harm, so they give the line that divides them instead. */
#include "server/geometry/clearance/touching_disc.h"

#define ANGLE_SLACK 1e-7
#define LENGTH_SLACK 1e-3 /* of the radius */
#define STEP_SLACK 16.0

typedef struct {
    double x, y, r;
} triple;

/* factors . (x, y, r) = total */
typedef struct {
    triple factors;
    double total;
} equation;

typedef struct {
    const skeleton_site *sites[3];
    const skeleton_wall *walls[3];
    bool is_corner[3];
    vec2d origin;
    equation equations[3];
    int equation_count;
} problem;

static triple cross(triple a, triple b) {
    return (triple){a.y * b.r - a.r * b.y, a.r * b.x - a.x * b.r, a.x * b.y - a.y * b.x};
}

static double dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.r * b.r;
}

static triple mix(double s, triple a, double t, triple b) {
    return (triple){s * a.x + t * b.x, s * a.y + t * b.y, s * a.r + t * b.r};
}

/* The centre is `radii` times the radius from the line through `point`, along `normal`. */
static void add_line(problem *problem, vec2d point, vec2d normal, double radii) {
    problem->equations[problem->equation_count++] =
        (equation){{normal.x, normal.y, -radii}, vec2d_dot(normal, vec2d_sub(point, problem->origin))};
}

/* Which of the sites is a wall that starts or ends at this corner; -1 if none is. */
static int wall_at_corner(const problem *problem, int corner) {
    for (int i = 0; i < 3; i++) {
        uint32_t wall = problem->sites[i]->wall;
        if (!problem->is_corner[i] &&
            (wall == problem->sites[corner]->wall || wall == problem->walls[corner]->previous)) {
            return i;
        }
    }
    return -1;
}

static void add_wall(problem *problem, int i) {
    const skeleton_wall *wall = problem->walls[i];
    int before = (i + 2) % 3;
    vec2d along_before = problem->walls[before]->along;
    if (!problem->is_corner[before] && problem->sites[before]->wall == wall->previous &&
        vec2d_dot(along_before, wall->along) > 0) {
        add_line(problem, wall->start, vec2d_add_scaled(along_before, 1, wall->along), 0);
    } else {
        add_line(problem, wall->start, vec2d_left(wall->along), 1);
    }
}

static void set_up(problem *problem) {
    int adjoining[3];
    int anchor = -1; /* the corner at the origin: if possible, one that has a linear equation of its own */
    for (int i = 0; i < 3; i++) {
        adjoining[i] = problem->is_corner[i] ? wall_at_corner(problem, i) : -1;
        anchor = problem->is_corner[i] && (anchor < 0 || adjoining[i] >= 0) ? i : anchor;
    }
    problem->origin = problem->walls[anchor < 0 ? 1 : anchor]->start;
    for (int i = 0; i < 3; i++) {
        vec2d corner = problem->walls[i]->start;
        if (!problem->is_corner[i]) {
            add_wall(problem, i);
        } else if (adjoining[i] >= 0) {
            add_line(problem, corner, problem->walls[adjoining[i]]->along, 0);
        } else if (i != anchor) {
            add_line(problem, vec2d_lerp(problem->origin, corner, 0.5), vec2d_sub(corner, problem->origin),
                     0);
        }
    }
}

/* Returns how many solutions there are. A singular problem gives some that are not finite. */
static int solve(const problem *problem, triple solutions[2]) {
    const equation *rows = problem->equations;
    triple along = cross(rows[0].factors, rows[1].factors);
    triple pivot = problem->equation_count == 3 ? rows[2].factors : along;
    double scale = 1 / dot(along, pivot);
    triple base = mix(scale * rows[0].total, cross(rows[1].factors, pivot), scale * rows[1].total,
                      cross(pivot, rows[0].factors));
    if (problem->equation_count == 3) {
        solutions[0] = mix(1, base, scale * rows[2].total, along);
        return 1;
    }
    triple mirrored = {along.x, along.y, -along.r};
    double a = dot(along, mirrored);
    double b = dot(base, mirrored);
    double c = dot(base, (triple){base.x, base.y, -base.r});
    double q = -(b + copysign(sqrt(b * b - a * c), b));
    solutions[0] = mix(1, base, q / a, along);
    solutions[1] = mix(1, base, c / q, along);
    return 2;
}

/* A disc grows on leaving two points of contact behind, so each contact is at most half a turn after the
 * last. */
static bool is_meeting(const problem *problem, vec2d center, double radius) {
    double slack = STEP_SLACK + LENGTH_SLACK * radius;
    vec2d spokes[3];
    for (int i = 0; i < 3; i++) {
        const skeleton_wall *wall = problem->walls[i];
        spokes[i] = vec2d_sub(center, wall->start);
        if (!problem->is_corner[i]) {
            double place = vec2d_dot(spokes[i], wall->along);
            if (place < problem->sites[i]->from - slack || place > problem->sites[i]->to + slack) {
                return false;
            }
            spokes[i] = vec2d_scale(vec2d_left(wall->along), radius);
        }
    }
    double least = -(ANGLE_SLACK * radius + ANGLE_SLACK * STEP_SLACK) * radius;
    return vec2d_cross(spokes[0], spokes[1]) >= least && vec2d_cross(spokes[1], spokes[2]) >= least;
}

/* A corner between its own two walls only spreads, and a wall between its own two corners keeps its length.
 */
static bool is_between_its_own(const problem *problem) {
    const skeleton_site *const *sites = problem->sites;
    if (problem->is_corner[0] == problem->is_corner[1] || problem->is_corner[1] == problem->is_corner[2]) {
        return false;
    }
    return problem->is_corner[1]
               ? sites[0]->wall == problem->walls[1]->previous && sites[2]->wall == sites[1]->wall
               : sites[0]->wall == sites[1]->wall && sites[2]->wall == problem->walls[1]->next;
}

bool touching_disc(const skeleton *skeleton, const uint32_t sites[3], axis_node *disc) {
    problem problem;
    problem.equation_count = 0;
    for (int i = 0; i < 3; i++) {
        problem.sites[i] = &skeleton->fine.sites[sites[i]];
        problem.walls[i] = &skeleton->walls[problem.sites[i]->wall];
        problem.is_corner[i] = site_is_corner(problem.sites[i]);
    }
    if (is_between_its_own(&problem)) {
        return false;
    }
    set_up(&problem);
    triple solutions[2];
    disc->radius = LATTICE_FRAME;
    for (int i = solve(&problem, solutions) - 1; i >= 0; i--) {
        vec2d center = {problem.origin.x + solutions[i].x, problem.origin.y + solutions[i].y};
        if (solutions[i].r > 0 && solutions[i].r < disc->radius &&
            is_meeting(&problem, center, solutions[i].r)) {
            disc->at = center;
            disc->radius = solutions[i].r;
        }
    }
    return disc->radius < LATTICE_FRAME;
}
