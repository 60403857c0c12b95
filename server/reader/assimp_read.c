#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

#include "common/base/hash.h"
#include "common/base/memory.h"
#include "common/import/pose.h"
#include "server/reader/reader.h"

/* A file system with one file in it. */
typedef struct {
    struct aiFileIO system;
    const char *name;
    file_bytes file;
} only_file;

typedef struct {
    struct aiFile handle;
    file_bytes file;
    size_t place;
} open_file;

static size_t read_items(struct aiFile *handle, char *to, size_t size, size_t count) {
    open_file *self = (open_file *)handle;
    size_t left = size ? (self->file.size - self->place) / size : 0;
    count = count < left ? count : left;
    memcpy(to, self->file.data + self->place, count * size);
    self->place += count * size;
    return count;
}

static size_t tell(struct aiFile *handle) {
    return ((open_file *)handle)->place;
}

static size_t tell_size(struct aiFile *handle) {
    return ((open_file *)handle)->file.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *self = (open_file *)handle;
    size_t place = offset + (origin == aiOrigin_CUR   ? self->place
                             : origin == aiOrigin_END ? self->file.size
                                                      : 0);
    self->place = place <= self->file.size ? place : self->place;
    return place <= self->file.size ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_by_name(struct aiFileIO *system, const char *name,
                                   __attribute__((unused)) const char *mode) {
    const only_file *only = (only_file *)system;
    const open_file opened = {
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = tell_size, .SeekProc = seek},
        .file = only->file};
    return strcmp(name, only->name) == 0 ? memory_copy(&opened, 1, sizeof opened) : NULL;
}

static void close_file(__attribute__((unused)) struct aiFileIO *system, struct aiFile *handle) {
    free(handle);
}

/* It leaves out a glTF's faces whose vertices do not exist, and says so only in its log. */
static void note_dropped_faces(const char *message, char *has_dropped) {
    *has_dropped = (char)(*has_dropped || strstr(message, "out-of-range"));
}

enum { TABLE_SIZE = 1 << 22 };
_Static_assert(TABLE_SIZE > 2 * SCENE_MAX_VERTICES, "the table is never more than half full");

typedef struct {
    const struct aiScene *source;
    scene_mesh *mesh;
    uint32_t *table; /* of vertices by their hash, counted from 1 */
} gatherer;

static uint32_t vertex_at(gatherer *gatherer, vec3 point) {
    scene_mesh *mesh = gatherer->mesh;
    uint32_t bits[3];
    memcpy(bits, &point, sizeof bits);
    uint64_t hash = hash_mix(hash_mix((uint64_t)bits[0] << 32 | bits[1]) + bits[2]);
    for (;; hash++) {
        uint32_t *slot = &gatherer->table[hash % TABLE_SIZE];
        if (*slot == 0) {
            mesh->vertices = memory_grow(mesh->vertices, mesh->vertex_count, sizeof point);
            mesh->vertices[mesh->vertex_count++] = point;
            *slot = mesh->vertex_count;
            return *slot - 1;
        }
        vec3 known = mesh->vertices[*slot - 1];
        if (known.x == point.x && known.y == point.y && known.z == point.z) {
            return *slot - 1;
        }
    }
}

static bool add_triangle(gatherer *gatherer, const struct aiMesh *part, const unsigned *corners,
                         const pose *pose, reason *why) {
    scene_mesh *mesh = gatherer->mesh;
    if (mesh->triangle_count == SCENE_MAX_TRIANGLES || mesh->vertex_count > SCENE_MAX_VERTICES - 3) {
        return refuse(
            why, "the mesh has more than the limit of %d triangles or vertices; export it with less detail",
            SCENE_MAX_TRIANGLES);
    }
    mesh->indices = memory_grow(mesh->indices, mesh->triangle_count, 3 * sizeof *mesh->indices);
    uint32_t *added = &mesh->indices[3 * (size_t)mesh->triangle_count++];
    for (int i = 0; i < 3; i++) {
        if (corners[i] >= part->mNumVertices) {
            return refuse(why, "a face has the index %u, but there are only %u vertices", corners[i],
                          part->mNumVertices);
        }
        struct aiVector3D local = part->mVertices[corners[i]];
        vec3 point = pose_point(pose, (vec3){local.x, local.y, local.z});
        if (!vec3_is_finite(point)) {
            return refuse(why, "a vertex has a number that is not finite; export the mesh again");
        }
        added[pose_mirrors(pose) ? 2 - i : i] = vertex_at(gatherer, point);
    }
    return true;
}

static bool add_meshes(gatherer *gatherer, const struct aiNode *node, const pose *pose, reason *why) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = gatherer->source->mMeshes[node->mMeshes[i]];
        for (unsigned j = 0; j < part->mNumFaces; j++) {
            if (part->mFaces[j].mNumIndices == 3 &&
                !add_triangle(gatherer, part, part->mFaces[j].mIndices, pose, why)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    const struct aiNode *node;
    pose parent;
} placed_node;

static bool add_nodes(gatherer *gatherer, reason *why) {
    placed_node *nodes = memory_grow(NULL, 0, sizeof *nodes);
    size_t count = 0;
    nodes[count++] = (placed_node){gatherer->source->mRootNode, POSE_IDENTITY};
    bool is_added = true;
    for (size_t i = 0; i < count && is_added; i++) {
        const struct aiNode *node = nodes[i].node;
        struct aiMatrix4x4 m = node->mTransformation;
        pose placed = pose_compose(
            nodes[i].parent,
            (pose){{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}});
        is_added = add_meshes(gatherer, node, &placed, why);
        for (unsigned child = 0; child < node->mNumChildren; child++) {
            nodes = memory_grow(nodes, count, sizeof *nodes);
            nodes[count++] = (placed_node){node->mChildren[child], placed};
        }
    }
    free(nodes);
    return is_added;
}

static bool refuse_as_assimp_did(reason *why) {
    const char *cause = aiGetErrorString();
    return strstr(cause, "bad_alloc")
               ? refuse(why,
                        "the mesh needs more than the limit of 1 GiB of memory; export it with less detail")
               : refuse(why, "the file is damaged (%.200s); export it again", cause);
}

bool assimp_read(file_bytes file, file_kind kind, scene_mesh *mesh, reason *why) {
    static const char *const names[] = {
        [FILE_OBJ] = "scan.obj", [FILE_PLY] = "scan.ply", [FILE_GLTF] = "scan.gltf", [FILE_GLB] = "scan.glb"};
    only_file only = {{open_by_name, close_file, NULL}, names[kind], file};
    char has_dropped = false;
    aiAttachLogStream(&(struct aiLogStream){note_dropped_faces, &has_dropped});
    const struct aiScene *source =
        aiImportFileEx(only.name, aiProcess_ValidateDataStructure | aiProcess_Triangulate, &only.system);
    aiDetachAllLogStreams();
    if (has_dropped) {
        return refuse(why, "a face has the index of a vertex that does not exist; export the mesh again");
    }
    if (!source) {
        return refuse_as_assimp_did(why);
    }
    gatherer gatherer = {source, mesh, memory_new(TABLE_SIZE, sizeof(uint32_t))};
    bool is_read = !source->mRootNode || add_nodes(&gatherer, why);
    free(gatherer.table);
    return is_read &&
           (mesh->triangle_count > 0 ||
            refuse(why, "the file has no faces, so it is empty or a point cloud; export it as a mesh"));
}
