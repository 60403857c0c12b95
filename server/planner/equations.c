#include "server/planner/equations.h"

#include <string.h>

#include "common/base/memory.h"

enum { DIAGONAL = BAND - 1 };

equations equations_create(int count) {
    return (equations){
        .count = count,
        .places = memory_new((size_t)count, sizeof(int)),
        .rows = memory_new((size_t)count * UNKNOWNS, sizeof(double[BAND])),
        .values = memory_new((size_t)count * UNKNOWNS, sizeof(double)),
    };
}

void equations_free(equations *equations) {
    free(equations->places);
    free(equations->rows);
    free(equations->values);
    memset(equations, 0, sizeof *equations);
}

void equations_begin(equations *equations, const bool *held, int cut, const float damping[UNKNOWNS]) {
    equations->moving = 0;
    for (int i = 0; i < equations->count; i++) {
        int point = (cut + i) % equations->count;
        equations->places[point] = held[point] || i < WISH_POINTS - 1 ? -1 : equations->moving++;
    }
    size_t size = (size_t)equations->moving * UNKNOWNS;
    memset(equations->rows, 0, size * sizeof *equations->rows);
    memset(equations->values, 0, size * sizeof *equations->values);
    for (size_t row = 0; row < size; row++) {
        equations->rows[row][DIAGONAL] = (double)damping[row % UNKNOWNS];
    }
}

void equations_add(equations *equations, const wish *wish) {
    int places[WISH_POINTS];
    for (int i = 0; i < WISH_POINTS; i++) {
        int point = wish->first + i;
        point += point < 0 ? equations->count : point >= equations->count ? -equations->count : 0;
        places[i] = equations->places[point];
    }
    int rows[BAND];
    double rates[BAND];
    int count = 0;
    for (int i = 0; i < wish->count; i++) {
        int place = places[wish->slots[i] / UNKNOWNS];
        if (place < 0) {
            continue;
        }
        int row = place * UNKNOWNS + wish->slots[i] % UNKNOWNS;
        rows[count] = row;
        rates[count++] = (double)wish->rates[i];
        double weighted = (double)wish->weight * (double)wish->rates[i];
        equations->values[row] -= weighted * (double)wish->error;
        for (int j = 0; j < count; j++) {
            equations->rows[row][DIAGONAL - row + rows[j]] += weighted * rates[j];
        }
    }
}

/* Cholesky, a column at a time. The diagonal is left holding reciprocals. */
static void factor(equations *equations, int size) {
    for (int pivot = 0; pivot < size; pivot++) {
        double inverse = 1.0 / sqrt(equations->rows[pivot][DIAGONAL]);
        equations->rows[pivot][DIAGONAL] = inverse;
        equations->values[pivot] *= inverse;
        int below = int_min(DIAGONAL - pivot % UNKNOWNS, size - 1 - pivot);
        double column[BAND];
        for (int i = 1; i <= below; i++) {
            double *row = &equations->rows[pivot + i][DIAGONAL - i];
            double entry = column[i] = row[0] *= inverse;
            equations->values[pivot + i] -= entry * equations->values[pivot];
            for (int j = 1; entry != 0.0 && j <= i; j++) {
                row[j] -= entry * column[j];
            }
        }
    }
}

void equations_solve(equations *equations) {
    int size = equations->moving * UNKNOWNS;
    factor(equations, size);
    for (int row = size - 1; row >= 0; row--) {
        double value = equations->values[row] *= equations->rows[row][DIAGONAL];
        for (int i = 1; i <= int_min(DIAGONAL, row); i++) {
            equations->values[row - i] -= equations->rows[row][DIAGONAL - i] * value;
        }
    }
}

float equations_change(const equations *equations, int point, unknown unknown) {
    int place = equations->places[point];
    return place < 0 ? 0.0f : (float)equations->values[place * UNKNOWNS + (int)unknown];
}
