#include "base/pool.h"

#include "base/platform/processors.h"
#include "base/thread.h"

#include <stdlib.h>

/* A terminal's picture is too small to keep more busy, and a server has other users. */
enum { MAX_AUTOMATIC_THREADS = 8 };

struct Pool {
    pthread_t threads[POOL_MAX_THREADS];
    int size;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_posted, work_done;
    int worker_count;
    PoolTask *task;
    void *context;
    int count, started, finished;
    bool closing;
};

/* Called and returns with the lock held. */
static void run_waiting_tasks(Pool *pool, int worker)
{
    while (pool->started < pool->count) {
        int task = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, task, worker);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count)
            pthread_cond_signal(&pool->work_done);
    }
}

static void *run_worker(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    int worker = ++pool->worker_count;
    while (!pool->closing) {
        run_waiting_tasks(pool, worker);
        pthread_cond_wait(&pool->work_posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

int pool_choose_size(int threads)
{
    if (threads > 0)
        return threads;
    int processors = processors_count();
    return processors < MAX_AUTOMATIC_THREADS ? processors : MAX_AUTOMATIC_THREADS;
}

/* Where the system refuses a thread, the pool makes do with those it has. */
static void start_threads(Pool *pool, int wanted)
{
    while (pool->size < wanted && pool->size < POOL_MAX_THREADS &&
           thread_start(&pool->threads[pool->size], run_worker, pool))
        pool->size++;
}

Pool *pool_create(int threads, Error *error)
{
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        error_out_of_memory(error);
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    pool->size = 1;
    start_threads(pool, pool_choose_size(threads));
    return pool;
}

void pool_destroy(Pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->size; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_size(const Pool *pool)
{
    return pool->size;
}

void pool_run(Pool *pool, int count, PoolTask *task, void *context)
{
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->started = pool->finished = 0;
    if (count > 1)
        pthread_cond_broadcast(&pool->work_posted);
    run_waiting_tasks(pool, 0);
    while (pool->finished < count)
        pthread_cond_wait(&pool->work_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
