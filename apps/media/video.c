// MP4 and WebM, through the ffmpeg program: linking its libraries would slow every start.
//
// It is started with an argument list and no shell, and the only name that it sees is a temporary
// one behind "file:".
#define _GNU_SOURCE // F_SETPIPE_SZ, environ

#include "media/fail.h"
#include "media/job.h"
#include "media/signals.h"
#include "media/yuv.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

enum { MAX_ARGUMENTS = 80 };

typedef struct video_codec {
    const char *encoder;
    const char *options;     ///< Separated by spaces.
    const char *alternative; ///< An extension that needs another encoder.
} video_codec;

static const video_codec H264 = {"libx264", "-preset veryfast -crf 16 -movflags +faststart -f mp4",
                                 ".webm"};
static const video_codec VP9 = {
    "libvpx-vp9", "-crf 24 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -auto-alt-ref 0 -f webm",
    ".mp4"};

// Both the input and the output get these. From 7.1 on, ffmpeg converts colors where they differ.
static const char COLOR_TAGS[] = "-color_range tv -colorspace bt709 -color_primaries bt709 "
                                 "-color_trc iec61966-2-1 -chroma_sample_location center";

typedef struct ffmpeg {
    const video_codec *codec;
    yuv_frame frame;
    pid_t process;
    int frames;   ///< Its standard input.
    int messages; ///< Its standard error.
} ffmpeg;

// Starts ffmpeg with these as its standard input, output and error; -1 leaves one as ours is.
// Returns 0 or an errno value.
static int spawn(pid_t *process, char *const *arguments, const int streams[3]) {
    posix_spawn_file_actions_t actions;
    int problem = posix_spawn_file_actions_init(&actions);
    if (problem) return problem;
    for (int i = 0; i < 3 && !problem; i++)
        if (streams[i] >= 0) problem = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!problem) problem = posix_spawnp(process, "ffmpeg", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static int spawn_encoder(const export_job *job, ffmpeg *child, int input, int messages) {
    // Without -xerror, ffmpeg reports success when the disk fills up under the file's last part.
    char options[1024];
    snprintf(options, sizeof options,
             "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format %s "
             "-video_size %dx%d -framerate %d %s -i pipe:0 %s -c:v %s %s",
             child->frame.has_alpha ? "yuva420p" : "yuv420p", child->frame.width,
             child->frame.height, job->time.fps, COLOR_TAGS, COLOR_TAGS, child->codec->encoder,
             child->codec->options);
    char output[PATH_MAX + sizeof "file:"];
    snprintf(output, sizeof output, "file:%s", job->files.staged.newest->temporary);

    char *arguments[MAX_ARGUMENTS] = {0};
    int count = 0;
    for (char *rest = options, *word; (word = strsep(&rest, " "));) arguments[count++] = word;
    arguments[count] = output;
    return spawn(&child->process, arguments, (int[]){input, -1, messages});
}

static bool open_pipe(int ends[2], int flags) {
    if (pipe(ends) != 0) return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, flags);
    }
    return true;
}

static bool start(const export_job *job, ffmpeg *child, ash_error *error) {
    int frames[2] = {-1, -1};
    int messages[2] = {-1, -1};
    // Nobody reads messages until the end, so a full pipe has to drop them and not block.
    const int problem = open_pipe(frames, 0) && open_pipe(messages, O_NONBLOCK)
                            ? spawn_encoder(job, child, frames[0], messages[1])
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

static bool send_frame(const export_job *job, ffmpeg *child) {
    yuv_convert(&child->frame, &job->frame, job->scale);
    const uint8_t *next = child->frame.bytes;
    size_t left = child->frame.size;
    while (left && !stop_requested()) {
        const ssize_t sent = write(child->frames, next, left);
        if (sent < 0) return false;
        next += sent;
        left -= (size_t)sent;
    }
    return !left;
}

// Ends ffmpeg's input, or kills it, and returns its wait status.
static int finish(const ffmpeg *child, bool abandon) {
    close(child->frames);
    int status = -1;
    do {
        if (abandon || stop_requested()) kill(child->process, SIGKILL);
    } while (waitpid(child->process, &status, 0) < 0 && errno == EINTR);
    return status;
}

// Whether ffmpeg lists its encoders, and this one is not among them. Its own message may name only
// an option that the missing encoder would have taken.
static bool lacks_encoder(const char *encoder) {
    FILE *list = tmpfile();
    if (!list) return false;
    pid_t process;
    if (!spawn(&process, (char *[]){"ffmpeg", "-encoders", NULL},
               (int[]){-1, fileno(list), fileno(list)}))
        waitpid(process, NULL, 0);
    fseek(list, 0, SEEK_SET);
    bool listed = false, found = false;
    for (char word[64]; fscanf(list, "%63s", word) == 1;) {
        listed |= !strcmp(word, "Encoders:");
        found |= !strcmp(word, encoder);
    }
    fclose(list);
    return listed && !found;
}

static bool fail_with_ffmpeg_error(const ffmpeg *child, int status, const char *path,
                                   ash_error *error) {
    if (!stop_requested() && lacks_encoder(child->codec->encoder))
        return fail(
            error, ASH_ERROR_UNSUPPORTED,
            "cannot write %s: this ffmpeg was built without the %s encoder. Write %s, which "
            "does not need it, or install an ffmpeg that has it",
            path, child->codec->encoder, child->codec->alternative);
    char message[400] = "";
    if (read(child->messages, message, sizeof message - 1) <= 0)
        snprintf(message, sizeof message, "%s",
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave no reason");
    message[strcspn(message, "\n")] = '\0';
    return fail(error, ASH_ERROR_FILE, "cannot write %s: ffmpeg failed: %s", path, message);
}

static bool encode(export_job *job, ffmpeg *child, ash_error *error) {
    if (!start(job, child, error)) return false;
    bool painted = true;
    bool sent = true;
    while (sent && job->frames_done < job->frames) {
        painted = job_next_frame(job, error);
        sent = painted && send_frame(job, child);
    }
    const int status = finish(child, !painted);
    const bool encoded = painted && ((sent && status == 0) ||
                                     fail_with_ffmpeg_error(child, status, job->path, error));
    close(child->messages);
    return encoded;
}

static bool write_video(export_job *job, const video_codec *codec, ash_error *error) {
    FILE *file = staging_open(&job->files, job->path, error);
    if (!file) return false;
    ffmpeg child = {.codec = codec};
    const bool written =
        yuv_init(&child.frame, job->width, job->height, job->source->transparent, error) &&
        encode(job, &child, error);
    yuv_free(&child.frame);
    return staging_close(file, job->path, written, error);
}

bool write_mp4(export_job *job, ash_error *error) {
    return write_video(job, &H264, error);
}

bool write_webm(export_job *job, ash_error *error) {
    return write_video(job, &VP9, error);
}
