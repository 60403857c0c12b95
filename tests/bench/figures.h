/* What benchmarks share: a clock, the real data, and measurements with their percentiles. */
#pragma once

#include <glob.h>
#include <stddef.h>

/* The calling thread's CPU time, which other programs disturb less than they do the clock. */
double cpu_ms(void);

/* The files of real data under $SHARED, for globfree. It says so if there are none. */
glob_t find_shared(const char *pattern);

/* A zeroed list is empty. */
typedef struct {
    double *values;
    size_t count;
} figures;

void figures_add(figures *figures, double value);

/* The value that `share` of the others are below: 0.5 for the median. 0 if there are none. */
double figures_at(figures *figures, double share);

void figures_free(figures *figures);
