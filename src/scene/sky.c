#include "scene/sky.h"

#include "base/array.h"
#include "math/angle.h"
#include "math/scalar.h"

const char *const SKY_NAMES[SKY_COUNT] = {"studio", "clear", "cloudy"};

Vec3 sky_sun_direction(double azimuth, double elevation)
{
    double around = angle_from_degrees(azimuth), up = angle_from_degrees(elevation);
    return vec3(angle_sin(around) * angle_cos(up), angle_sin(up),
                angle_cos(around) * angle_cos(up));
}

void sky_sun_angles(Vec3 to_sun, double *azimuth, double *elevation)
{
    *azimuth = angle_to_degrees(angle_of(to_sun.z, to_sun.x));
    *elevation = angle_to_degrees(angle_of(vec3_length(vec3_horizontal(to_sun)), to_sun.y));
}

/* Light is linear, and the rest are as displayed. */
enum { SUNLIGHT, SKYLIGHT, ZENITH, HORIZON, SUNWARD, DISC, CLOUD_LIT, CLOUD_SHADED, COLOR_COUNT };

/* Key frames by the sine of the sun's elevation, chosen by eye. Light is exposed as the eye adapts,
 * so dusk is darker than noon by much less than it really is. */
static const struct {
    double height;
    Vec3 colors[COLOR_COUNT];
} DAYLIGHT[] = {
    {-0.2, /* night */
     {{0, 0, 0},
      {0.05, 0.07, 0.14},
      {0.02, 0.03, 0.09},
      {0.08, 0.11, 0.2},
      {0.1, 0.12, 0.22},
      {0, 0, 0},
      {0.12, 0.14, 0.22},
      {0.06, 0.07, 0.13}}},
    {-0.03, /* just after sunset */
     {{0, 0, 0},
      {0.25, 0.25, 0.42},
      {0.1, 0.14, 0.36},
      {0.42, 0.38, 0.56},
      {0.92, 0.48, 0.3},
      {0.9, 0.45, 0.25},
      {0.85, 0.45, 0.45},
      {0.27, 0.23, 0.4}}},
    {0.05, /* 3 degrees */
     {{2.6, 0.85, 0.36},
      {0.32, 0.31, 0.48},
      {0.17, 0.28, 0.58},
      {0.68, 0.6, 0.72},
      {1, 0.66, 0.3},
      {1, 0.8, 0.45},
      {1, 0.64, 0.52},
      {0.44, 0.34, 0.5}}},
    {0.18, /* 10 degrees */
     {{2.2, 1.4, 0.68},
      {0.31, 0.35, 0.5},
      {0.14, 0.34, 0.68},
      {0.76, 0.78, 0.82},
      {1, 0.85, 0.6},
      {1, 0.9, 0.68},
      {1, 0.9, 0.78},
      {0.56, 0.53, 0.63}}},
    {0.55, /* 33 degrees */
     {{1.3, 1.22, 0.98},
      {0.31, 0.34, 0.47},
      {0.13, 0.36, 0.77},
      {0.8, 0.87, 0.93},
      {0.87, 0.89, 0.91},
      {1, 0.95, 0.8},
      {1, 1, 1},
      {0.63, 0.69, 0.8}}},
    {1, /* overhead */
     {{0.92, 0.87, 0.74},
      {0.31, 0.34, 0.47},
      {0.12, 0.35, 0.78},
      {0.79, 0.87, 0.94},
      {0.79, 0.87, 0.94},
      {1, 0.98, 0.9},
      {1, 1, 1},
      {0.66, 0.72, 0.83}}},
};

static Vec3 daylight(double height, int which)
{
    size_t next = 1;
    while (next < ARRAY_LENGTH(DAYLIGHT) - 1 && DAYLIGHT[next].height < height)
        next++;
    double from = DAYLIGHT[next - 1].height, to = DAYLIGHT[next].height;
    return vec3_lerp(DAYLIGHT[next - 1].colors[which], DAYLIGHT[next].colors[which],
                     clamp((height - from) / (to - from), 0, 1));
}

/* With the gamma of 2 that shading uses. */
static Vec3 to_linear(Vec3 color)
{
    return vec3_multiply(color, color);
}

static Sky outdoor_sky(SkySettings settings)
{
    double height = settings.to_sun.y;
    Sky sky = {.has_clouds = settings.kind == SKY_CLOUDY, .haze_distance = settings.haze_distance};
    vec3_to_floats(daylight(height, ZENITH), sky.zenith);
    vec3_to_floats(daylight(height, HORIZON), sky.horizon);
    vec3_to_floats(daylight(height, SUNWARD), sky.sunward);
    vec3_to_floats(daylight(height, DISC), sky.sun);
    vec3_to_floats(daylight(height, CLOUD_LIT), sky.cloud_lit);
    vec3_to_floats(daylight(height, CLOUD_SHADED), sky.cloud_shaded);
    vec3_to_floats(vec3_multiply(vec3_from_floats(settings.ground), daylight(height, HORIZON)),
                   sky.nadir);
    return sky;
}

static Light outdoor_light(SkySettings settings)
{
    /* Some of the ground is in shade, and some of what lies below is not ground. */
    const double BOUNCE = 0.4, FILL = 0.4;
    double height = settings.to_sun.y;
    Vec3 sun = daylight(height, SUNLIGHT), skylight = daylight(height, SKYLIGHT);
    Vec3 ground = vec3_multiply(to_linear(vec3_from_floats(settings.ground)),
                                vec3_advance(skylight, sun, fmax(height, 0)));
    Vec3 horizon = vec3_lerp(daylight(height, HORIZON), daylight(height, SUNWARD), 0.3);
    Light light = {.direction = vec3_scale(settings.to_sun, -1),
                   .fill = (float)(FILL * skylight.y)};
    vec3_to_floats(sun, light.diffuse);
    vec3_to_floats(skylight, light.ambient_above);
    vec3_to_floats(vec3_lerp(vec3_scale(skylight, 0.3), ground, BOUNCE), light.ambient_below);
    vec3_to_floats(to_linear(vec3_lerp(daylight(height, ZENITH), horizon, 0.25)), light.zenith);
    vec3_to_floats(to_linear(horizon), light.horizon);
    vec3_to_floats(ground, light.nadir);
    return light;
}

/* The light is white, so that colours stay true and a grey model has the palettes' many greys. As
 * in a photographer's studio, the backdrop is dark, and what lights the model is out of view. */
static void set_studio(Environment *environment, SkySettings settings)
{
    /* A floor fades into the backdrop just behind the model. */
    double haze_share = environment->terrain.kind == TERRAIN_NONE ? 0.1 : 1;
    environment->light = (Light){.direction = vec3_scale(settings.to_sun, -1),
                                 .diffuse = {0.95F, 0.95F, 0.95F},
                                 .ambient_above = {0.3F, 0.3F, 0.3F},
                                 .ambient_below = {0.05F, 0.05F, 0.05F},
                                 .fill = 0.6F,
                                 .zenith = {1.1F, 1.1F, 1.1F},
                                 .horizon = {0.6F, 0.6F, 0.6F},
                                 .nadir = {0.34F, 0.34F, 0.34F},
                                 .softboxes = 1.4F};
    environment->sky = (Sky){.zenith = {0.05F, 0.06F, 0.09F},
                             .horizon = {0.13F, 0.15F, 0.19F},
                             .sunward = {0.13F, 0.15F, 0.19F},
                             .nadir = {0.07F, 0.07F, 0.08F},
                             .haze_distance = haze_share * settings.haze_distance};
}

/* Land is darker than most models, so it is exposed for longer, and its forms show by the sun
 * alone. Mist gathers while the sun is low. */
static void adapt_to_terrain(Environment *environment, SkySettings settings)
{
    const float SUN_GAIN = 1.75F, SKY_GAIN = 1.15F;
    const double LEAST_MIST = 2e-5, MOST_MIST = 2.4e-4;
    for (int i = 0; i < 3; i++) {
        environment->light.diffuse[i] *= SUN_GAIN;
        environment->light.ambient_above[i] *= SKY_GAIN;
        environment->sky.nadir[i] = environment->sky.horizon[i];
    }
    environment->light.fill = 0;
    environment->sky.mist =
        (float)lerp(MOST_MIST, LEAST_MIST, smoothstep(settings.to_sun.y / 0.45));
}

void sky_apply(Environment *environment, SkySettings settings)
{
    environment->sky_settings = settings;
    if (settings.kind == SKY_STUDIO) {
        set_studio(environment, settings);
        return;
    }
    environment->light = outdoor_light(settings);
    environment->sky = outdoor_sky(settings);
    if (environment->terrain.kind != TERRAIN_NONE)
        adapt_to_terrain(environment, settings);
}
