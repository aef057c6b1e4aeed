#define _POSIX_C_SOURCE 200809L
#include "cli.h"

#include "foewit/formats/source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

fw_error cli_plain(const char *text) {
    fw_error plain;
    fw_error_set(&plain, FW_OK, NULL, 0, "%s", text);
    return plain;
}

int cli_fail(const char *format, ...) {
    char cause[sizeof(fw_error)];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    fprintf(stderr, "%s\n", cli_plain(cause).message);
    return EXIT_BAD_INPUT;
}

int cli_flush(int code) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return code;
    }
    clearerr(stdout); /* so that it is said once */
    return cli_fail("the output could not be written");
}

void cli_print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(object);
}

void cli_progress(const char *what, int64_t done, int64_t total) {
    if (isatty(STDERR_FILENO)) {
        fputs("\r\033[K", stderr);
        if (done < total) {
            fprintf(stderr, "%s %lld of %lld", what, (long long)done, (long long)total);
        }
    }
}

int cli_write_file(const char *path, const fw_stream *contents) {
    /* A link, a pipe or a device such as /dev/stdout is written through and never replaced. */
    struct stat target;
    if (fw_stream_status(contents) == FW_OK && lstat(path, &target) == 0 &&
        !S_ISREG(target.st_mode)) {
        FILE *file = fopen(path, "wb");
        size_t size = fw_stream_size(contents);
        bool written = file && fwrite(fw_stream_data(contents), 1, size, file) == size;
        return file && fclose(file) == 0 && written
                   ? EXIT_OK
                   : cli_fail("%s: not written: %s", path, strerror(errno));
    }
    fw_error error;
    return fw_file_write(path, contents, &error) == FW_OK ? EXIT_OK : cli_fail("%s", error.message);
}

int cli_write_svg(const char *path, const fw_draw_list *list) {
    fw_stream *svg;
    fw_status status = fw_stream_create(NULL, &svg);
    status = status == FW_OK ? fw_draw_list_write_svg(list, svg) : status;
    int code = status == FW_OK ? cli_write_file(path, svg)
                               : cli_fail("%s: not written: %s", path, fw_status_name(status));
    fw_stream_destroy(svg);
    return code;
}

double cli_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
