/* Preloaded, this moves one process's wall clock by the seconds in the file SHIFT_FILE, which can
 * change at any moment. Monotonic clocks stay real.
 *
 * It asks the kernel directly, and neither allocates nor looks up a symbol, because Redis's
 * allocator reads the clock while it is setting itself up.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* In 2001 as a date, and 31 years as an uptime. */
#define EARLIEST_DATE 1000000000

static long shift(void) {
    static volatile long *shared;
    if (!shared) {
        long file = syscall(SYS_openat, AT_FDCWD, SHIFT_FILE, O_RDONLY);
        shared = (long *)syscall(SYS_mmap, 0L, sizeof(long), PROT_READ, MAP_SHARED, file, 0L);
        syscall(SYS_close, file);
    }
    return *shared;
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    int failed = syscall(SYS_clock_gettime, clock, now);
    if (!failed && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec += shift();
    return failed;
}

int gettimeofday(struct timeval *now, void *zone) {
    int failed = syscall(SYS_gettimeofday, now, zone);
    if (!failed) now->tv_sec += shift();
    return failed;
}

time_t time(time_t *copy) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy) *copy = now.tv_sec;
    return now.tv_sec;
}

/* The kernel judges a deadline by the real clock. Unless it is moved back, a waiting thread spins. */

int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
    struct timespec real = {deadline->tv_sec - shift(), deadline->tv_nsec};
    return sem_clockwait(semaphore, CLOCK_REALTIME, &real);
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline) {
    if (deadline->tv_sec < EARLIEST_DATE) return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, deadline);
    struct timespec real = {deadline->tv_sec - shift(), deadline->tv_nsec};
    return pthread_cond_clockwait(condition, mutex, CLOCK_REALTIME, &real);
}
