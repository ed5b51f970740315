#include "import/obj/mtl_material.h"

#include "base/array.h"
#include "import/io/scan.h"

#include <stdio.h>
#include <string.h>

MtlName mtl_trim(const char *start, const char *end)
{
    while (start < end && (scan_is_blank(*start) || *start == '"'))
        start++;
    while (end > start && (scan_is_blank(end[-1]) || end[-1] == '"'))
        end--;
    return (MtlName){start, (size_t)(end - start)};
}

/* A # starts a comment only as a word of its own: 3ds Max has names like "Material #25". */
MtlName mtl_rest_of_line(const char *start)
{
    const char *end = start;
    while (!scan_is_line_end(*end) &&
           !(scan_is_blank(end[0]) && end[1] == '#' && scan_is_blank(end[2])))
        end++;
    return mtl_trim(start, end);
}

const char *mtl_name_text(MtlName name, char text[PATH_MAX])
{
    snprintf(text, PATH_MAX, "%.*s", (int)(name.length < PATH_MAX ? name.length : PATH_MAX - 1),
             name.start);
    return text;
}

/* Up to `most` finite numbers, each a whole word. The rest of `numbers` stay as they are. */
static int scan_floats(const char **at, int most, float *numbers)
{
    int count = 0;
    for (double number; count < most; count++) {
        const char *end = scan_number(*at, true, &number);
        if (!end || end != scan_word(end) || !isfinite((float)number))
            break;
        numbers[count] = (float)number;
        *at = end;
    }
    return count;
}

static float clamp_unit(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

/* One number is a grey. Some exporters use 0 to 255. */
static bool scan_color(const char *at, Color color)
{
    Color read;
    int count = scan_floats(&at, 3, read);
    if (count == 0)
        return false;
    if (count < 3)
        read[1] = read[2] = read[0];
    float full = fmaxf(read[0], fmaxf(read[1], read[2])) >= 2 ? 255 : 1;
    for (int i = 0; i < 3; i++)
        color[i] = clamp_unit(read[i] / full);
    return true;
}

static const MtlMap NO_MAP = {.scale = {1, 1, 1}, .bump_scale = 1, .wrap = WRAP_REPEAT};

/* NULL if there is no option here. */
static const char *scan_map_option(const char *at, MtlMap *map)
{
    static const char *const WITH_ONE_WORD[] = {"-blendu", "-blendv",  "-bm",     "-boost", "-cc",
                                                "-clamp",  "-imfchan", "-texres", "-type"};
    float unused[3];
    const struct {
        const char *keyword;
        float *numbers;
    } with_numbers[] = {{"-s", map->scale}, {"-o", map->offset}, {"-t", unused}, {"-mm", unused}};
    const char *after = scan_keyword(at, "-clamp");
    if (after && scan_keyword(after, "on"))
        map->wrap = WRAP_CLAMP;
    after = scan_keyword(at, "-bm");
    if (after)
        scan_floats(&after, 1, &map->bump_scale);
    for (size_t i = 0; i < ARRAY_LENGTH(WITH_ONE_WORD); i++) {
        after = scan_keyword(at, WITH_ONE_WORD[i]);
        if (after)
            return scan_word(scan_blanks(after));
    }
    for (size_t i = 0; i < ARRAY_LENGTH(with_numbers) && !after; i++) {
        after = scan_keyword(at, with_numbers[i].keyword);
        if (after)
            scan_floats(&after, 3, with_numbers[i].numbers);
    }
    return after;
}

MtlMap mtl_scan_map(const char *at)
{
    MtlMap map = NO_MAP;
    for (const char *after; (after = scan_map_option(at, &map));)
        at = after;
    map.file = mtl_rest_of_line(at);
    return map;
}

/* Where each statement of a material goes on after its keyword, or NULL. */
typedef enum {
    KD,
    KS,
    NS,
    D,
    TR,
    ILLUM,
    MAP_KD,
    MAP_D,
    KE,
    PR,
    PM,
    MAP_KE,
    MAP_PR,
    MAP_PM,
    NORM,
    BUMP,
    MAP_BUMP,
    STATEMENT_COUNT
} Statement;
typedef const char *Statements[STATEMENT_COUNT];

static void find_statements(const char *start, Statements statements)
{
    static const Statements KEYWORDS = {"kd",     "ks",     "ns",   "d",    "tr",      "illum",
                                        "map_kd", "map_d",  "ke",   "pr",   "pm",      "map_ke",
                                        "map_pr", "map_pm", "norm", "bump", "map_bump"};
    for (const char *at = scan_line(start); *at && !scan_keyword(at, "newmtl");
         at = scan_line(at)) {
        for (int i = 0; i < STATEMENT_COUNT; i++) {
            const char *after = scan_keyword(at, KEYWORDS[i]);
            statements[i] = after ? after : statements[i];
        }
    }
}

static float number_or(const char *at, float otherwise)
{
    if (at)
        scan_floats(&at, 1, &otherwise);
    return otherwise;
}

static void read_specular(const Statements statements, Material *material)
{
    const float USUAL_POWER = 32;
    float power = number_or(statements[NS], USUAL_POWER);
    Color specular;
    /* Illumination models 0 and 1 have no specular term. */
    bool shines = statements[KS] && scan_color(statements[KS], specular) &&
                  specular[0] + specular[1] + specular[2] > 0 &&
                  number_or(statements[ILLUM], 2) >= 2;
    material->smoothness = shines ? material_smoothness_of_power(power) : 0;
}

static float read_transparency(const Statements statements)
{
    float transparency = clamp_unit(1 - number_or(statements[D], 1 - number_or(statements[TR], 0)));
    /* Some exporters have these backwards, and nobody saves a part to be invisible. */
    return transparency < 1 ? transparency : 0;
}

/* Exporters write a factor of 0, or none, where a map gives the value. */
static float factor_of(const Statements statements, Statement factor, Statement map,
                       float otherwise)
{
    float value = clamp_unit(number_or(statements[factor], statements[map] ? 1 : otherwise));
    return value == 0 && statements[map] ? 1 : value;
}

/* Ke is gamma-encoded as Kd is. Above 1, it is such a colour times a strength. */
static void read_emission(const Statements statements, Material *material)
{
    const float BRIGHTEST = 1e6F;
    Color color = {0};
    const char *at = statements[KE];
    if (at && scan_floats(&at, 3, color) < 3)
        color[1] = color[2] = color[0];
    float peak = fminf(fmaxf(color[0], fmaxf(color[1], color[2])), BRIGHTEST);
    float strength = fmaxf(peak, 1);
    for (int i = 0; i < 3; i++) {
        float channel = statements[MAP_KE] && peak <= 0 ? 1 : clamp_unit(color[i] / strength);
        material->emission[i] = channel * channel * strength;
    }
}

/* OBJ's v runs upward. */
static UvTransform transform_of(const MtlMap *map)
{
    return (UvTransform){{map->scale[0], 0, map->offset[0]},
                         {0, -map->scale[1], 1 - map->offset[1]}};
}

/* Returns whether it has holes. */
static bool load_color_map(TextureFiles *textures, const char *beside, const Statements statements,
                           MtlMaterial *result)
{
    MtlMap color = statements[MAP_KD] ? mtl_scan_map(statements[MAP_KD]) : NO_MAP;
    MtlMap mask = statements[MAP_D] ? mtl_scan_map(statements[MAP_D]) : NO_MAP;
    const MtlMap *leading = color.file.length > 0 ? &color : &mask;
    char color_name[PATH_MAX], mask_name[PATH_MAX];
    ModelImage image = texture_file_load_masked(
        textures, beside, color.file.length > 0 ? mtl_name_text(color.file, color_name) : NULL,
        mask.file.length > 0 ? mtl_name_text(mask.file, mask_name) : NULL, leading->wrap,
        leading->wrap);
    result->material.texture = image.texture;
    result->uv_transform = transform_of(leading);
    return image.has_transparency;
}

/* `statement` is NULL if the map cannot be shown. */
static void load_map(TextureFiles *textures, const char *beside, const char *statement,
                     MapKind kind, MtlMaterial *result)
{
    const float STEEPEST = 100;
    MtlMap source = statement ? mtl_scan_map(statement) : NO_MAP;
    MaterialMap *map = &result->material.maps[kind];
    char name[PATH_MAX];
    *map = material_map(NULL, PIXEL_GREEN);
    map->strength = fminf(fmaxf(source.bump_scale, -STEEPEST), STEEPEST);
    if (source.file.length > 0 &&
        uv_transform_after(result->uv_transform, transform_of(&source), &map->transform))
        map->texture = texture_file_load(textures, beside, mtl_name_text(source.file, name),
                                         source.wrap, source.wrap)
                           .texture;
    if (!map->texture)
        material_drop_map(&result->material, kind);
}

static void load_maps(TextureFiles *textures, const char *beside, const Statements statements,
                      bool has_uvs, MtlMaterial *result)
{
    const char *bump = statements[MAP_BUMP] ? statements[MAP_BUMP] : statements[BUMP];
    const char *sources[MAP_COUNT] = {[MAP_METALLIC] = statements[MAP_PM],
                                      [MAP_ROUGHNESS] = statements[MAP_PR],
                                      [MAP_NORMAL] = statements[NORM] ? statements[NORM] : bump,
                                      [MAP_EMISSION] = statements[MAP_KE]};
    for (MapKind kind = 0; kind < MAP_COUNT; kind++)
        if (sources[kind])
            load_map(textures, beside, has_uvs ? sources[kind] : NULL, kind, result);
    /* A bump map is meant to hold heights, but Blender names its normal maps so. */
    const Texture *normals = result->material.maps[MAP_NORMAL].texture;
    if (normals && !statements[NORM] && !texture_looks_like_normals(normals))
        material_drop_map(&result->material, MAP_NORMAL);
}

MtlMaterial mtl_material_read(const char *start, TextureFiles *textures, const char *beside,
                              bool has_uvs)
{
    Statements statements = {0};
    find_statements(start, statements);
    MtlMaterial result = {.material = model_plain_material()};
    Material *material = &result.material;
    bool has_holes = has_uvs && load_color_map(textures, beside, statements, &result);

    Color color;
    bool has_color = statements[KD] && scan_color(statements[KD], color);
    /* Maya writes black where a texture gives the colour. */
    if (has_color && (!statements[MAP_KD] || color[0] + color[1] + color[2] > 0))
        memcpy(material->color, color, sizeof color);
    else if (material->texture)
        memcpy(material->color, (const Color){1, 1, 1}, sizeof color);
    read_specular(statements, material);
    if (statements[PR] || statements[MAP_PR])
        material->smoothness = 1 - factor_of(statements, PR, MAP_PR, 1);
    material->metallic = factor_of(statements, PM, MAP_PM, 0);
    read_emission(statements, material);
    load_maps(textures, beside, statements, has_uvs, &result);
    material->transparency = read_transparency(statements);
    if (has_holes || material->transparency > 0)
        material->alpha_mode = ALPHA_BLEND;
    return result;
}
