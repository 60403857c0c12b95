/* Memory in pages of 2 MB, where the kernel has them. */
#pragma once

#include <stddef.h>

enum { HUGE_PAGE_SIZE = 2 << 20 };

/* Asks for them in as much of a block as whole ones cover, and returns where the first begins. The block must
 * be as large as one. */
void *huge_pages_within(void *block, size_t size);
