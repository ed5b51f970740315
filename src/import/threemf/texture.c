#include "import/threemf/texture.h"

#include "base/array.h"
#include "import/image/image.h"
#include "import/threemf/color.h"
#include "math/scalar.h"

#include <stdlib.h>

enum { MAX_COPIES = 16 };

PackageTexture package_texture_read(const Element *element, const Archive *package, Model *model)
{
    static const char *const STYLES[] = {"tilestyleu", "tilestylev"};
    PackageTexture texture = {0};
    const char *path = element_text(element, "path");
    texture.has_image = path && archive_find(package, path, &texture.part);
    if (!texture.has_image)
        model_warn(model, "missing texture: %s", path ? path : "it has no path");
    for (int i = 0; i < 2; i++) {
        texture.has_border[i] = element_has(element, STYLES[i], "none");
        if (texture.has_border[i] || element_has(element, STYLES[i], "clamp"))
            texture.wraps[i] = WRAP_CLAMP;
        else if (element_has(element, STYLES[i], "mirror"))
            texture.wraps[i] = WRAP_MIRROR;
    }
    return texture;
}

void package_texture_free(PackageTexture *texture)
{
    free(texture->copies);
}

/* What is baked into a copy. */
typedef struct {
    Pixel backdrop;
    bool uses_alpha;
    int borders[2]; /* in texels, at each end of u and of v */
} Baking;

/* Takes over `image`. */
static Texture *add_border(Texture *image, const Baking *baking, Error *error)
{
    const int *borders = baking->borders;
    if (borders[0] == 0 && borders[1] == 0)
        return image;
    const int sides[2] = {image->levels[0].width, image->levels[0].height};
    const int totals[2] = {sides[0] + 2 * borders[0], sides[1] + 2 * borders[1]};
    Texture *padded = texture_create(totals[0], totals[1], error);
    for (int y = 0; padded && y < totals[1]; y++) {
        for (int x = 0; x < totals[0]; x++) {
            int column = x - borders[0], row = y - borders[1];
            bool is_inside = column >= 0 && column < sides[0] && row >= 0 && row < sides[1];
            texture_row(padded, 0, y)[x] =
                is_inside ? texture_row(image, 0, row)[column] : baking->backdrop;
        }
    }
    texture_destroy(image);
    return padded;
}

/* An ImageEdit, whose settings are a Baking. */
static Texture *bake(Texture *images[IMAGE_MAX_FILES], const void *settings, Error *error)
{
    const Baking *baking = settings;
    Texture *image = images[0];
    for (int y = 0; y < image->levels[0].height; y++) {
        Pixel *row = texture_row(image, 0, y);
        for (int x = 0; x < image->levels[0].width; x++)
            row[x] = baking->uses_alpha ? threemf_color_mix(baking->backdrop, row[x])
                                        : threemf_color_opaque(row[x]);
    }
    return add_border(image, baking, error);
}

/* A border is wide, so that the smaller levels of the mipmap keep it. */
static bool choose_borders(const PackageTexture *texture, const Texture *image, int borders[2],
                           BakedTexture *copy, Model *model, Error *error)
{
    const int sides[2] = {image->levels[0].width, image->levels[0].height};
    int totals[2];
    for (int i = 0; i < 2; i++) {
        borders[i] = texture->has_border[i]
                         ? int_min(int_divide_up(sides[i], 4), (TEXTURE_MAX_SIDE - sides[i]) / 2)
                         : 0;
        totals[i] = sides[i] + 2 * borders[i];
        copy->uv_scale[i] = (float)sides[i] / (float)totals[i];
        copy->uv_offset[i] = (float)borders[i] / (float)totals[i];
    }
    return (borders[0] == 0 && borders[1] == 0) ||
           image_reserve(model, (size_t)totals[0], (size_t)totals[1], error);
}

static bool bake_file(PackageTexture *texture, const Buffer *file, BakedTexture *copy, Model *model,
                      Error *error)
{
    Texture *image = image_decode(model, file->bytes, file->length, error);
    if (!image)
        return false;
    texture->has_transparency = image_has_transparency(image);
    Baking baking = {.backdrop = copy->backdrop, .uses_alpha = copy->uses_alpha};
    if (!choose_borders(texture, image, baking.borders, copy, model, error)) {
        texture_destroy(image);
        return false;
    }
    ImageRecipe recipe = {.files = {{file->bytes, file->length}},
                          .edit = bake,
                          .settings = {&baking, sizeof baking},
                          .wrap_u = texture->wraps[0],
                          .wrap_v = texture->wraps[1]};
    image = bake((Texture *[IMAGE_MAX_FILES]){image}, &baking, error);
    return image && image_add(model, image, &recipe, &(ModelImage){0}, error);
}

static bool add_copy(PackageTexture *texture, BakedTexture copy, Archive *package, Model *model,
                     Error *error)
{
    if (!ARRAY_RESERVE(texture->copies, texture->copy_capacity, texture->copy_count + 1))
        return error_out_of_memory(error);
    Buffer file = {0};
    bool ok = archive_read(package, texture->part, SIZE_MAX, &file, error) &&
              bake_file(texture, &file, &copy, model, error);
    buffer_free(&file);
    if (!ok)
        return false;
    copy.texture = (uint32_t)model->asset.texture_count;
    texture->copies[texture->copy_count++] = copy;
    return true;
}

static bool is_suitable(const PackageTexture *texture, const BakedTexture *copy, Pixel backdrop,
                        bool uses_alpha)
{
    bool shows_backdrop = texture->has_border[0] || texture->has_border[1] ||
                          (uses_alpha && texture->has_transparency);
    return (!texture->has_transparency || copy->uses_alpha == uses_alpha) &&
           (!shows_backdrop || copy->backdrop == backdrop);
}

const BakedTexture *package_texture_bake(PackageTexture *texture, Pixel backdrop, bool uses_alpha,
                                         Archive *package, Model *model)
{
    for (size_t i = 0; i < texture->copy_count; i++)
        if (is_suitable(texture, &texture->copies[i], backdrop, uses_alpha))
            return &texture->copies[i];
    if (texture->copy_count == MAX_COPIES) {
        model_warn(
            model,
            "a texture lies over more than %d colours, and shows the first in place of the rest",
            MAX_COPIES);
        return &texture->copies[0];
    }
    if (!texture->has_image)
        return NULL;
    Error cause;
    if (add_copy(texture, (BakedTexture){.backdrop = backdrop, .uses_alpha = uses_alpha}, package,
                 model, &cause))
        return &texture->copies[texture->copy_count - 1];
    texture->has_image = false;
    model_warn(model, "cannot read the texture %s: %s", archive_name(package, texture->part),
               cause.text);
    return NULL;
}
