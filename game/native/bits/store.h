/* A store: the changing copy of a bitmap that an engine steps in place. One thread uses it at a time.
 *
 * Every store keeps two generations, its phases, and computes a part only if something near it differs from
 * two generations ago. So still lifes, blinkers and empty space all sleep.
 */
#ifndef VGALIFE_STORE_H
#define VGALIFE_STORE_H

#include "adder.h"
#include "bitmap.h"
#include "embers.h"
#include "lookup.h"
#include "second_thread.h"

#define CACHE_LINE 64
#define NO_MEMORY (-1)

typedef struct {
    int64_t memory;                 /* the cap in bytes, for the store and the bitmaps before and after */
    uint32_t birth[2], survival[2]; /* for the first generation and the second, and so on in turn */
    uint8_t tables[2][CASES];       /* the same, for a rule that no count decides */
    int32_t neighbors;              /* how many are counted, or 0 for a rule of tables */
    int32_t states, kernel;
    int32_t cores; /* with 1, no second thread is started */
} Settings;

/* How a store finds the cells that live. Each way is compiled apart, as a constant. */
typedef enum { BY_LIFE, BY_COUNTS, BY_TABLE } Method;

/* Fills whichever of `counts` and `lookup` the method needs. */
Method prepare_rule(const Settings *settings, int phase, BitRule *counts, Lookup *lookup);

typedef struct Store Store;

/* What the matrix and the tiles each supply. */
typedef struct {
    /* One generation. Returns its work, counted in squares, or NO_MEMORY. No work means that all sleeps. */
    int64_t (*step)(Store *store, SecondThread *second);
    /* At least as many squares as `save` will write, or NO_MEMORY. */
    int64_t (*measure)(Store *store);
    int64_t (*save)(Store *store, const Bitmap *bitmap);
    void (*close)(Store *store);
} StoreKind;

/* The first member of each kind's own struct. */
struct Store {
    const StoreKind *kind;
    Settings settings;
    Method methods[2]; /* these three by phase */
    BitRule rules[2];
    Lookup lookups[2];
    Fading fading;
    int layers;       /* the live cells, and the digits of the embers */
    int64_t age;      /* generations since it was opened; the lowest bit is the phase */
    int64_t work;     /* of the last generation */
    int64_t effort;   /* all work since the last save */
    int spent;        /* it gave up its memory for the last save, and can only be closed */
    int64_t period;   /* 0, or a number of generations after which it is known to repeat */
    int64_t threads_started;
};

void store_init(Store *store, const StoreKind *kind, const Settings *settings, int64_t squares);

INLINE int store_phase(const Store *store) { return (int)(store->age & 1); }

/* Defines `Job *name(const Store *)`, which gives `body` compiled for the store's kernel. The body gets a
 * job's arguments, then the method and the embers' digits, as constants wherever those are common. */
#define DEFINE_STEP_JOB(name, body)                                                                    \
    INLINE void name##_any(void *context, uint32_t first, uint32_t end, int worker) {                  \
        const Store *store = context;                                                                  \
        const Method method = store->methods[store_phase(store)];                                      \
        const int digits = store->fading.digits;                                                       \
        if (method == BY_LIFE) body(context, first, end, worker, BY_LIFE, 0);                          \
        else if (method == BY_TABLE && digits) body(context, first, end, worker, BY_TABLE, digits);    \
        else if (method == BY_TABLE) body(context, first, end, worker, BY_TABLE, 0);                   \
        else if (digits == 0) body(context, first, end, worker, BY_COUNTS, 0);                         \
        else if (digits == 1) body(context, first, end, worker, BY_COUNTS, 1);                         \
        else if (digits == 2) body(context, first, end, worker, BY_COUNTS, 2);                         \
        else body(context, first, end, worker, BY_COUNTS, digits);                                     \
    }                                                                                                  \
    JOB_FOR_KERNEL(, name##_plain, name##_any)                                                         \
    JOB_FOR_KERNEL(AVX2, name##_avx2, name##_any)                                                      \
    JOB_FOR_KERNEL(AVX512, name##_avx512, name##_any)                                                  \
    static Job *name(const Store *store) {                                                             \
        return (Job *[]){name##_plain, name##_avx2, name##_avx512}[store->settings.kernel];            \
    }

#define JOB_FOR_KERNEL(target, name, body)                                               \
    target static void name(void *context, uint32_t first, uint32_t end, int worker) { \
        body(context, first, end, worker);                                               \
    }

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
EXPORT int64_t store_save(Store *store, const Bitmap *bitmap);
EXPORT int64_t store_threads_started(const Store *store);
EXPORT int store_is_spent(const Store *store);
EXPORT void store_close(Store *store);

#endif
