#include "base/path.h"
#include "import/grid/geotiff.h"
#include "import/grid/grid.h"
#include "import/image/decode.h"
#include "import/io/scan.h"
#include "import/io/source.h"

#include <stdio.h>
#include <string.h>

/* For map.png it is map.pgw, map.pngw or map.wld. */
static bool find_world_file(const char *image, char path[PATH_MAX])
{
    const char *name = path_file_name(image), *dot = strrchr(name, '.');
    if (!dot || !dot[1] || strlen(name) > NAME_MAX)
        return false;
    char names[3][NAME_MAX + 8];
    int stem = (int)(dot - name);
    snprintf(names[0], sizeof names[0], "%.*s.%c%cw", stem, name, dot[1], name[strlen(name) - 1]);
    snprintf(names[1], sizeof names[1], "%.*sw", NAME_MAX, name);
    snprintf(names[2], sizeof names[2], "%.*s.wld", stem, name);
    for (int i = 0; i < 3; i++)
        if (named_file_find(image, names[i], path))
            return true;
    return false;
}

/* Six numbers: the steps in x and y along a row, those down a column, and the first centre. */
static bool parse_world_file(const char *at, GridPlace *place, Error *error)
{
    double numbers[6] = {0};
    for (int i = 0; i < 6 && at; i++)
        at = scan_number(scan_whitespace(at), true, &numbers[i]);
    if (!at)
        return error_set(error, "expected six numbers");
    if (numbers[1] != 0 || numbers[2] != 0)
        return error_set(error, "the image is rotated: turn it north up with `gdalwarp`");
    *place = (GridPlace){true, .x = numbers[4], .y = numbers[5], .step_x = numbers[0],
                         .step_y = -numbers[3]};
    return true;
}

static bool read_world_file(const char *image, GridPlace *place, Error *error)
{
    char path[PATH_MAX];
    if (!find_world_file(image, path))
        return true;
    Buffer text = {0};
    bool ok = source_read_text(path, &text, error) && parse_world_file(text.bytes, place, error);
    buffer_free(&text);
    return ok || error_prefix(error, "%s: ", path);
}

/* Over whole cells, so that an image of the grid's size has a pixel for each. */
static GridPlace stretched_over(Bounds box, GridPlace grid, TextureLevel image)
{
    double step_x = (bounds_size(box).x + grid.step_x) / image.width;
    double step_y = (bounds_size(box).y + grid.step_y) / image.height;
    return (GridPlace){true, .x = box.min.x + (step_x - grid.step_x) / 2,
                       .y = box.max.y - (step_y - grid.step_y) / 2, .step_x = step_x,
                       .step_y = step_y};
}

static bool check_overlap(Bounds box, GridPlace place, TextureLevel image, Error *error)
{
    Bounds covered = bounds_empty();
    Vec3 corner = vec3(place.x - place.step_x / 2, place.y + place.step_y / 2, 0);
    bounds_include(&covered, corner);
    bounds_include(&covered, vec3_add(corner, vec3(image.width * place.step_x,
                                                   -image.height * place.step_y, 0)));
    Vec3 size = bounds_size(covered);
    return (size.x * size.y > 0 && isfinite(size.x * size.y) && covered.min.x < box.max.x &&
            covered.max.x > box.min.x && covered.min.y < box.max.y && covered.max.y > box.min.y) ||
           error_set(
               error,
               "it lies at %g %g, and the grid at %g %g: they need the same coordinate system",
               place.x, place.y, box.min.x, box.max.y);
}

static bool drape_image(HeightGrid *grid, const char *path, const Buffer *file, Error *error)
{
    Drape *drape = &grid->drape;
    drape->texture = decode_image(&(DecodeRequest){.bytes = (const uint8_t *)file->bytes,
                                                   .size = file->length,
                                                   .max_whole_texels = SIZE_MAX,
                                                   .wrap_u = WRAP_CLAMP,
                                                   .wrap_v = WRAP_CLAMP},
                                  error);
    if (!drape->texture)
        return false;
    if (grid->place.is_known &&
        (!geotiff_read_place(file->bytes, file->length, &drape->place, error) ||
         (!drape->place.is_known && !read_world_file(path, &drape->place, error))))
        return false;
    Bounds box = height_grid_joined_bounds(grid);
    if (!drape->place.is_known)
        drape->place = stretched_over(box, grid->place, drape->texture->levels[0]);
    return check_overlap(box, drape->place, drape->texture->levels[0], error);
}

bool grid_drape(Model *model, const char *path, Error *error)
{
    Buffer file = {0};
    bool ok = source_read_regular(path, &file, error) &&
              drape_image(model->asset.grid, path, &file, error);
    buffer_free(&file);
    return ok || error_prefix(error, "--drape %s: ", path);
}
