#include "store.h"

/* In squares. One takes 10 to 30 ns. */
#define WORK_PER_CALL 1500000
#define WORK_OF_FIRST_CALL 80000
#define WORK_WORTH_SHARING 400
#define WORK_WORTH_A_THREAD 40000

void store_init(Store *store, const StoreKind *kind, const Settings *settings, int64_t squares) {
    store->kind = kind;
    store->settings = *settings;
    store->work = squares;
    for (int phase = 0; phase < 2; phase++)
        compile_rule(&store->rules[phase], settings->birth[phase], settings->survival[phase],
                     settings->neighbors);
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
        store->effort += store->work + 1;
        if (!store->work) store->period = 2;
        if (store->period != known_period) break;
    }
    second_thread_end(second);
    return done;
}

EXPORT int64_t store_period(const Store *store) { return store->period; }

EXPORT int64_t store_measure(Store *store) { return store->kind->measure(store); }

EXPORT int64_t store_save(Store *store, Key *keys, Square *squares) {
    store->effort = 0;
    return store->kind->save(store, keys, squares);
}

EXPORT int64_t store_threads_started(const Store *store) { return store->threads_started; }

EXPORT int store_is_spent(const Store *store) { return store->spent; }

EXPORT void store_close(Store *store) { store->kind->close(store); }
