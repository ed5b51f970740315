/* Projects Gaussians onto the screen by the Jacobian of the perspective (EWA splatting), and finds
 * their colours from their spherical harmonics. */
#include "base/prefetch.h"
#include "raster/setup/kernel_projection.h"
#include "raster/splats/splat_pass.h"

/* A low-pass filter's variance, in square samples. Opacity is scaled to keep each splat's weight,
 * as in Mip-Splatting (Yu and others, 2024), or tiny ones would look large and solid. */
static const float DILATION = 0.1F;

/* The Jacobian is taken no farther off the axis than this many half views, or splats beside the
 * picture would smear across it. */
static const float MOST_OFF_AXIS = 1.3F;

static const float LOG2_E = 1.442695F;

/* A vector of splats, from `first` on. Lanes past `count` repeat the last. */
typedef struct {
    const void *base;
    size_t stride; /* in words */
    uint32_t index[LANES];
} Source;

LANES_INLINE Records read_words(const Source *source, size_t first)
{
    return lanes_gather((const uint32_t *)source->base + first, source->stride, source->index);
}

LANES_INLINE Triples times_covariance(const Floats c[6], Triples v)
{
    return (Triples){c[0] * v.x + c[1] * v.y + c[2] * v.z, c[1] * v.x + c[3] * v.y + c[4] * v.z,
                     c[2] * v.x + c[4] * v.y + c[5] * v.z};
}

/* How a screen coordinate, in samples, changes with a point of the mesh. */
LANES_INLINE Triples jacobian_row(const DrawCall *draw, int axis, Floats position, int size,
                                  Floats scale)
{
    float limit = draw->focus > 0 ? 0 : MOST_OFF_AXIS * SUBPIXELS / 2 * (float)size;
    const float(*m)[3] = draw->to_screen;
    position = floats_clamp(position, -limit, limit);
    Triples row = {m[0][axis] - position * m[0][2], m[1][axis] - position * m[1][2],
                   m[2][axis] - position * m[2][2]};
    return triples_scale(row, scale * (1.0F / SUBPIXELS));
}

/* The real spherical harmonics of degrees 1 to 3, for a unit direction. */
LANES_INLINE void find_basis(Triples d, int degree, Floats basis[SPLAT_MAX_HARMONICS])
{
    Floats x = d.x, y = d.y, z = d.z, xx = x * x, yy = y * y, zz = z * z;
    basis[0] = -0.48860251F * y;
    basis[1] = 0.48860251F * z;
    basis[2] = -0.48860251F * x;
    if (degree < 2)
        return;
    basis[3] = 1.09254843F * x * y;
    basis[4] = -1.09254843F * y * z;
    basis[5] = 0.31539157F * (2 * zz - xx - yy);
    basis[6] = -1.09254843F * x * z;
    basis[7] = 0.54627422F * (xx - yy);
    if (degree < 3)
        return;
    basis[8] = -0.59004359F * y * (3 * xx - yy);
    basis[9] = 2.89061144F * x * y * z;
    basis[10] = -0.45704580F * y * (4 * zz - xx - yy);
    basis[11] = 0.37317633F * z * (2 * zz - 3 * xx - 3 * yy);
    basis[12] = -0.45704580F * x * (4 * zz - xx - yy);
    basis[13] = 1.44530572F * z * (xx - yy);
    basis[14] = -0.59004359F * x * (xx - 3 * yy);
}

/* `degree` is a constant, so that the loops unroll. */
LANES_INLINE void add_harmonics(const Source *source, Triples from_eye, int degree, Floats color[3])
{
    Floats basis[SPLAT_MAX_HARMONICS], sums[3] = {{0}};
    find_basis(triples_normalize(from_eye), degree, basis);
    Records words = {0};
#pragma GCC unroll 45
    for (int i = 0; i < 3 * splat_harmonic_count(degree); i++) {
        if (i % 16 == 0)
            words = read_words(source, (sizeof(PackedSplat) + (size_t)i) / 4);
        Ints byte = (Ints)((Words)words.field[i / 4 % 4] << (24 - i % 4 * 8)) >> 24;
        sums[i % 3] += basis[i / 3] * floats_from_ints(byte);
    }
    for (int i = 0; i < 3; i++)
        color[i] += SPLAT_HARMONIC_STEP * sums[i];
}

LANES_INLINE void find_color(const Source *source, Ints packed, Triples from_eye, int degree,
                             Floats color[3])
{
    for (int i = 0; i < 3; i++)
        color[i] = SPLAT_LEAST_COLOR + SPLAT_COLOR_STEP * floats_from_ints(packed >> 10 * i & 1023);
    if (degree == 1)
        add_harmonics(source, from_eye, 1, color);
    else if (degree == 2)
        add_harmonics(source, from_eye, 2, color);
    else if (degree == 3)
        add_harmonics(source, from_eye, 3, color);
}

/* ScreenSplat's and SplatRectangle's words, and the key. */
typedef struct {
    Floats x, y, xx, xy, yy, inv_w, opacity;
    Ints columns, rows, key, is_visible;
} Projected;

/* Two 16-bit numbers: the first and last samples within `reach` of `center`. Clears `is_visible` if
 * there are none. */
LANES_INLINE Ints find_range(Floats center, Floats reach, int size, Ints *is_visible)
{
    Ints first = ints_round(floats_clamp(center - reach + 0.5F, 0, (float)size));
    Ints last = ints_round(floats_clamp(center + reach - 0.5F, -1, (float)size - 1));
    *is_visible &= first <= last;
    return first | (Ints)((Words)last << 16);
}

/* Never under the true value, and over it by less than 0.09: a float's bits are nearly its log. */
LANES_INLINE Floats log2_bound(Floats value)
{
    return floats_from_ints((Ints)value) * 0x1p-23F - (127 - 0.087F);
}

LANES_INLINE Projected project(const SplatPass *pass, const DrawCall *draw, Triples center,
                               const Floats covariance[6], Floats opacity)
{
    const Viewport *viewport = &pass->setup->viewport;
    Triples screen = triples_transform_point(center, draw->to_screen);
    Projected out = {.inv_w = depths_from_w(viewport, screen.z)};
    Floats scale = depths_to_scale(viewport, out.inv_w), x = screen.x * scale, y = screen.y * scale;
    Triples across = jacobian_row(draw, 0, x, viewport->width, scale);
    Triples down = jacobian_row(draw, 1, y, viewport->height, scale);
    Triples spread = times_covariance(covariance, across);
    Floats a = triples_dot(spread, across), b = triples_dot(spread, down);
    Floats c = triples_dot(times_covariance(covariance, down), down);
    Floats determinant = floats_max(a * c - b * b, floats_all(0));
    Floats per_dilated = 1 / (determinant + DILATION * (a + c + DILATION));
    out.opacity = opacity * floats_sqrt(determinant * per_dilated);
    out.xx = (c + DILATION) * per_dilated * (-0.5F * LOG2_E);
    out.xy = b * per_dilated * LOG2_E;
    out.yy = (a + DILATION) * per_dilated * (-0.5F * LOG2_E);
    out.x = x * (1.0F / SUBPIXELS) + (float)(viewport->width - 1) / 2;
    out.y = y * (1.0F / SUBPIXELS) + (float)(viewport->height - 1) / 2;
    out.is_visible =
        (screen.z > pass->near) & (screen.z < viewport->far) & (out.opacity > 1.0F / 255);

    /* Out to where its alpha is too faint to see. A small one's rim is lost among its neighbours.
     */
    const float SMALL_VARIANCE = 8;
    float small_levels = pass->setup->settings.lod_tolerance > 0 ? 40 : 128;
    Floats levels =
        floats_select(a + c < SMALL_VARIANCE, floats_all(small_levels), floats_all(255));
    Floats radius_squared =
        (2 / LOG2_E) * floats_max(log2_bound(levels * out.opacity), floats_all(0));
    out.columns = find_range(out.x, floats_sqrt(radius_squared * (a + DILATION)), viewport->width,
                             &out.is_visible);
    out.rows = find_range(out.y, floats_sqrt(radius_squared * (c + DILATION)), viewport->height,
                          &out.is_visible);
    Ints beyond =
        ints_max((Ints)((Words)(screen.z + pass->key_offset) - pass->nearest_bits), ints_all(0));
    out.key = ints_min(beyond >> pass->key_shift, ints_all(SPLAT_DEPTH_KEYS - 1));
    return out;
}

/* Whether the section plane leaves it: its centre's ray has not passed the plane at its depth. */
LANES_INLINE Ints is_kept_by_section(const SectionSetup *section, const Projected *splat)
{
    return section->first + section->per_x * splat->x + section->per_y * splat->y <=
           section->from_eye * splat->inv_w;
}

LANES_INLINE Ints to_units(Floats value)
{
    return ints_round(floats_clamp(value, 0, 3.99F) * (float)SPLAT_UNIT);
}

LANES_INLINE uint32_t store_visible(const SplatPass *pass, uint32_t place, const Projected *splat,
                                    const Floats color[3])
{
    Ints red = to_units(color[0]), green = to_units(color[1]), blue = to_units(color[2]);
    Ints opacity = to_units(splat->opacity);
    for (unsigned bits = lanes_bits(splat->is_visible); bits; bits &= bits - 1, place++) {
        int i = lanes_first(bits);
        pass->splats[place] =
            (ScreenSplat){splat->x[i],
                          splat->y[i],
                          splat->xx[i],
                          splat->xy[i],
                          splat->yy[i],
                          splat->inv_w[i],
                          {(uint16_t)red[i], (uint16_t)green[i], (uint16_t)blue[i]},
                          (uint16_t)opacity[i]};
        pass->rectangles[place] =
            (SplatRectangle){(int16_t)splat->columns[i], (int16_t)(splat->columns[i] >> 16),
                             (int16_t)splat->rows[i], (int16_t)(splat->rows[i] >> 16)};
        pass->keys[place] = (uint16_t)splat->key[i];
    }
    return place;
}

void KERNEL(kernel_project_splats)(const SplatPass *pass, ChosenCluster *cluster)
{
    enum { AHEAD = 24 }; /* splats, to prefetch */
    const DrawCall *draw = &pass->draws.items[cluster->draw];
    const SplatSet *set = draw->mesh->splats;
    Source source = {splat_at(set, cluster->level, (size_t)cluster->index * SPLAT_CLUSTER_SIZE),
                     set->stride / 4,
                     {0}};
    uint32_t place = cluster->first;
    for (int first = 0, count = (int)cluster->count; first < count; first += LANES) {
        ints_store(source.index, ints_min(lanes_index() + first, ints_all(count - 1)));
        LANES_KEEP_IN_MEMORY(source.index);
        if (first + AHEAD < count)
            prefetch_bytes((const char *)source.base + (size_t)(first + AHEAD) * set->stride,
                           LANES * set->stride);
        Records head = read_words(&source, 0), middle = read_words(&source, 4),
                tail = read_words(&source, 8);
        Triples center = {head.field[0], head.field[1], head.field[2]};
        const Floats covariance[6] = {middle.field[0], middle.field[1], middle.field[2],
                                      middle.field[3], tail.field[0],   tail.field[1]};
        Projected splat = project(pass, draw, center, covariance, head.field[3]);
        splat.is_visible &= lanes_index() < count - first;
        if (draw->is_cut)
            splat.is_visible &= is_kept_by_section(&pass->setup->section, &splat);
        if (!lanes_any(splat.is_visible))
            continue;
        Floats color[3];
        Triples from_eye = draw->focus > 0 ? triples_all(draw->rays.ahead)
                                           : triples_sub(center, triples_all(draw->rays.eye));
        find_color(&source, (Ints)tail.field[2], from_eye, set->degree, color);
        place = store_visible(pass, place, &splat, color);
    }
    cluster->count = place - cluster->first;
}
