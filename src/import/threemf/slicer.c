#include "import/threemf/slicer.h"

#include "base/array.h"
#include "base/missing_library.h"
#include "config.h"
#include "import/io/scan.h"
#include "import/threemf/color.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_JANSSON
#include <jansson.h>
#endif

enum { MAX_CONFIG_BYTES = 4 << 20 };

typedef enum { VOLUME_OBJECT, VOLUME_COMPONENT, VOLUME_TRIANGLES } VolumeKind;

typedef struct Volume {
    VolumeKind kind;
    uint32_t object, first, last; /* the last two are a component's id, or triangles' indices */
    uint32_t position;
    VolumeSettings settings;
} Volume;

typedef struct {
    SlicerSettings *settings;
    Asset *asset;
    Volume object, member; /* those being read */
    Volume *current;       /* one of them, or NULL */
    uint32_t part_count;   /* of the object so far */
} VolumeReader;

static bool keep(SlicerSettings *settings, Volume volume, Error *error)
{
    if (!ARRAY_RESERVE(settings->volumes, settings->volume_capacity, settings->volume_count + 1))
        return error_out_of_memory(error);
    settings->volumes[settings->volume_count++] = volume;
    return true;
}

static bool start_member(VolumeReader *reader, const Element *element, Error *error)
{
    Volume *member = reader->current = &reader->member;
    *member = (Volume){.kind = VOLUME_TRIANGLES, .object = reader->object.object};
    if (element_starts(element, "volume"))
        return element_index(element, "firstid", &member->first, error) &&
               element_index(element, "lastid", &member->last, error);
    member->kind = VOLUME_COMPONENT;
    member->position = reader->part_count++;
    member->settings.is_hidden =
        element_text(element, "subtype") && !element_has(element, "subtype", "normal_part");
    return element_index(element, "id", &member->first, error) &&
           element_index(element, "id", &member->last, error);
}

static void read_metadata(VolumeSettings *settings, const Element *element)
{
    const char *value = element_text(element, "value");
    int64_t filament;
    if (element_has(element, "key", "volume_type"))
        settings->is_hidden = !element_has(element, "value", "ModelPart");
    else if (element_has(element, "key", "extruder") && value && scan_integer(value, &filament))
        settings->filament =
            filament > 0 && filament <= SLICER_MAX_FILAMENTS ? (uint32_t)filament : 0;
}

static bool on_element(void *context, const Element *element, Error *error)
{
    VolumeReader *reader = context;
    if (element_starts(element, "object")) {
        *reader = (VolumeReader){reader->settings, reader->asset, .current = &reader->object};
        return element_index(element, "id", &reader->object.object, error);
    }
    if (!reader->current)
        return true;
    if (element_starts(element, "part") || element_starts(element, "volume"))
        return start_member(reader, element, error);
    if (element_ends(element, "part") || element_ends(element, "volume")) {
        reader->current = &reader->object;
        return keep(reader->settings, reader->member, error);
    }
    if (element_ends(element, "object")) {
        reader->current = NULL;
        return keep(reader->settings, reader->object, error);
    }
    if (!element_starts(element, "metadata"))
        return true;
    if (reader->current == &reader->object && element_has(element, "key", "name"))
        return asset_add_name(reader->asset, element_text(element, "value"),
                              &reader->object.settings.name, error);
    read_metadata(&reader->current->settings, element);
    return true;
}

/* Volumes that overlap are equal. */
static int compare_extents(const void *first, const void *second)
{
    const Volume *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->object != b->object)
        return a->object < b->object ? -1 : 1;
    return (a->first > b->last) - (a->last < b->first);
}

/* qsort() needs a true order, even of volumes that overlap or run backwards. */
static int compare_starts(const void *first, const void *second)
{
    Volume a = *(const Volume *)first, b = *(const Volume *)second;
    a.last = a.first;
    b.last = b.first;
    int order = compare_extents(&a, &b);
    return order != 0 ? order : (a.position > b.position) - (a.position < b.position);
}

static bool read_volumes(Archive *package, SlicerSettings *settings, Asset *asset, Error *error)
{
    static const char *const NAMES[] = {"Metadata/model_settings.config",
                                        "Metadata/Slic3r_PE_model.config"};
    for (size_t i = 0, part; i < ARRAY_LENGTH(NAMES); i++) {
        VolumeReader reader = {.settings = settings, .asset = asset};
        if (archive_find(package, NAMES[i], &part) &&
            !package_parse(package, part, on_element, &reader, error))
            return false;
    }
    if (settings->volume_count > 0)
        qsort(settings->volumes, settings->volume_count, sizeof(Volume), compare_starts);
    return true;
}

/* Keeps the colour that the filament has if `text` is not one. */
static void set_filament_color(SlicerSettings *settings, size_t index, const char *text)
{
    Pixel color;
    if (!threemf_color_parse(text, &color) || index >= SLICER_MAX_FILAMENTS)
        return;
    settings->filament_colors[index] = threemf_color_opaque(color);
    if (index >= settings->filament_count)
        settings->filament_count = index + 1;
}

static bool read_bambu_colors(SlicerSettings *settings, const Buffer *config, Error *error)
{
#ifdef HAVE_JANSSON
    json_error_t syntax_error;
    json_t *root = json_loadb(config->bytes, config->length, 0, &syntax_error);
    if (!root)
        return error_set(error, "bad JSON in line %d of the project's settings: %s",
                         syntax_error.line, syntax_error.text);
    const json_t *colors = json_object_get(root, "filament_colour");
    for (size_t i = 0; i < json_array_size(colors); i++)
        set_filament_color(settings, i, json_string_value(json_array_get(colors, i)));
    json_decref(root);
    return true;
#else
    (void)settings, (void)config;
    return error_missing_library(error, "reading them", "jansson", "export it as a coloured OBJ");
#endif
}

/* From a line such as: ; extruder_colour = "";#FF8000 */
static void read_prusa_list(SlicerSettings *settings, const char *text, const char *key)
{
    for (const char *line = text; *line; line = scan_line(line)) {
        const char *at = scan_keyword(line + (*line == ';'), key);
        for (size_t i = 0; at && !scan_is_line_end(*at); i++) {
            at += strspn(at, " =\"");
            set_filament_color(settings, i, at);
            at += strcspn(at, ";\r\n");
            at += *at == ';';
        }
    }
}

/* PrusaSlicer shows an extruder's own colour, or else its filament's. */
static bool read_colors(Archive *package, SlicerSettings *settings, Error *error)
{
    size_t part;
    if (!archive_find(package, "Metadata/project_settings.config", &part)) {
        settings->is_prusa = archive_find(package, "Metadata/Slic3r_PE.config", &part);
        if (!settings->is_prusa)
            return true;
    }
    Buffer config = {0};
    bool ok = archive_read(package, part, MAX_CONFIG_BYTES, &config, error);
    if (ok && settings->is_prusa) {
        read_prusa_list(settings, config.bytes, "filament_colour");
        read_prusa_list(settings, config.bytes, "extruder_colour");
    } else if (ok) {
        ok = read_bambu_colors(settings, &config, error);
    }
    buffer_free(&config);
    return ok;
}

void slicer_read(Archive *package, SlicerSettings *settings, Model *model)
{
    Error cause;
    if (!read_volumes(package, settings, &model->asset, &cause)) {
        slicer_free(settings);
        model_warn(model, "ignored the slicer's settings: %s", cause.text);
    } else if (!read_colors(package, settings, &cause)) {
        model_warn(model, "ignored the slicer's filament colours: %s", cause.text);
    }
}

void slicer_free(SlicerSettings *settings)
{
    free(settings->volumes);
    *settings = (SlicerSettings){0};
}

static const Volume *find(const SlicerSettings *settings, Volume key,
                          int (*compare)(const void *, const void *))
{
    return settings->volume_count > 0
               ? bsearch(&key, settings->volumes, settings->volume_count, sizeof key, compare)
               : NULL;
}

static VolumeSettings settings_of(const Volume *volume)
{
    return volume ? volume->settings : (VolumeSettings){0};
}

VolumeSettings slicer_object(const SlicerSettings *settings, uint32_t object)
{
    return settings_of(
        find(settings, (Volume){.kind = VOLUME_OBJECT, .object = object}, compare_extents));
}

VolumeSettings slicer_component(const SlicerSettings *settings, uint32_t object, uint32_t id,
                                uint32_t position)
{
    Volume key = {VOLUME_COMPONENT, object, id, id, .position = position};
    const Volume *exact = find(settings, key, compare_starts);
    return settings_of(exact ? exact : find(settings, key, compare_extents));
}

VolumeSettings slicer_triangle(const SlicerSettings *settings, uint32_t object, uint32_t triangle)
{
    Volume key = {VOLUME_TRIANGLES, object, .first = triangle, .last = triangle};
    return settings_of(find(settings, key, compare_extents));
}
