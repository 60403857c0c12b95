/* Level surfels are counted by height, and each peak is a sheet. What tells a floor from the underside of its
 * slab, or from the ceiling below, is the part of a sheet that is open: with nothing just above it. */
#include "server/import/mesh/storeys.h"

#include "common/base/memory.h"

#define BIN 0.01f
#define OPEN_HEIGHT 1.0f
#define LEAST_OPEN_AREA 0.8f
#define LEAST_STEP_AREA 1.5f
#define LEAST_UPSTAIRS_AREA 3.0f
#define LOWEST_STEP 0.09f
#define HIGHEST_STEP 0.3f
#define HIGHEST_FURNITURE 1.5f
#define LEAST_SHARE \
    0.3f /* of the largest sheet just above it: a smaller one is a stair, or seen in a mirror */
#define LOWEST_WALLS 0.8f
#define THICKEST_SLAB 0.6f
#define LOWEST_STOREY 1.9f

enum { MAX_SHEETS = 24, PEAK_BINS = 3, CLEARED_BINS = 8, MOST_BINS = 5000 };

typedef struct {
    float y, area, open_area;
    float facing; /* by the winding: 1 if all of it faces up, -1 if down */
} sheet;

typedef struct {
    const surfels *surfels;
    const grid *grid;
    int *cells; /* of each surfel */
    interval reach;
    sheet sheets[MAX_SHEETS]; /* rising */
    int sheet_count;
} survey;

/* Its height is the median of its open cells' tops, which is the upper face of a thin slab. */
static sheet measure_sheet(const survey *survey, float y) {
    const grid *grid = survey->grid;
    bool *is_covered = mask_new(grid);
    float *tops = memory_new((size_t)grid->count, sizeof *tops); /* above y - FLOOR_RIPPLE; 0 for none */
    float facing = 0, count = 1e-6f;
    for (uint32_t i = 0; i < survey->surfels->count; i++) {
        const surfel *point = &survey->surfels->items[i];
        float above = point->at.y - y;
        int cell = survey->cells[i];
        if (cell != NO_CELL && above > FLOOR_RIPPLE && above < OPEN_HEIGHT) {
            is_covered[cell] = true;
        } else if (cell != NO_CELL && fabsf(above) <= FLOOR_RIPPLE && fabsf(point->normal.y) > LEVEL_COSINE) {
            tops[cell] = float_max(tops[cell], above + FLOOR_RIPPLE);
            facing += point->normal.y;
            count++;
        }
    }
    int open = 0;
    for (int cell = 0; cell < grid->count; cell++) {
        if (tops[cell] > 0 && !is_covered[cell]) {
            tops[open++] = tops[cell];
        }
    }
    sheet found = {open ? y - FLOOR_RIPPLE + quantile(tops, (uint32_t)open, 0.5f) : y,
                   count * survey->surfels->area, grid_area(grid, open), facing / count};
    free(is_covered);
    free(tops);
    return found;
}

/* The middle of the fullest few bins, which it empties along with their surroundings; -1 if none is large. */
static int take_peak(uint32_t *bins, int bin_count, uint32_t least) {
    int peak = -1;
    uint32_t best = least * (PEAK_BINS + 1) / 2;
    for (int i = PEAK_BINS; i < bin_count - PEAK_BINS; i++) {
        uint32_t sum = 0;
        for (int j = -PEAK_BINS; j <= PEAK_BINS; j++) {
            sum += bins[i + j] * (uint32_t)(PEAK_BINS + 1 - abs(j));
        }
        peak = sum > best ? i : peak;
        best = sum > best ? sum : best;
    }
    for (int i = int_max(peak - CLEARED_BINS, 0);
         peak >= 0 && i <= int_min(peak + CLEARED_BINS, bin_count - 1); i++) {
        bins[i] = 0;
    }
    return peak;
}

static int lowest_first(const void *first, const void *second) {
    const sheet *a = first, *b = second;
    return (a->y > b->y) - (a->y < b->y);
}

static void find_sheets(survey *survey) {
    float low = survey->reach.low - HIGHEST_STEP;
    int bin_count = (int)float_clamp((survey->reach.high - LOWEST_WALLS - low) / BIN, 1, MOST_BINS);
    uint32_t *bins = memory_new((size_t)bin_count, sizeof *bins);
    for (uint32_t i = 0; i < survey->surfels->count; i++) {
        const surfel *point = &survey->surfels->items[i];
        float bin = (point->at.y - low) / BIN;
        if (bin >= 0 && bin < (float)bin_count && fabsf(point->normal.y) > LEVEL_COSINE) {
            bins[(int)bin]++;
        }
    }
    for (int tried = 0; tried < MAX_SHEETS; tried++) {
        int peak = take_peak(bins, bin_count, (uint32_t)(LEAST_OPEN_AREA / survey->surfels->area));
        if (peak < 0) {
            break;
        }
        survey->sheets[survey->sheet_count++] = measure_sheet(survey, low + ((float)peak + 0.5f) * BIN);
    }
    free(bins);
    qsort(survey->sheets, (size_t)survey->sheet_count, sizeof(sheet), lowest_first);
}

static const sheet *largest_within(const survey *survey, const sheet *lowest, float height) {
    const sheet *largest = lowest;
    for (const sheet *each = lowest;
         each < survey->sheets + survey->sheet_count && each->y < lowest->y + height; each++) {
        largest = each->open_area > largest->open_area ? each : largest;
    }
    return largest;
}

/* Its steps are among the sheets from `first` up. */
static storey storey_on(const survey *survey, const sheet *floor, int first) {
    storey found = {.levels = {floor->y}, .level_count = 1, .top = survey->reach.high};
    for (int i = first; i < survey->sheet_count && found.level_count < MAX_LEVELS; i++) {
        const sheet *step = &survey->sheets[i];
        float rise = fabsf(step->y - floor->y);
        if (rise >= LOWEST_STEP && rise <= HIGHEST_STEP && step->open_area >= LEAST_STEP_AREA) {
            found.levels[found.level_count++] = step->y;
        }
    }
    return found;
}

/* The first large sheet over a floor is its ceiling, unless one sheet serves as that and as the next floor.
 */
static bool is_ceiling_under_a_floor(const survey *survey, const sheet *upper, const sheet *lower) {
    for (const sheet *each = lower; each < upper; each++) {
        if (each->y > lower->y + LOWEST_STOREY && each->area > LEAST_SHARE * lower->open_area) {
            return false;
        }
    }
    const sheet *next = upper + 1;
    return next < survey->sheets + survey->sheet_count && next->y < upper->y + THICKEST_SLAB &&
           next->open_area >= LEAST_UPSTAIRS_AREA;
}

/* The back of a low ceiling is open too, but it faces the other way. */
static bool can_be_upstairs(const survey *survey, const sheet *upper, const sheet *lower) {
    return upper->y > lower->y + LOWEST_STOREY && upper->y < survey->reach.high - LOWEST_STOREY &&
           upper->open_area >= LEAST_UPSTAIRS_AREA && upper->facing * lower->facing > -0.5f &&
           !is_ceiling_under_a_floor(survey, upper, lower);
}

int storeys_find(const surfels *surfels, const grid *grid, storey storeys[MAX_STOREYS]) {
    survey survey = {.surfels = surfels,
                     .grid = grid,
                     .cells = memory_new(surfels->count, sizeof(int)),
                     .reach = surfels_reach(surfels, VEC3_UP)};
    for (uint32_t i = 0; i < surfels->count; i++) {
        survey.cells[i] = grid_cell_at(grid, surfels->items[i].at);
    }
    find_sheets(&survey);
    free(survey.cells);
    int count = 0;
    const sheet *below = NULL;
    for (const sheet *each = survey.sheets; each < survey.sheets + survey.sheet_count && count < MAX_STOREYS;
         each++) {
        if (each->open_area >= LEAST_OPEN_AREA &&
            each->open_area >= LEAST_SHARE * largest_within(&survey, each, HIGHEST_FURNITURE)->open_area &&
            (!below || can_be_upstairs(&survey, each, below))) {
            below = largest_within(&survey, each, HIGHEST_STEP);
            storeys[count] = storey_on(&survey, below, count == 0 ? 0 : (int)(each - survey.sheets));
            count++;
        }
    }
    return count;
}

float storey_lowest(const storey *storey) {
    float lowest = storey->levels[0];
    for (int i = 1; i < storey->level_count; i++) {
        lowest = float_min(lowest, storey->levels[i]);
    }
    return lowest;
}
