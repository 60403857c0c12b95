/* Each way up is tried in each unit, and scored by how much it looks like a room:
 *
 *   - the lowest large level surface, its floor, covers a fair part of the plan, and little lies under it;
 *   - there is a usual room's height above that, which is less than its width;
 *   - surfaces are level or upright;
 *   - furniture stands on the floor, and does not hang from the ceiling;
 *   - exporters really write such files.
 */
#include "server/import/mesh/mesh_frame.h"

#include "common/base/memory.h"
#include "server/import/mesh/surfels.h"

#define USUAL_HEIGHT 2.65f
#define LOWEST_CEILING 1.9f
#define LOWEST_SCAN 0.9f /* of a room whose walls were only scanned part of the way up */
#define HIGHEST_SCAN 40.0f
#define SHEET 0.05f /* to either side of a height */
#define FURNITURE_LOW 0.3f
#define FURNITURE_HIGH 1.1f
#define GREATEST_TILT (30 * DEGREE)
#define LEAST_TILT (1.5f * DEGREE) /* phones and headsets know where down is, and err by less */
#define WIDER_ODDS 0.9f
#define STANDARD_ODDS 1.5f

enum { SAMPLES = 20000, BINS = 1024 };

const char *const mesh_up_names[] = {"auto", "y", "z", "x", "-y", "-z", "-x", NULL};
const char *const mesh_unit_names[] = {"auto", "m", "cm", "mm", "in", "ft", NULL};

static const struct {
    vec3 up;
    float odds; /* logarithm */
} UPS[UP_COUNT] = {
    [UP_Y] = {{0, 1, 0}, 0},         [UP_Z] = {{0, 0, 1}, -0.5f},
    [UP_X] = {{1, 0, 0}, -3},        [UP_MINUS_Y] = {{0, -1, 0}, -2.5f},
    [UP_MINUS_Z] = {{0, 0, -1}, -3}, [UP_MINUS_X] = {{-1, 0, 0}, -3},
};

static const struct {
    float metres, odds;
} UNITS[UNIT_COUNT] = {
    [UNIT_M] = {1, 0},           [UNIT_CM] = {0.01f, -1},     [UNIT_MM] = {0.001f, -1},
    [UNIT_INCH] = {0.0254f, -3}, [UNIT_FOOT] = {0.3048f, -3},
};

/* The mesh along one direction, in the file's unit. Areas are shares of the whole, summed from below. */
typedef struct {
    pose turn;
    interval reach;
    float bin, plan_area, plan_width, squareness;
    float level[BINS + 1], all[BINS + 1];
} profile;

/* The shortest turn that takes `up`, which is not near -Y, to +Y. */
static pose shortest_turn(vec3 up) {
    float k = 1 / (1 + up.y);
    return (pose){.x = {1 - k * up.x * up.x, up.x, -k * up.x * up.z},
                  .y = {-up.x, up.y, -up.z},
                  .z = {-k * up.x * up.z, up.z, 1 - k * up.z * up.z}};
}

static pose turn_upright(vec3 up) {
    const pose over = {.x = {1, 0, 0}, .y = {0, -1, 0}, .z = {0, 0, -1}};
    return up.y < -0.5f ? pose_compose(shortest_turn(pose_direction(&over, up)), over) : shortest_turn(up);
}

/* Photogrammetry does not know where down is. The normals near an axis lead there, by mean shift. */
static vec3 settle_up(const surfels *points, vec3 axis) {
    static const float widths[] = {GREATEST_TILT, 20 * DEGREE, 12 * DEGREE,
                                   8 * DEGREE,    8 * DEGREE,  6 * DEGREE};
    vec3 up = axis;
    for (size_t round = 0; round < COUNT_OF(widths); round++) {
        float least = cosf(widths[round]);
        vec3 sum = vec3_scale(up, 0.001f);
        for (uint32_t i = 0; i < points->count; i++) {
            float along = vec3_dot(points->items[i].normal, up);
            sum =
                vec3_add_scaled(sum, fabsf(along) < least ? 0 : copysignf(1, along), points->items[i].normal);
        }
        up = vec3_unit(sum);
    }
    return vec3_dot(up, axis) > cosf(LEAST_TILT) ? axis : up;
}

static float span_along(const surfels *points, vec3 direction) {
    interval reach = surfels_reach(points, direction);
    return reach.high - reach.low;
}

static void take_profile(const surfels *points, vec3 up, profile *taken) {
    pose turn = turn_upright(up);
    *taken = (profile){.turn = turn, .reach = surfels_reach(points, up)};
    taken->bin = float_max((taken->reach.high - taken->reach.low) / (BINS - 1), 1e-9f);
    float share = 1 / (float)points->count;
    vec2 plan = {span_along(points, (vec3){turn.x.x, turn.y.x, turn.z.x}),
                 span_along(points, (vec3){turn.x.z, turn.y.z, turn.z.z})};
    taken->plan_area = plan.x * plan.y * share / points->area;
    taken->plan_width = float_min(plan.x, plan.y);
    for (uint32_t i = 0; i < points->count; i++) {
        float along = fabsf(vec3_dot(points->items[i].normal, up));
        float place = (vec3_dot(points->items[i].at, up) - taken->reach.low) / taken->bin;
        int bin = 1 + (int)float_clamp(place, 0, BINS - 1);
        taken->all[bin] += share;
        taken->level[bin] += along > LEVEL_COSINE ? share : 0;
        taken->squareness += along > 0.97f || along < 0.25f ? share : 0;
    }
    for (int bin = 1; bin <= BINS; bin++) {
        taken->all[bin] += taken->all[bin - 1];
        taken->level[bin] += taken->level[bin - 1];
    }
}

/* A profile in metres, from its lowest point. */
typedef struct {
    const profile *profile;
    float bin, top;
} reading;

static float sum_between(const reading *reading, const float *sums, float low, float high) {
    return sums[(int)float_clamp(high / reading->bin + 1, 0, BINS)] -
           sums[(int)float_clamp(low / reading->bin, 0, BINS)];
}

static float level_between(const reading *reading, float low, float high) {
    return sum_between(reading, reading->profile->level, low, high);
}

static float sheet_at(const reading *reading, float y) {
    return level_between(reading, y - SHEET, y + SHEET);
}

/* The lowest height from `low` up that has a level surface of this share; or else the top. */
static float next_sheet(const reading *reading, float low, float least) {
    for (int bin = (int)(low / reading->bin); bin < BINS; bin++) {
        if (sheet_at(reading, (float)bin * reading->bin) >= least) {
            return float_min((float)bin * reading->bin + (bin > 0 ? SHEET : 0), reading->top);
        }
    }
    return reading->top;
}

static float largest_sheet(const reading *reading) {
    float largest = 0;
    for (int bin = 0; bin < BINS; bin++) {
        largest = float_max(largest, sheet_at(reading, (float)bin * reading->bin));
    }
    return largest;
}

/* A ceiling is never much lower than usual, but a scan may stop short of it. */
static float height_score(float height, bool has_ceiling) {
    float error = logf(height / USUAL_HEIGHT) / (height > USUAL_HEIGHT ? 0.33f : has_ceiling ? 0.17f : 0.4f);
    return -float_min(error * error / 2, 3 + fabsf(error) / 2);
}

/* Whether there is more at the height of furniture than as far under the ceiling. Upright surfaces only ever
 * count against a reading: they tell up from down, but furniture along a wall would make that a floor. */
static float gravity_score(const reading *reading, float floor, float height) {
    float reach = float_min(FURNITURE_HIGH, height / 2);
    interval low = {floor + FURNITURE_LOW, floor + reach};
    interval high = {floor + height - reach, floor + height - FURNITURE_LOW};
    float standing = level_between(reading, low.low, low.high);
    float hanging = level_between(reading, high.low, high.high);
    const float *all = reading->profile->all;
    float upright = sum_between(reading, all, low.low, low.high) - standing -
                    (sum_between(reading, all, high.low, high.high) - hanging);
    float both = standing + hanging + 0.08f * reading->profile->plan_area + 1e-6f;
    float with_upright =
        (standing - hanging + upright / 2) / (both + fabsf(upright) / 2 + 0.1f * reading->profile->plan_area);
    return 2.5f * (standing - hanging) / both + 3.5f * float_min(with_upright, 0);
}

/* False if it cannot be a room. */
static bool score_reading(const profile *profile, float unit, frame_guess *guess) {
    reading reading = {profile, profile->bin * unit, (profile->reach.high - profile->reach.low) * unit};
    if (reading.top < LOWEST_SCAN || reading.top > HIGHEST_SCAN) {
        return false;
    }
    float largest = largest_sheet(&reading);
    float floor = next_sheet(&reading, 0, 0.2f * largest);
    float ceiling = next_sheet(&reading, floor + LOWEST_CEILING, 0.25f * largest);
    guess->height = ceiling - floor;
    if (largest <= 0 || guess->height < LOWEST_SCAN) {
        return false;
    }
    float coverage = level_between(&reading, floor - SHEET, floor + FURNITURE_LOW) / profile->plan_area;
    float buried = floor > FURNITURE_LOW ? sum_between(&reading, profile->all, 0, floor - FURNITURE_LOW) : 0;
    guess->score = height_score(guess->height, sheet_at(&reading, ceiling) >= 0.25f * largest) +
                   2 * logf(float_clamp(coverage / 0.33f, 0.02f, 1)) - float_min(15 * buried, 4) +
                   10 * profile->squareness +
                   (guess->height < LOWEST_CEILING ? 0 : gravity_score(&reading, floor, guess->height));
    guess->score += profile->plan_width * unit > 1.05f * guess->height ? WIDER_ODDS : 0;
    guess->to_scene =
        pose_compose((pose){.x = {unit, 0, 0}, .y = {0, unit, 0}, .z = {0, 0, unit}}, profile->turn);
    return true;
}

static float odds_of(mesh_frame frame, bool has_standard) {
    float breaches = (float)(frame.up != UP_Y) + (float)(frame.unit != UNIT_M);
    return UPS[frame.up].odds + UNITS[frame.unit].odds - (has_standard ? STANDARD_ODDS * breaches : 0);
}

static int likeliest_first(const void *first, const void *second) {
    const frame_guess *a = first, *b = second;
    return (a->score < b->score) - (a->score > b->score);
}

uint32_t mesh_frame_guess(const scene_mesh *mesh, mesh_frame given, bool has_standard,
                          frame_guess guesses[MAX_FRAME_GUESSES]) {
    surfels points = surfels_of_mesh(mesh, 0, SAMPLES);
    uint32_t count = 0;
    for (mesh_up up = UP_Y; up < UP_COUNT && points.count > 0; up++) {
        if (given.up != UP_AUTO && given.up != up) {
            continue;
        }
        vec3 settled = settle_up(&points, UPS[up].up);
        /* Walls that are turned on the plan also lead away from an axis, and that is the likelier cause. */
        float tilt_odds = vec3_dot(settled, UPS[up].up) < 1 ? -2.5f : 0;
        profile profile;
        take_profile(&points, settled, &profile);
        for (mesh_unit unit = UNIT_M; unit < UNIT_COUNT; unit++) {
            frame_guess guess = {.frame = {up, unit}};
            if ((given.unit == UNIT_AUTO || given.unit == unit) &&
                score_reading(&profile, UNITS[unit].metres, &guess)) {
                guess.score += odds_of(guess.frame, has_standard) + tilt_odds;
                guesses[count++] = guess;
            }
        }
    }
    free(points.items);
    qsort(guesses, count, sizeof *guesses, likeliest_first);
    return count;
}
