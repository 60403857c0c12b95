#include "tests/bench/figures.h"

#include <math.h>
#include <time.h>

#include "common/base/memory.h"

double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void figures_add(figures *figures, double value) {
    figures->values = memory_grow(figures->values, figures->count, sizeof value);
    figures->values[figures->count++] = value;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double figures_at(figures *figures, double share) {
    if (figures->count == 0) {
        return 0.0;
    }
    qsort(figures->values, figures->count, sizeof *figures->values, ascending);
    return figures->values[lrint(share * (double)(figures->count - 1))];
}

void figures_free(figures *figures) {
    free(figures->values);
    figures->values = NULL;
    figures->count = 0;
}
