#include "second_thread.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#endif

#define SPINS_BEFORE_YIELD 256
/* Some hundred microseconds. A second thread this late has lost its core, and would hold us up again. */
#define SPINS_BEFORE_DISMISSAL 10000

struct SecondThread {
    /* The items that nobody has taken: the first in the low half, the end in the high half. */
    _Atomic uint64_t open;
    _Atomic uint32_t finished; /* items of this job that the second thread has done */
    _Atomic int dismissed;
    Job *job;
    void *context;
#ifdef _WIN32
    HANDLE thread;
#else
    pthread_t thread;
#endif
};

static void wait_a_moment(unsigned *spins) {
    if (++*spins % SPINS_BEFORE_YIELD) {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#endif
        return;
    }
#ifdef _WIN32
    SwitchToThread();
#else
    sched_yield();
#endif
}

/* Does one piece and returns its size, or 0 if none is left. Pieces shrink so that both end together. */
static uint32_t work_a_piece(SecondThread *second, int worker) {
    uint64_t open = atomic_load(&second->open), rest;
    uint32_t first, end, size;
    do {
        first = (uint32_t)open;
        end = (uint32_t)(open >> 32);
        if (first == end) return 0;
        size = (end - first + 3) / 4;
        rest = worker ? open - ((uint64_t)size << 32) : open + size;
    } while (!atomic_compare_exchange_weak(&second->open, &open, rest));
    if (worker) first = end - size;
    second->job(second->context, first, first + size, worker);
    return size;
}

static void serve(SecondThread *second) {
    for (unsigned spins = 0; !atomic_load(&second->dismissed);) {
        uint32_t size = work_a_piece(second, 1);
        if (size)
            atomic_fetch_add(&second->finished, size);
        else
            wait_a_moment(&spins);
    }
}

#ifdef _WIN32
static DWORD WINAPI thread_main(void *second) {
    serve(second);
    return 0;
}

static int start_thread(SecondThread *second) {
    second->thread = CreateThread(NULL, 0, thread_main, second, 0, NULL);
    return second->thread != NULL;
}

static void join_thread(SecondThread *second) {
    WaitForSingleObject(second->thread, INFINITE);
    CloseHandle(second->thread);
}
#else
static void *thread_main(void *second) {
    serve(second);
    return NULL;
}

static int start_thread(SecondThread *second) {
    return !pthread_create(&second->thread, NULL, thread_main, second);
}

static void join_thread(SecondThread *second) { pthread_join(second->thread, NULL); }
#endif

SecondThread *second_thread_start(void) {
    SecondThread *second = calloc(1, sizeof *second);
    if (second && start_thread(second)) return second;
    free(second);
    return NULL;
}

void second_thread_share(SecondThread *second, Job *job, void *context, uint32_t items) {
    if (!second) {
        job(context, 0, items, 0);
        return;
    }
    second->job = job;
    second->context = context;
    atomic_store_explicit(&second->finished, 0, memory_order_relaxed);
    atomic_store(&second->open, (uint64_t)items << 32);
    for (uint32_t size; (size = work_a_piece(second, 0));) items -= size;
    unsigned spins = 0;
    while (atomic_load(&second->finished) != items) wait_a_moment(&spins);
    if (spins > SPINS_BEFORE_DISMISSAL) atomic_store(&second->dismissed, 1);
}

void second_thread_end(SecondThread *second) {
    if (!second) return;
    atomic_store(&second->dismissed, 1);
    join_thread(second);
    free(second);
}
