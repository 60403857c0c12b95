#include "tests/bench/figures.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"

double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

glob_t find_shared(const char *pattern) {
    buffer path = {0};
    buffer_printf(&path, "%s/%s", getenv("SHARED") ? getenv("SHARED") : "../shared", pattern);
    glob_t found = {0};
    if (glob(buffer_text(&path), 0, NULL, &found) != 0) {
        printf("nothing at %s, so those figures are left out\n", buffer_text(&path));
    }
    buffer_free(&path);
    return found;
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
