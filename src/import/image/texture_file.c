#include "import/image/texture_file.h"

#include "base/tree.h"
#include "import/io/named_file.h"
#include "import/io/source.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* An image file that may be absent. */
typedef struct {
    const char *name;
    char path[PATH_MAX];
    uint64_t device, inode; /* zero if it is absent */
} ImageFile;

typedef struct {
    uint64_t key[6];
    ModelImage image;
} CachedImage;

static int compare_cached(const void *a, const void *b)
{
    const CachedImage *first = a, *second = b;
    return memcmp(first->key, second->key, sizeof first->key);
}

void texture_files_free(TextureFiles *files)
{
    tree_free(&files->loaded, free);
}

static void locate(Model *model, const char *beside, const char *name, ImageFile *file)
{
    struct stat status;
    if (name && named_file_find(beside, name, file->path) && stat(file->path, &status) == 0) {
        file->name = name;
        file->device = (uint64_t)status.st_dev;
        file->inode = (uint64_t)status.st_ino;
    } else if (name) {
        model_warn(model, "cannot find the texture %s", name);
    }
}

static void leave_out(Model *model, const ImageFile *file, const Error *cause)
{
    model_warn(model, "left out the texture %s: %s", file->name, cause->text);
}

static ModelImage load_plain(Model *model, const ImageFile *file, Wrap wrap_u, Wrap wrap_v)
{
    Buffer contents = {0};
    ModelImage image = {0};
    Error error;
    if (file->name &&
        !(source_read_regular(file->path, &contents, &error) &&
          image_load(model, contents.bytes, contents.length, wrap_u, wrap_v, &image, &error)))
        leave_out(model, file, &error);
    buffer_free(&contents);
    return image;
}

/* `contents` stays empty unless it succeeds. */
static Texture *decode_file(Model *model, const ImageFile *file, Buffer *contents)
{
    if (!file->name)
        return NULL;
    Error error;
    Texture *texture = source_read_regular(file->path, contents, &error)
                           ? image_decode(model, contents->bytes, contents->length, &error)
                           : NULL;
    if (!texture) {
        buffer_free(contents);
        leave_out(model, file, &error);
    }
    return texture;
}

/* The mask is stretched to fit. It may be the texture itself, which then turns white. */
static void apply_mask(Texture *texture, Texture *mask)
{
    bool uses_alpha = image_has_transparency(mask);
    TextureLevel to = texture->levels[0], from = mask->levels[0];
    for (int y = 0; y < to.height; y++) {
        Pixel *row = texture_row(texture, 0, y);
        const Pixel *mask_row = texture_row(mask, 0, y * from.height / to.height);
        for (int x = 0; x < to.width; x++) {
            Pixel mask_texel = mask_row[x * from.width / to.width];
            int alpha =
                uses_alpha ? pixel_channel(mask_texel, PIXEL_ALPHA) : pixel_luma(mask_texel);
            Pixel white = pixel_rgba(255, 255, 255, 0);
            row[x] = (texture == mask ? white : row[x] & white) | pixel_rgba(0, 0, 0, alpha);
        }
    }
}

/* An ImageEdit, of a colour image and a mask. Either may be NULL. */
static Texture *combine(Texture *images[IMAGE_MAX_FILES], const void *settings, Error *error)
{
    (void)settings, (void)error;
    Texture *texture = images[0], *mask = images[1];
    if (mask)
        apply_mask(texture ? texture : mask, mask);
    if (!texture)
        return mask;
    texture_destroy(mask);
    return texture;
}

static ModelImage load_masked(Model *model, const ImageFile *color, const ImageFile *alpha,
                              Wrap wrap_u, Wrap wrap_v)
{
    const ImageFile *files[IMAGE_MAX_FILES] = {color, alpha};
    Buffer contents[IMAGE_MAX_FILES] = {0};
    Texture *images[IMAGE_MAX_FILES];
    ImageRecipe recipe = {.edit = combine, .wrap_u = wrap_u, .wrap_v = wrap_v};
    for (int i = 0; i < IMAGE_MAX_FILES; i++) {
        images[i] = decode_file(model, files[i], &contents[i]);
        recipe.files[i] = (ImageBytes){contents[i].bytes, contents[i].length};
    }
    ModelImage image = {0};
    Error error;
    Texture *texture = combine(images, NULL, &error);
    if (texture && !image_add(model, texture, &recipe, &image, &error))
        model_warn(model, "left out a texture: %s", error.text);
    for (int i = 0; i < IMAGE_MAX_FILES; i++)
        buffer_free(&contents[i]);
    return image;
}

ModelImage texture_file_load_masked(TextureFiles *files, const char *beside, const char *name,
                                    const char *mask, Wrap wrap_u, Wrap wrap_v)
{
    ImageFile color = {0}, alpha = {0};
    locate(files->model, beside, name, &color);
    locate(files->model, beside, mask, &alpha);
    /* Exporters name the colour image again to mean its alpha, whether it has any or not. */
    if (alpha.device == color.device && alpha.inode == color.inode)
        alpha = (ImageFile){0};
    CachedImage wanted = {
        .key = {color.device, color.inode, alpha.device, alpha.inode, wrap_u, wrap_v}};
    CachedImage *const *found = tfind(&wanted, &files->loaded, compare_cached);
    if (found)
        return (*found)->image;

    wanted.image = alpha.name ? load_masked(files->model, &color, &alpha, wrap_u, wrap_v)
                              : load_plain(files->model, &color, wrap_u, wrap_v);
    CachedImage *kept = malloc(sizeof *kept);
    if (kept) {
        *kept = wanted;
        if (!tsearch(kept, &files->loaded, compare_cached))
            free(kept);
    }
    return wanted.image;
}

ModelImage texture_file_load(TextureFiles *files, const char *beside, const char *name, Wrap wrap_u,
                             Wrap wrap_v)
{
    return texture_file_load_masked(files, beside, name, NULL, wrap_u, wrap_v);
}
