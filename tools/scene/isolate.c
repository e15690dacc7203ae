/* Reads a file in a child process. Assimp, Draco and stb_image can crash, spin or take all the
 * memory there is on a corrupt file; here that costs only an error message. */
#include "handover.h"
#include "reader.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ = 0, REFUSED = 70, TOO_LARGE, TOO_SLOW }; /* the child's exit statuses */

enum {
    SPARE_BYTES = 16 << 20,
    BYTES_PER_TEXEL = 32, /* the image, and the most that a decoder needs beside it */
    FREE_SECONDS = 3,
    BYTES_PER_SECOND = 500 * 1000, /* OBJ, the slowest, reads some 70 times as fast */
    WAITING_FACTOR = 30            /* of the clock's time over the processor's */
};

typedef struct usage {
    double bytes, seconds, clock_seconds;
} usage;

static usage measure(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return (usage){.bytes = 1024.0 * (double)used.ru_maxrss,
                   .seconds = (double)used.ru_utime.tv_sec + (double)used.ru_utime.tv_usec / 1e6,
                   .clock_seconds = (double)g_get_monotonic_time() / 1e6};
}

/* Ends the process once it has taken far more than the bytes read so far can account for. */
static void *watch(void *watched) {
    const scene_reader *reader = watched;
    for (usage start = measure();; g_usleep(5000)) {
        usage now = measure();
        double bytes = (double)reader->bytes_read, texels = (double)reader->texels;
        double seconds = FREE_SECONDS + (bytes + texels / 4) / BYTES_PER_SECOND;
        if (now.bytes - start.bytes > SCENE_FREE_BYTES + SPARE_BYTES +
                                          2 * SCENE_MAX_EXPANSION * bytes +
                                          BYTES_PER_TEXEL * texels)
            _exit(TOO_LARGE);
        if (now.seconds > seconds ||
            now.clock_seconds - start.clock_seconds > WAITING_FACTOR * seconds)
            _exit(TOO_SLOW);
    }
    return NULL;
}

/* The parent's handlers are not the child's business, and a crash is the parent's to report. */
static void die_quietly(void) {
    static const int SIGNALS[] = {SIGABRT, SIGBUS,  SIGFPE,  SIGHUP, SIGILL,
                                  SIGINT,  SIGSEGV, SIGTERM, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) signal(SIGNALS[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef __SANITIZE_ADDRESS__
    close(STDERR_FILENO);
#endif
}

static _Noreturn void run_child(scene_reader *reader, reader_format *format, reader_bytes file) {
    die_quietly();
    reader_start(reader, file);
    g_thread_new("watch", watch, reader);
    if (!reader_run(reader, format, file)) _exit(REFUSED);
    scene_hand_over(reader->scene);
    _exit(READ); /* which frees the reader's memory faster than reader_finish */
}

static void explain(int status, scene_error *error) {
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code == TOO_LARGE)
        scene_fail(error, "the file is corrupt: it takes far more memory than its size allows");
    else if (code == TOO_SLOW)
        scene_fail(error, "the file is corrupt or too intricate: it takes far longer to read "
                          "than its size allows");
    else if (code != REFUSED)
        scene_fail(error, "the file is corrupt, or memory ran out: its reader stopped (%s)",
                   code < 0 ? g_strsignal(WTERMSIG(status)) : "failed");
}

scene_model *reader_run_isolated(const char *path, reader_format *format, reader_bytes file,
                                 scene_error *error) {
    scene_model *scene = scene_create();
    scene_reader reader = {.scene = scene, .path = path, .max_texels = SCENE_MAX_TEXELS};
    pid_t child = -1;
    if (scene_share_memory(scene, (size_t)SCENE_MAX_GIGABYTES << 30)) {
        reader.error = scene_alloc(scene, 1, sizeof *reader.error);
        child = fork();
    }
    if (child == 0) run_child(&reader, format, file);

    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0)
        if (errno != EINTR) child = -1;
    if (child < 0) {
        scene_fail(error, "cannot start a process to read it: %s", g_strerror(errno));
    } else if (status == READ) {
        scene_take_over(scene);
        return scene;
    } else {
        *error = *reader.error;
        explain(status, error);
    }
    scene_free(scene);
    return NULL;
}
