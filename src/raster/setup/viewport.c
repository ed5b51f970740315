#include "raster/setup/viewport.h"

/* Of the picture's height. */
static const float MIN_POINT_FRACTION = 1 / 400.0F, MAX_POINT_FRACTION = 1 / 40.0F;

/* The view matrix, then the projection, then the viewport transform from -1..1 to the picture's
 * size. Depth is kept as 1 / w, so w takes the place of the projection's z. */
static Mat4 world_to_screen(const Viewport *viewport, const RasterRequest *request)
{
    Mat4 to_clip = mat4_multiply(request->view, request->projection);
    Mat4 to_screen = mat4_identity();
    for (int row = 0; row < 4 && request->focus > 0; row++) {
        to_clip.m[row][0] *= request->focus;
        to_clip.m[row][1] *= request->focus;
        to_clip.m[row][3] = request->view.m[row][2];
    }
    for (int row = 0; row < 4; row++) {
        to_screen.m[row][0] = to_clip.m[row][0] * viewport->width * SUBPIXELS / 2;
        to_screen.m[row][1] = to_clip.m[row][1] * viewport->height * SUBPIXELS / -2;
        to_screen.m[row][2] = to_clip.m[row][3];
    }
    return to_screen;
}

/* In screen space the eye is the origin, and the ray through (x, y) runs along (x, y, 1). */
bool viewport_find_rays(const Viewport *viewport, const Mat4 *to_screen, Rays *rays)
{
    Mat4 from_screen;
    if (!mat4_invert(to_screen, &from_screen))
        return false;
    Vec3 first =
        vec3((1 - viewport->width) * SUBPIXELS / 2.0, (1 - viewport->height) * SUBPIXELS / 2.0, 1);
    vec3_to_floats(mat4_row(&from_screen, 3), rays->eye);
    vec3_to_floats(mat4_transform_direction(&from_screen, first), rays->first);
    vec3_to_floats(vec3_scale(mat4_row(&from_screen, 0), SUBPIXELS), rays->per_x);
    vec3_to_floats(vec3_scale(mat4_row(&from_screen, 1), SUBPIXELS), rays->per_y);
    vec3_to_floats(mat4_row(&from_screen, 2), rays->ahead);
    return true;
}

static void set_point_sizes(Viewport *viewport, const RasterRequest *request)
{
    const RenderSettings *settings = &request->settings;
    float height = (float)viewport->height;
    float least = fmaxf((float)viewport->samples_y, height * MIN_POINT_FRACTION);
    least = fmaxf(least, request->least_point_size);
    float most = fmaxf(2 * least, height * MAX_POINT_FRACTION);
    viewport->point_scale = settings->point_scale > 0 ? settings->point_scale : 1;
    /* One that is smaller than a sample could fall between them. */
    viewport->min_point_size = fmaxf(least * viewport->point_scale, 1);
    viewport->max_point_size = fmaxf(most * viewport->point_scale, 1);
    if (viewport->point_scale == 1 && least <= (float)request->point_block.height)
        viewport->point_block = request->point_block;
}

/* The bias is some widths of the line, so that all of its width shows on a sloping surface. */
static void choose_line_width(Viewport *viewport, const RasterRequest *request)
{
    const float IMAGE_PIXELS = 1.5F, IMAGE_FRACTION = 1 / 500.0F;
    const float BIAS_WIDTHS = 1.5F, MIN_BIAS = 1e-5F, MAX_BIAS = 0.1F;
    float pixels = request->line_width > 0
                       ? request->line_width
                       : fmaxf(IMAGE_PIXELS, (float)request->height * IMAGE_FRACTION);
    float down = fmaxf(roundf(pixels * (float)request->samples_y), 1);
    double aspect = request->projection.m[0][0] * viewport->width /
                    (request->projection.m[1][1] * viewport->height);
    viewport->line_width[0] = fminf(fmaxf(roundf(down * (float)aspect), 1), 4 * down);
    viewport->line_width[1] = down;
    float width_per_distance = (float)(2 * down / (viewport->zoom * viewport->height));
    viewport->line_bias = fminf(fmaxf(BIAS_WIDTHS * width_per_distance, MIN_BIAS), MAX_BIAS);
}

bool viewport_set_up(Viewport *viewport, const RasterRequest *request)
{
    const double(*m)[4] = request->projection.m;
    *viewport = (Viewport){
        .pixel_width = request->width,
        .pixel_height = request->height,
        .samples_x = request->samples_x,
        .samples_y = request->samples_y,
        .width = request->width * request->samples_x,
        .height = request->height * request->samples_y,
        /* Where the projection's depth is 0, and where it is 1. */
        .near = (float)(-m[3][2] / m[2][2]),
        .far = (float)((m[3][2] - m[3][3]) / (m[2][3] - m[2][2])),
        .focus = (float)request->focus,
        .per_focus = request->focus > 0 ? (float)(1 / request->focus) : 0,
        .zoom = raster_request_zoom(request),
        .eye = raster_request_eye(request),
    };
    set_point_sizes(viewport, request);
    choose_line_width(viewport, request);
    viewport->world_to_screen = world_to_screen(viewport, request);
    return viewport_find_rays(viewport, &viewport->world_to_screen, &viewport->rays);
}
