/* A second thread that shares the work of one generation after another.
 *
 * The caller takes pieces from the front and this thread from the back, so each tends to keep its half in
 * its own cache. The caller waits only for a piece in progress: on a busy machine it does the rest alone.
 */
#ifndef VGALIFE_SECOND_THREAD_H
#define VGALIFE_SECOND_THREAD_H

#include <stdint.h>

#define WORKERS 2

/* Does items [first, end). `worker` is 0 for the caller and 1 for the second thread. */
typedef void Job(void *context, uint32_t first, uint32_t end, int worker);

typedef struct SecondThread SecondThread;

/* NULL if no thread can be had. The second thread spins between jobs, so keep it for milliseconds only. */
SecondThread *second_thread_start(void);
/* Returns when all items are done. With NULL for the thread the caller does them all. */
void second_thread_share(SecondThread *second, Job *job, void *context, uint32_t items);
void second_thread_end(SecondThread *second);

#endif
