#include "server/import/reader_process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "common/base/text.h"

enum { MOST_ANSWER_SIZE = 80 << 20 };

static bool find_reader(buffer *path, reason *why) {
    char program[PATH_MAX];
    int error = uv_exepath(program, &(size_t){sizeof program});
    if (error) {
        return refuse(why, "cannot find read-scan beside this program: %s", uv_strerror(error));
    }
    buffer_printf(path, "%.*s/../libexec/chicane/read-scan", (int)(strrchr(program, '/') - program), program);
    return true;
}

/* It inherits none of the server's sockets, files or environment. Returns an errno. */
static int spawn(char *path, FILE *input, FILE *output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    int error = posix_spawn(child, path, &actions, NULL, (char *[]){path, NULL}, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool run_to_end(FILE *input, FILE *output, int *status, reason *why) {
    buffer path = {0};
    if (!find_reader(&path, why)) {
        return false;
    }
    pid_t child = 0;
    int error = spawn((char *)path.data, input, output, &child);
    if (error == 0 && TEMP_FAILURE_RETRY(waitpid(child, status, 0)) != child) {
        error = errno;
    }
    if (error) {
        reason_set(why, "cannot run %s: %s; install Chicane again", buffer_text(&path), strerror(error));
    }
    buffer_free(&path);
    return error == 0;
}

/* A library's words may quote the file. */
static bool refuse_as_told(const buffer *answer, reason *why) {
    text_copy(why->text, sizeof why->text, buffer_text(answer));
    bool is_printable = text_is_printable(why->text);
    for (char *c = why->text; *c && !is_printable; c++) {
        *c = (char)(*c >= ' ' && *c <= '~' ? *c : '?');
    }
    return false;
}

static bool judge_ending(int status, const buffer *answer, reason *why) {
    if (WIFEXITED(status) && WEXITSTATUS(status) <= EXIT_REFUSED) {
        return WEXITSTATUS(status) == EXIT_DONE || refuse_as_told(answer, why);
    }
    if (WIFEXITED(status)) {
        return refuse(why, "read-scan failed, with exit code %d; install Chicane again", WEXITSTATUS(status));
    }
    if (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM) {
        return refuse(why,
                      "the file is damaged or too intricate: reading it passed the limit of %d s; export it "
                      "again, with less detail",
                      READER_MAX_CPU_SECONDS);
    }
    return refuse(why,
                  "the file is damaged, or needs more than the limit of 1 GiB of memory: its reader stopped "
                  "(SIG%s); export it again",
                  sigabbrev_np(WTERMSIG(status)) ? sigabbrev_np(WTERMSIG(status)) : "NAL");
}

/* Files in memory need no folder to write in, and unlike pipes cannot fill up while the other side waits. */
static FILE *file_in_memory(void) {
    int descriptor = memfd_create("scan", MFD_CLOEXEC);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
}

static bool ask_reader(const void *data, size_t size, buffer *answer, reason *why) {
    FILE *input = file_in_memory();
    FILE *output = file_in_memory();
    int status = 0;
    bool has_run = ((input && output && fwrite(data, 1, size, input) == size && fflush(input) == 0) ||
                    refuse(why, "cannot hand the file to its reader: %s", strerror(errno))) &&
                   run_to_end(input, output, &status, why) && fseek(output, 0, SEEK_SET) == 0;
    if (input) {
        fclose(input);
    }
    if (output && !has_run) {
        fclose(output);
    }
    return has_run && buffer_drain(answer, output, MOST_ANSWER_SIZE, why) &&
           judge_ending(status, answer, why);
}

/* Whatever a file has made of the reader, its answer is only bytes. */
static bool take_mesh(const buffer *answer, scene_mesh *mesh) {
    reader_mesh_header header = {0};
    memcpy(&header, buffer_text(answer), answer->size >= sizeof header ? sizeof header : 0);
    size_t vertices_size = header.vertex_count * sizeof(vec3);
    size_t index_count = 3 * (size_t)header.triangle_count;
    if (answer->size != sizeof header + vertices_size + index_count * sizeof(uint32_t)) {
        return false;
    }
    const uint8_t *vertices = answer->data + sizeof header;
    uint32_t *indices = memory_copy(vertices + vertices_size, index_count, sizeof *indices);
    for (size_t i = 0; i < index_count; i++) {
        if (indices[i] >= header.vertex_count) {
            free(indices);
            return false;
        }
    }
    *mesh = (scene_mesh){memory_copy(vertices, header.vertex_count, sizeof(vec3)), indices,
                         header.vertex_count, header.triangle_count};
    return true;
}

bool reader_read_mesh(const void *data, size_t size, scene_mesh *mesh, reason *why) {
    buffer answer = {0};
    bool is_read = ask_reader(data, size, &answer, why) &&
                   (take_mesh(&answer, mesh) ||
                    refuse(why, "the file is damaged: its reader gave no mesh; export it again"));
    buffer_free(&answer);
    return is_read;
}

bool reader_read_archive(const void *data, size_t size, buffer *entries, reason *why) {
    return ask_reader(data, size, entries, why);
}
