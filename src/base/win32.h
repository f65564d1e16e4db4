// Makes the file calls of Windows take UTF-8 paths, and adds the POSIX names that it lacks. On
// other systems this header is empty.
#pragma once

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <stdio.h>
#include <sys/stat.h>
#include <windows.h>

#undef PATH_MAX
#define PATH_MAX 4096

typedef struct wide_path {
    wchar_t text[PATH_MAX];
} wide_path;

// A path that is not UTF-8 is in the system's code page, as main's arguments are. One that is too
// long becomes empty, which names no file.
static inline wide_path widen(const char *path) {
    wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, PATH_MAX) &&
        !MultiByteToWideChar(CP_ACP, 0, path, -1, wide.text, PATH_MAX))
        wide.text[0] = 0;
    return wide;
}

#undef stat
#define stat _stat64
#define _stat64(path, status) _wstat64(widen(path).text, status)
#define fopen(path, mode) _wfopen(widen(path).text, L##mode)
#define open(path, ...) _wopen(widen(path).text, __VA_ARGS__)
#define access(path, mode) _waccess(widen(path).text, mode)
#define remove(path) _wremove(widen(path).text)
#define fsync _commit
#define O_CLOEXEC _O_NOINHERIT

#ifndef S_ISREG
typedef unsigned short mode_t;
#define S_ISREG(mode) (((mode)&_S_IFMT) == _S_IFREG)
#define S_ISDIR(mode) (((mode)&_S_IFMT) == _S_IFDIR)
#endif
#ifndef W_OK
#define W_OK 2
#endif
#endif
