/* Moves ENet's datagrams many to a system call. ENet makes one call for each, which was a sixth of a full
 * venue's cost. It also sends each from the address that its peer dialled.
 *
 * ENet has no hook for this, so the program defines enet_socket_send and enet_socket_receive itself, and the
 * dynamic linker gives the library ours. An ENet that was linked to keep its own works as before. */
#pragma once

typedef struct datagram_batch datagram_batch;

datagram_batch *datagram_batch_create(void);
void datagram_batch_free(datagram_batch *batch);

/* Between these two, this thread's ENet traffic goes through the batch, and must all be on one socket: the
 * same one each time. The end sends whatever is waiting. */
void datagram_batch_begin(datagram_batch *batch);

/* In place of the beginning, when the socket will be closed before the end: nothing is kept waiting. */
void datagram_batch_begin_closing(datagram_batch *batch);
void datagram_batch_end(datagram_batch *batch);
