#include "store.h"

/* In squares. One takes 10 to 30 ns. */
#define WORK_PER_CALL 1500000
#define WORK_OF_FIRST_CALL 80000
#define WORK_WORTH_SHARING 400
#define WORK_WORTH_A_THREAD 40000

Method prepare_rule(const Settings *settings, int phase, BitRule *counts, Lookup *lookup) {
    const uint32_t birth = settings->birth[phase], survival = settings->survival[phase];
    if (!settings->neighbors) {
        lookup_init(lookup, settings->tables[phase], settings->kernel);
        return BY_TABLE;
    }
    compile_rule(counts, birth, survival, settings->neighbors);
    const int life = settings->neighbors == 8 && birth == 1 << 3 && survival == (1 << 2 | 1 << 3);
    return life && settings->states == 2 ? BY_LIFE : BY_COUNTS;
}

void store_init(Store *store, const StoreKind *kind, const Settings *settings, int64_t squares) {
    store->kind = kind;
    store->settings = *settings;
    store->work = squares;
    fading_init(&store->fading, settings->states);
    store->layers = 1 + store->fading.digits;
    for (int phase = 0; phase < 2; phase++)
        store->methods[phase] = prepare_rule(settings, phase, &store->rules[phase], &store->lookups[phase]);
}

/* How many squares of a counting rule of two states take as long as one of this store's. */
static int64_t weight(const Store *store) {
    static const int lookups[] = {[KERNEL_PLAIN] = 16, [KERNEL_AVX2] = 3, [KERNEL_AVX512] = 1};
    return (store->methods[0] == BY_TABLE ? lookups[store->settings.kernel] : 1) + store->fading.digits;
}

static int worth_a_thread(const Store *store, int64_t generations) {
    return store->settings.cores > 1 && store->work >= WORK_WORTH_SHARING &&
           generations >= WORK_WORTH_A_THREAD / store->work;
}

EXPORT int64_t store_run(Store *store, int64_t generations, StopFlag stop) {
    SecondThread *second = NULL;
    int64_t done = 0, known_period = store->period;
    int asked = 0;
    /* Calls start short and double, so that a caller can end a brief turn on time. */
    int64_t allowed = store->effort + WORK_OF_FIRST_CALL;
    int64_t enough = store->effort + (allowed < WORK_PER_CALL ? allowed : WORK_PER_CALL);
    while (done < generations && store->effort < enough && !stop_requested(stop)) {
        if (!asked && worth_a_thread(store, generations - done)) {
            second = second_thread_start();
            store->threads_started += second != NULL;
            asked = 1;
        }
        store->work = store->kind->step(store, store->work >= WORK_WORTH_SHARING ? second : NULL);
        if (store->work == NO_MEMORY) {
            done = NO_MEMORY;
            break;
        }
        done++;
        store->work *= weight(store);
        store->effort += store->work + 1;
        if (!store->work) store->period = 2;
        if (store->period != known_period) break;
    }
    second_thread_end(second);
    return done;
}

EXPORT int64_t store_period(const Store *store) { return store->period; }

EXPORT int64_t store_measure(Store *store) { return store->kind->measure(store); }

EXPORT int64_t store_save(Store *store, const Bitmap *bitmap) {
    store->effort = 0;
    return store->kind->save(store, bitmap);
}

EXPORT int64_t store_threads_started(const Store *store) { return store->threads_started; }

EXPORT int store_is_spent(const Store *store) { return store->spent; }

EXPORT void store_close(Store *store) { store->kind->close(store); }
