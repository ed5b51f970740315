#include "model/texture_file.h"

#include "base/array.h"
#include "model/source.h"

#include <dirent.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* How many of the last parts of a name are tried, once the whole has failed. */
enum { MAX_TAIL_PARTS = 4 };

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Corrects the letter case of `part`, the last of `path`. Of several spellings the first in byte
 * order wins, so that the order on disk does not matter. */
static bool respell(char *path, char *part)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return true;
    char first = *part;
    *part = '\0';
    DIR *folder = opendir(*path ? path : ".");
    *part = first;
    if (!folder)
        return false;
    bool is_found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcasecmp(entry->d_name, part) == 0 &&
            (!is_found || strcmp(entry->d_name, part) < 0)) {
            memcpy(part, entry->d_name, strlen(part) + 1);
            is_found = true;
        }
    }
    closedir(folder);
    return is_found;
}

static bool look_in(const char *beside, const char *folder, const char *name, char path[PATH_MAX])
{
    const char *slash = strrchr(beside, '/');
    int known = slash && *name != '/' ? (int)(slash + 1 - beside) : 0;
    if (snprintf(path, PATH_MAX, "%.*s%s%s", known, beside, folder, name) >= PATH_MAX)
        return false;
    if (is_regular(path))
        return true;
    for (char *part = path + known; *(part += strspn(part, "/"));) {
        char *end = part + strcspn(part, "/"), after = *end;
        *end = '\0';
        if (!respell(path, part))
            return false;
        *end = after;
        part = end;
    }
    return is_regular(path);
}

bool texture_file_find(const char *beside, const char *name, char path[PATH_MAX])
{
    static const char *const FOLDERS[] = {"textures/", "../textures/"};
    char whole[PATH_MAX];
    if (snprintf(whole, sizeof whole, "%s", name) >= (int)sizeof whole)
        return false;
    for (char *at = whole; (at = strchr(at, '\\'));)
        *at = '/';
    if (look_in(beside, "", whole, path))
        return true;
    const char *tails[MAX_TAIL_PARTS] = {whole};
    int count = 0;
    for (size_t i = strlen(whole); i > 0 && count < MAX_TAIL_PARTS; i--)
        if (whole[i - 1] == '/' && whole[i] != '/')
            tails[count++] = whole + i;
    while (count > 0)
        if (look_in(beside, "", tails[--count], path))
            return true;
    for (size_t i = 0; i < ARRAY_LENGTH(FOLDERS); i++)
        if (look_in(beside, FOLDERS[i], tails[0], path))
            return true;
    return false;
}

/* An image file that may be absent. */
typedef struct {
    const char *name;
    char path[PATH_MAX];
    uint64_t device, inode; /* zero if it is absent */
} ImageFile;

typedef struct {
    uint64_t key[6];
    ModelImage image;
} Loaded;

static int compare_loaded(const void *a, const void *b)
{
    const Loaded *first = a, *second = b;
    return memcmp(first->key, second->key, sizeof first->key);
}

void texture_files_free(TextureFiles *files)
{
    while (files->loaded) {
        Loaded *root = *(Loaded **)files->loaded;
        tdelete(root, &files->loaded, compare_loaded);
        free(root);
    }
}

static void locate(Model *model, const char *beside, const char *name, ImageFile *file)
{
    struct stat status;
    if (name && texture_file_find(beside, name, file->path) && stat(file->path, &status) == 0) {
        file->name = name;
        file->device = (uint64_t)status.st_dev;
        file->inode = (uint64_t)status.st_ino;
    } else if (name) {
        model_warn(model, "cannot find the texture %s", name);
    }
}

static Texture *decode_file(Model *model, const ImageFile *file)
{
    if (!file->name)
        return NULL;
    Buffer contents = {0};
    Error error;
    Texture *texture = source_read_regular(file->path, &contents, &error)
                           ? image_decode(model, contents.bytes, contents.length, &error)
                           : NULL;
    buffer_free(&contents);
    if (!texture)
        model_warn(model, "left out the texture %s: %s", file->name, error.text);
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
            Pixel cover = mask_row[x * from.width / to.width];
            int alpha = uses_alpha ? pixel_channel(cover, PIXEL_ALPHA) : pixel_lightness(cover);
            Pixel white = pixel_rgba(255, 255, 255, 0);
            row[x] = (texture == mask ? white : row[x] & white) | pixel_rgba(0, 0, 0, alpha);
        }
    }
}

static Texture *decode_masked(Model *model, const ImageFile *color, const ImageFile *alpha)
{
    Texture *texture = decode_file(model, color), *mask = decode_file(model, alpha);
    if (mask)
        apply_mask(texture ? texture : mask, mask);
    if (!texture)
        return mask;
    free(mask);
    return texture;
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
    Loaded wanted = {.key = {color.device, color.inode, alpha.device, alpha.inode, wrap_u, wrap_v}};
    Loaded *const *found = tfind(&wanted, &files->loaded, compare_loaded);
    if (found)
        return (*found)->image;

    Error error;
    Texture *texture = decode_masked(files->model, &color, &alpha);
    if (texture && !image_add(files->model, texture, wrap_u, wrap_v, &wanted.image, &error))
        model_warn(files->model, "left out a texture: %s", error.text);
    Loaded *kept = malloc(sizeof *kept);
    if (kept) {
        *kept = wanted;
        if (!tsearch(kept, &files->loaded, compare_loaded))
            free(kept);
    }
    return wanted.image;
}

ModelImage texture_file_load(TextureFiles *files, const char *beside, const char *name, Wrap wrap_u,
                             Wrap wrap_v)
{
    return texture_file_load_masked(files, beside, name, NULL, wrap_u, wrap_v);
}
