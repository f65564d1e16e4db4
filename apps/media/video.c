// MP4 and WebM, through the ffmpeg program: linking its libraries would slow every start.
//
// Frames go down the pipe at one pixel a cell, and ffmpeg enlarges them. It is started with an
// argument list and no shell, and the only name it sees is a temporary one behind "file:".
#define _GNU_SOURCE // F_SETPIPE_SZ, environ

#include "media/fail.h"
#include "media/job.h"
#include "media/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

enum { MAX_ARGUMENTS = 64 };

typedef struct codec {
    const char *options; ///< Separated by spaces.
    bool needs_even_size;
} codec;

static const codec H264 = {"-c:v libx264 -preset veryfast -crf 16 -movflags +faststart -f mp4",
                           true};
static const codec VP9 = {"-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 "
                          "-auto-alt-ref 0 -f webm",
                          false};

typedef struct ffmpeg {
    pid_t process;
    int frames;   ///< Its standard input.
    int messages; ///< Its standard error.
} ffmpeg;

// Color is stored for 2×2 blocks. At an even scale each block lies within one cell, so the small
// picture is converted and then enlarged. Otherwise a block gets the mean of its pixels.
static void describe_filter(const export_job *job, const codec *video, char *text, size_t size) {
    static const char to_yuv[] = "scale=out_color_matrix=bt709:out_range=tv:flags=area";
    const char *alpha = job->source->transparent ? "a" : "";
    const int even = video->needs_even_size;
    if (job->scale % 2 == 0)
        snprintf(text, size,
                 "%s+accurate_rnd+full_chroma_inp,format=yuv%s444p,scale=%d:%d:flags=neighbor,"
                 "format=yuv%s420p",
                 to_yuv, alpha, job->width, job->height, alpha);
    else
        snprintf(text, size, "scale=%d:%d:flags=neighbor,format=rgba,pad=%d:%d,%s,format=yuv%s420p",
                 job->width, job->height, job->width + (job->width & even),
                 job->height + (job->height & even), to_yuv, alpha);
}

static int spawn(const export_job *job, const codec *video, int input, int messages,
                 pid_t *process) {
    char filter[256];
    describe_filter(job, video, filter, sizeof filter);
    // Without -xerror, ffmpeg reports success when the disk fills up under the file's last part.
    char options[1024];
    snprintf(options, sizeof options,
             "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format rgba "
             "-video_size %dx%d -framerate %d -i pipe:0 -vf %s -color_range tv -colorspace bt709 "
             "-color_primaries bt709 -color_trc iec61966-2-1 %s",
             job->frame.width, job->frame.height, job->time.fps, filter, video->options);
    char output[PATH_MAX + sizeof "file:"];
    snprintf(output, sizeof output, "file:%s", job->files.newest->temporary);

    char *arguments[MAX_ARGUMENTS] = {0};
    int count = 0;
    for (char *rest = options, *word; (word = strsep(&rest, " "));) arguments[count++] = word;
    arguments[count] = output;

    posix_spawn_file_actions_t actions;
    int problem = posix_spawn_file_actions_init(&actions);
    if (problem) return problem;
    problem = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!problem) problem = posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    if (!problem) problem = posix_spawnp(process, "ffmpeg", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static bool open_pipe(int ends[2], int flags) {
    if (pipe(ends) != 0) return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, flags);
    }
    return true;
}

static bool start(const export_job *job, const codec *video, ffmpeg *child, ash_error *error) {
    int frames[2] = {-1, -1};
    int messages[2] = {-1, -1};
    // Nobody reads messages until the end, so a full pipe has to drop them and not block.
    const int problem = open_pipe(frames, 0) && open_pipe(messages, O_NONBLOCK)
                            ? spawn(job, video, frames[0], messages[1], &child->process)
                            : errno;
    close(frames[0]);
    close(messages[1]);
    child->frames = frames[1];
    child->messages = messages[0];
#ifdef F_SETPIPE_SZ
    fcntl(child->frames, F_SETPIPE_SZ, 1 << 20); // Fewer switches between the two programs.
#endif
    if (!problem) return true;
    close(child->frames);
    close(child->messages);
    if (problem != ENOENT)
        return fail(error, ASH_ERROR_FILE, "cannot start ffmpeg: %s", strerror(problem));
    return fail(error, ASH_ERROR_UNSUPPORTED,
                "%s needs the ffmpeg program, which is not on the PATH. Get it with \"sudo apt-get "
                "install ffmpeg\", \"brew install ffmpeg\" or from ffmpeg.org. GIF and PNG work "
                "without it",
                job->path);
}

static bool send_frame(int pipe_end, const picture *frame) {
    const uint8_t *next = (const uint8_t *)frame->pixels;
    size_t left = (size_t)frame->width * (size_t)frame->height * sizeof *frame->pixels;
    while (left && !stop_requested()) {
        const ssize_t sent = write(pipe_end, next, left);
        if (sent < 0) return false;
        next += sent;
        left -= (size_t)sent;
    }
    return !left;
}

// Returns its wait status.
static int finish(const ffmpeg *child, bool abandon) {
    close(child->frames);
    int status = -1;
    do {
        if (abandon || stop_requested()) kill(child->process, SIGKILL);
    } while (waitpid(child->process, &status, 0) < 0 && errno == EINTR);
    return status;
}

static bool fail_as_ffmpeg_did(const ffmpeg *child, int status, const char *path,
                               ash_error *error) {
    char said[400] = "";
    if (read(child->messages, said, sizeof said - 1) <= 0)
        snprintf(said, sizeof said, "%s",
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave no reason");
    said[strcspn(said, "\n")] = '\0';
    return fail(error, ASH_ERROR_FILE, "cannot write %s: ffmpeg failed: %s", path, said);
}

static bool encode(export_job *job, const codec *video, ash_error *error) {
    ffmpeg child = {0};
    if (!start(job, video, &child, error)) return false;
    bool painted = true;
    bool sent = true;
    while (sent && job->frames_done < job->frames) {
        painted = job_next_frame(job, error);
        sent = painted && send_frame(child.frames, &job->frame);
    }
    const int status = finish(&child, !painted);
    const bool encoded =
        painted && ((sent && status == 0) || fail_as_ffmpeg_did(&child, status, job->path, error));
    close(child.messages);
    return encoded;
}

static bool write_video(export_job *job, const codec *video, ash_error *error) {
    FILE *file = staging_open(&job->files, job->path, error);
    return file && staging_close(file, job->path, encode(job, video, error), error);
}

bool write_mp4(export_job *job, ash_error *error) {
    return write_video(job, &H264, error);
}

bool write_webm(export_job *job, ash_error *error) {
    return write_video(job, &VP9, error);
}
