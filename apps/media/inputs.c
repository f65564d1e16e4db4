#include "media/inputs.h"

#include "media/fail.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const input_file *find(const input_files *inputs, const struct stat *status) {
    for (const input_file *file = inputs->newest; file; file = file->next)
        if (file->device == status->st_dev && file->inode == status->st_ino) return file;
    return NULL;
}

void inputs_add(input_files *inputs, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || find(inputs, &status)) return;
    const size_t size = strlen(path) + 1;
    input_file *file = malloc(sizeof *file + size);
    if (!file) {
        inputs->out_of_memory = true;
        return;
    }
    *file = (input_file){inputs->newest, status.st_dev, status.st_ino};
    memcpy(file->path, path, size);
    inputs->newest = file;
}

bool inputs_check_output(const input_files *inputs, const char *path, ash_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return true;
    if (inputs->out_of_memory) return fail_for_memory(error);
    const input_file *input = find(inputs, &status);
    return !input || fail(error, ASH_ERROR_ARGUMENT,
                          "cannot write %.400s: it would replace %.400s, which this command reads; "
                          "choose another name",
                          path, input->path);
}

void inputs_free(input_files *inputs) {
    while (inputs->newest) {
        input_file *file = inputs->newest;
        inputs->newest = file->next;
        free(file);
    }
}
