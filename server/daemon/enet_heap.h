/* Memory for ENet, which allocates three small blocks for every packet. A full venue has hundreds of those
 * alive at once, far more than malloc keeps at hand, so they come from a pool of their own. */
#pragma once

/* Before any other use of ENet, which from then on must be on one thread. */
void enet_heap_install(void);
