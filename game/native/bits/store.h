/* A store: the changing copy of a bitmap that an engine steps in place. One thread uses it at a time.
 *
 * Every store keeps two generations, its phases, and computes a part only if something near it differs from
 * two generations ago. So still lifes, blinkers and empty space all sleep.
 */
#ifndef VGALIFE_STORE_H
#define VGALIFE_STORE_H

#include "adder.h"
#include "bitmap.h"
#include "second_thread.h"

#define CACHE_LINE 64
#define NO_MEMORY (-1)

typedef struct {
    int64_t memory;                 /* the cap in bytes, for the store and the bitmaps before and after */
    uint32_t birth[2], survival[2]; /* for the first generation and the second, and so on in turn */
    int32_t neighbors, avx2;
    int32_t cores; /* with 1, no second thread is started */
} Settings;

typedef struct Store Store;

/* What the matrix and the tiles each supply. */
typedef struct {
    /* One generation. Returns its work, counted in squares, or NO_MEMORY. No work means that all sleeps. */
    int64_t (*step)(Store *store, SecondThread *second);
    /* At least as many squares as `save` will write, or NO_MEMORY. */
    int64_t (*measure)(Store *store);
    int64_t (*save)(Store *store, Key *keys, Square *squares);
    void (*close)(Store *store);
} StoreKind;

/* The first member of each kind's own struct. */
struct Store {
    const StoreKind *kind;
    Settings settings;
    BitRule rules[2]; /* by phase */
    int64_t age;      /* generations since it was opened; the lowest bit is the phase */
    int64_t work;     /* of the last generation */
    int64_t effort;   /* all work since the last save */
    int spent;        /* it gave up its memory for the last save, and can only be closed */
    int64_t period;   /* 0, or a number of generations after which it is known to repeat */
    int64_t threads_started;
};

void store_init(Store *store, const StoreKind *kind, const Settings *settings, int64_t squares);

INLINE int store_phase(const Store *store) { return (int)(store->age & 1); }

INLINE void *align_to_cache_line(void *memory) {
    return (char *)memory + (0 - (uintptr_t)memory) % CACHE_LINE;
}

/* Returns the generations done, or NO_MEMORY, after which the store can only be closed. It does fewer than
 * were asked for when it is stopped, when it finds a period, and after some tens of milliseconds. */
EXPORT int64_t store_run(Store *store, int64_t generations, StopFlag stop);
EXPORT int64_t store_period(const Store *store);
/* Call it before each store_save, for the size of the arrays. */
EXPORT int64_t store_measure(Store *store);
/* Writes the present generation as a bitmap, and returns its count of squares. */
EXPORT int64_t store_save(Store *store, Key *keys, Square *squares);
EXPORT int64_t store_threads_started(const Store *store);
EXPORT int store_is_spent(const Store *store);
EXPORT void store_close(Store *store);

#endif
