/* Preloaded in Redis, this cuts the power just before a sync, once the file ORDER_FILE exists.
 *
 * That file holds a percentage, and 0 or 1. So much of what was not yet synced reaches the disk. The rest
 * is dropped, or with 1 reads as zeros, as when a file's length was saved before its contents.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int fdatasync(int file) {
    static struct stat synced;
    struct stat now;
    /* The main thread of the container's first process is the one that syncs the append-only file. */
    if (syscall(SYS_gettid) == 1 && !fstat(file, &now)) {
        long percent, zeroed, unsynced = now.st_ino == synced.st_ino ? now.st_size - synced.st_size : 0;
        FILE *order = unsynced > 0 ? fopen(ORDER_FILE, "r") : NULL;
        if (order && fscanf(order, "%ld %ld", &percent, &zeroed) == 2) {
            if (ftruncate(file, synced.st_size + unsynced * percent / 100)) _exit(1);
            if (zeroed && ftruncate(file, now.st_size)) _exit(1);
            close(open(DONE_FILE, O_CREAT | O_WRONLY, 0666));
            for (;;) pause();
        }
        if (order) fclose(order);
        synced = now;
    }
    return syscall(SYS_fdatasync, file);
}
