/* Rows have a fixed length and begin on a point's boundary, so all the work is one loop that compilers turn
 * into vector instructions. What that leaves to the left of the diagonal is never read. */
#include "server/games/race/smoothing/equations.h"

#include <string.h>

#include "common/base/memory.h"

/* Skipping these is quicker, and keeps fill-in from decaying into slow denormals. */
#define NEGLIGIBLE 1e-7f

enum { OVERLAP = RESIDUAL_POINTS - 1 };

equations equations_create(int count) {
    size_t points = (size_t)count + OVERLAP;
    return (equations){
        .count = count,
        .is_held = memory_new(points, sizeof(bool)),
        .rows = memory_new(points * UNKNOWNS, sizeof(float[BAND])),
        .values = memory_new(points * UNKNOWNS, sizeof(float)),
    };
}

void equations_free(equations *equations) {
    free(equations->is_held);
    free(equations->rows);
    free(equations->values);
    memset(equations, 0, sizeof *equations);
}

void equations_begin(equations *equations, const bool *held, int cut, const float damping[UNKNOWNS]) {
    int points = equations->count + OVERLAP;
    equations->cut = cut;
    memset(equations->rows, 0, (size_t)points * UNKNOWNS * sizeof *equations->rows);
    memset(equations->values, 0, (size_t)points * UNKNOWNS * sizeof *equations->values);
    for (int place = 0; place < points; place++) {
        equations->is_held[place] =
            place % equations->count < OVERLAP || held[(cut + place) % equations->count];
        for (int i = 0; i < UNKNOWNS; i++) {
            equations->rows[place * UNKNOWNS + i][i] = damping[i];
        }
    }
}

static int place_of(const equations *equations, int point) {
    return point < equations->cut ? point - equations->cut + equations->count : point - equations->cut;
}

/* A source has BAND values and then zeros, and is read from `start`. */
static inline void add_to_row(float *restrict row, float factor, const float *restrict source, int start) {
#pragma GCC unroll 5
    for (int i = 0; i < BAND - start; i += 4) {
        for (int lane = i; lane < i + 4; lane++) {
            row[lane] += factor * source[start + lane];
        }
    }
}

void equations_add(equations *equations, const residual *residual) {
    int first_row = place_of(equations, residual->first) * UNKNOWNS;
#pragma GCC unroll 4
    for (int start = 0; start < BAND; start += UNKNOWNS) {
        for (int i = start; i < start + UNKNOWNS; i++) {
            if (residual->rates[i] != 0.0f) {
                float weighted = residual->weight * residual->rates[i];
                equations->values[first_row + i] -= weighted * residual->error;
                add_to_row(equations->rows[first_row + i], weighted, residual->rates, start);
            }
        }
    }
}

void equations_add_single(equations *equations, int point, unknown unknown, float error, float weight) {
    int row = place_of(equations, point) * UNKNOWNS + (int)unknown;
    equations->rows[row][unknown] += weight;
    equations->values[row] -= weight * error;
}

void equations_add_difference(equations *equations, int point, unknown unknown, float error, float weight) {
    int row = place_of(equations, point) * UNKNOWNS + (int)unknown;
    equations->rows[row][unknown] += weight;
    equations->rows[row][UNKNOWNS + unknown] -= weight;
    equations->rows[row + UNKNOWNS][unknown] += weight;
    equations->values[row] += weight * error;
    equations->values[row + UNKNOWNS] -= weight * error;
}

/* Gaussian elimination of one unknown from the rows below. The diagonal is left holding its reciprocal. */
static void eliminate(equations *equations, int first_row, int pivot) {
    float *row = equations->rows[first_row + pivot];
    float source[PADDED_BAND] = {0};
    memcpy(source, row, BAND * sizeof *row);
    row[pivot] = 1.0f / float_max(row[pivot], 1.0f); /* rounding can eat the damping of a very stiff row */
    float value = equations->values[first_row + pivot];
#pragma GCC unroll 4
    for (int start = 0; start < BAND; start += UNKNOWNS) {
        for (int i = int_max(start, pivot + 1); i < start + UNKNOWNS; i++) {
            float factor = -row[i] * row[pivot];
            if (fabsf(factor) > NEGLIGIBLE) {
                equations->values[first_row + i] += factor * value;
                add_to_row(equations->rows[first_row + i], factor, source, start);
            }
        }
    }
}

static void substitute(equations *equations, int first_row, int pivot) {
    const float *row = equations->rows[first_row + pivot];
    float *values = &equations->values[first_row];
    float value = values[pivot];
    for (int i = BAND - 1; i > pivot; i--) {
        value -= row[i] * values[i];
    }
    values[pivot] = value * row[pivot];
}

void equations_solve(equations *equations) {
    for (int place = 0; place < equations->count; place++) {
        for (int pivot = 0; pivot < UNKNOWNS && !equations->is_held[place]; pivot++) {
            eliminate(equations, place * UNKNOWNS, pivot);
        }
    }
    for (int place = equations->count + OVERLAP - 1; place >= 0; place--) {
        for (int pivot = UNKNOWNS - 1; pivot >= 0; pivot--) {
            if (equations->is_held[place]) {
                equations->values[place * UNKNOWNS + pivot] = 0.0f;
            } else {
                substitute(equations, place * UNKNOWNS, pivot);
            }
        }
    }
}

float equations_change(const equations *equations, int point, unknown unknown) {
    return equations->values[place_of(equations, point) * UNKNOWNS + (int)unknown];
}
