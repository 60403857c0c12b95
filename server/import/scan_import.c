#include "server/import/scan_import.h"

#include <fnmatch.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/import/file_kind.h"
#include "server/import/reader_process.h"
#include "server/import/usd/usd_roomplan.h"

typedef struct {
    scan_import_def def;
    scene *scene;
    scan_report *report;
} request;

static bool find_room(const request *request, scene_mesh mesh, file_kind kind, bool has_standard,
                      reason *why) {
    request->report->file.format = file_kind_name(kind);
    const mesh_room_def def = {request->def.room, request->def.frame, has_standard};
    return mesh_room_find(mesh, def, request->scene, &request->report->file, &request->report->mesh, why);
}

static bool import_roomplan(const request *request, const usd_stage *stage, reason *why) {
    buffer text = {0};
    usd_write_roomplan(stage, &text);
    bool is_read =
        import_scan(text.data, text.size, request->def.room, request->scene, &request->report->file, why);
    buffer_free(&text);
    request->report->file.format = "RoomPlan USDZ";
    if (!is_read) {
        reason_prefix(why, "the USDZ, read as RoomPlan's JSON: ");
    }
    return is_read;
}

static bool import_layers(const request *request, const usd_layer *layers, uint32_t count, reason *why) {
    usd_stage stage = {0};
    bool is_read =
        usd_stage_read(layers, count, &stage, why) &&
        (stage.count > 0 ||
         refuse(why, "the USD file has no shapes, so it is empty or cut short; " FILE_KIND_ADVICE)) &&
        (usd_is_roomplan(&stage)
             ? import_roomplan(request, &stage, why)
             : find_room(request, usd_merge_shapes(&stage), FILE_USDA, stage.has_unit, why));
    usd_stage_free(&stage);
    return is_read;
}

static bool import_usda(const request *request, const void *data, size_t size, reason *why) {
    buffer text = {0};
    buffer_append(&text, data, size);
    bool is_read = import_layers(request, &(usd_layer){"", strchr(buffer_text(&text), '#')}, 1, why);
    buffer_free(&text);
    return is_read;
}

/* Apps pack an OBJ or a glTF together with its textures. */
static bool refuse_archive(const char *scan_name, reason *why) {
    return scan_name && text_is_printable(scan_name)
               ? refuse(why, "the file is a ZIP archive; unpack it, and give the file %.100s from it",
                        scan_name)
               : refuse(why, "the file is a ZIP archive with no scan in it; " FILE_KIND_ADVICE);
}

static bool import_entries(const request *request, const buffer *entries, reason *why) {
    usd_layer *layers = NULL;
    uint32_t count = 0;
    const char *scan_name = NULL;
    const char *end = buffer_text(entries) + entries->size;
    for (const char *name = buffer_text(entries); name < end && name + strlen(name) < end;) {
        const char *text = name + strlen(name) + 1;
        if (*text && strncmp(name, "__MACOSX/", 9) != 0) {
            layers = memory_grow(layers, count, sizeof *layers);
            layers[count++] = (usd_layer){name, text};
        } else if (!scan_name &&
                   fnmatch("*.@(obj|ply|glb|gltf|usdz|json)", name, FNM_CASEFOLD | FNM_EXTMATCH) == 0) {
            scan_name = name;
        }
        name = text + strlen(text) + 1;
    }
    bool is_read = count > 0 ? import_layers(request, layers, count, why) : refuse_archive(scan_name, why);
    free(layers);
    return is_read;
}

static bool import_archive(const request *request, const void *data, size_t size, reason *why) {
    buffer entries = {0};
    bool is_read = reader_read_archive(data, size, &entries, why) && import_entries(request, &entries, why);
    buffer_free(&entries);
    return is_read;
}

bool scan_import(const void *data, size_t size, scan_import_def def, scene *scene, scan_report *report,
                 reason *why) {
    memset(scene, 0, sizeof *scene);
    memset(report, 0, sizeof *report);
    const request request = {def, scene, report};
    file_kind kind = file_kind_of(data, size);
    if (kind == FILE_JSON || kind == FILE_UNREAD) {
        return import_scan(data, size, def.room, scene, &report->file, why);
    }
    if (kind == FILE_USDA && size > IMPORT_MAX_SIZE) {
        return refuse(why, "larger than the limit of %d MiB", IMPORT_MAX_SIZE >> 20);
    }
    if (kind == FILE_USDA || kind == FILE_ZIP) {
        return (kind == FILE_ZIP ? import_archive : import_usda)(&request, data, size, why);
    }
    scene_mesh mesh = {0};
    if (!reader_read_mesh(data, size, &mesh, why)) {
        reason_prefix(why, "as %s: ", file_kind_name(kind));
        return false;
    }
    return find_room(&request, mesh, kind, kind == FILE_GLTF || kind == FILE_GLB, why);
}

void scan_report_describe(const scan_report *report, cJSON *object) {
    import_report_describe(&report->file, object);
    if (report->mesh.frame.up != UP_AUTO) {
        cJSON_AddStringToObject(object, "up", mesh_up_names[report->mesh.frame.up]);
        cJSON_AddStringToObject(object, "unit", mesh_unit_names[report->mesh.frame.unit]);
    }
}
