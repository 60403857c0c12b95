#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/flags.h"
#include "server/import/reader_process.h"
#include "server/reader/reader.h"

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit = {0};
    getrlimit((__rlimit_resource_t)resource, &limit);
    limit.rlim_cur = limit.rlim_cur < most ? limit.rlim_cur : most;
    setrlimit((__rlimit_resource_t)resource, &limit);
}

/* With no descriptor to spare, nothing that a file names can be opened. */
static void confine(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lower_limit(RLIMIT_AS, READER_MAX_MEMORY);
    lower_limit(RLIMIT_CPU, READER_MAX_CPU_SECONDS);
    lower_limit(RLIMIT_CORE, 0);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    alarm(READER_MAX_SECONDS);
}

static bool read_mesh(file_bytes file, file_kind kind, scene_mesh *mesh, reason *why) {
    if (kind == FILE_OBJ) {
        buffer stripped = {0};
        bool is_read = obj_strip(file, &stripped, why) && munmap(file.data, file.size) == 0 &&
                       assimp_read((file_bytes){(char *)stripped.data, stripped.size}, kind, mesh, why);
        buffer_free(&stripped);
        return is_read;
    }
    bool is_sound = kind == FILE_PLY   ? ply_check(file, why)
                    : kind == FILE_GLB ? glb_check(file, why)
                                       : gltf_check(file, why);
    return is_sound && assimp_read(file, kind, mesh, why);
}

static bool answer(file_bytes file, reason *why) {
    file_kind kind = file_kind_of(file.data, file.size);
    if (kind == FILE_ZIP) {
        buffer entries = {0};
        bool is_read = zip_read(file, &entries, why);
        fwrite(buffer_text(&entries), 1, is_read ? entries.size : 0, stdout);
        buffer_free(&entries);
        return is_read;
    }
    scene_mesh mesh = {0};
    if (!read_mesh(file, kind, &mesh, why)) {
        return false;
    }
    fwrite(&(reader_mesh_header){mesh.vertex_count, mesh.triangle_count}, sizeof(reader_mesh_header), 1,
           stdout);
    fwrite(mesh.vertices, sizeof *mesh.vertices, mesh.vertex_count, stdout);
    fwrite(mesh.indices, 3 * sizeof *mesh.indices, mesh.triangle_count, stdout);
    return true;
}

int main(void) {
    confine();
    struct stat input;
    void *data = fstat(STDIN_FILENO, &input) == 0
                     ? mmap(NULL, (size_t)input.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, STDIN_FILENO, 0)
                     : MAP_FAILED;
    if (data == MAP_FAILED) {
        fputs("read-scan is a part of chicane, which gives it a file as its standard input\n", stderr);
        return EXIT_USAGE;
    }
    reason why = {0};
    bool is_read = answer((file_bytes){data, (size_t)input.st_size}, &why);
    fputs(is_read ? "" : why.text, stdout);
    return fflush(stdout) != 0 ? EXIT_USAGE : is_read ? EXIT_DONE : EXIT_REFUSED;
}
