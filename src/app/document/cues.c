#include "app/document/cues.h"

#include "scene/sky.h"

/* A setting's track holds the numbers that glide, and then the weight of the value that it has
 * without the script. That may differ with each shot, and so is added last. */
enum { UNSET_WEIGHT = SETTING_MAX_GLIDING };
static const TrackValue UNSET = {{[UNSET_WEIGHT] = 1}};

/* A terrain makes all its tiles again for a new sun, so there it glides in steps, in degrees. */
static const double TERRAIN_SUN_STEP = 0.5;

static double *number_at(Options *options, size_t offset)
{
    return (double *)(void *)((char *)options + offset);
}

static const Setting *read_set(const Command *set, TrackValue *value, Error *error)
{
    Options options = {0};
    const Setting *setting = assignment_is_default(&set->set)
                                 ? settings_find_for_set(set->set.name, error)
                                 : settings_assign(&options, &set->set, error);
    if (!setting)
        return NULL;
    bool has_numbers = setting->gliding[0] && !assignment_is_default(&set->set) &&
                       (setting != settings_find("section") || options.picture.section.is_on);
    if (set->seconds > 0 && !has_numbers) {
        error_set(error, "set %s: '%.60s' cannot glide; leave out 'over'", setting->name,
                  set->set.value);
        return NULL;
    }
    *value = has_numbers ? (TrackValue){{0}} : UNSET;
    for (int i = 0; has_numbers && i < SETTING_MAX_GLIDING && setting->gliding[i]; i++)
        value->numbers[i] = *number_at(&options, setting->gliding[i]);
    return setting;
}

const Setting *cues_check(const Command *set, Error *error)
{
    return read_set(set, &(TrackValue){{0}}, error);
}

bool cues_add(Cues *cues, const Command *command, double start, Error *error)
{
    TrackKey key = {start, command->seconds, UNSET, UNSET, command};
    if (command->kind == COMMAND_CAPTION)
        return track_add(&cues->captions, key, error);
    const Setting *setting = read_set(command, &key.to, error);
    return setting && track_add(&cues->settings[setting - SETTINGS], key, error);
}

void cues_free(Cues *cues)
{
    for (int row = 0; row < SETTINGS_CAPACITY; row++)
        track_free(&cues->settings[row]);
    track_free(&cues->captions);
}

/* Fills in the numbers that `options` leaves to the document, to suit a glide to `goal`: the sun
 * goes the shorter way round, and a section comes in from the subject's edge. */
static Options with_own_numbers(Options options, const Document *document, const Options *goal)
{
    InputOptions *input = &options.input;
    if (!input->has_sun) {
        sky_sun_angles(document->own_sky.to_sun, &input->sun_azimuth, &input->sun_elevation);
        input->sun_azimuth += 360 * round((goal->input.sun_azimuth - input->sun_azimuth) / 360);
    }
    Axis axis = goal->picture.section.axis;
    if (!options.picture.section.is_on || options.picture.section.axis != axis) {
        Vec3 edge = axis < AXIS_MINUS_X ? document->box.max : document->box.min;
        options.picture.section.value = (double[]){edge.x, edge.y, edge.z}[axis % AXIS_MINUS_X];
    }
    return options;
}

static void glide(Options *options, const Setting *setting, TrackValue value, Options unset,
                  const Document *document)
{
    unset = with_own_numbers(unset, document, options);
    bool is_stepped = setting->scope == SET_WORLD && world_has_terrain(&document->world);
    for (int i = 0; i < SETTING_MAX_GLIDING && setting->gliding[i]; i++) {
        double number = value.numbers[i] +
                        value.numbers[UNSET_WEIGHT] * *number_at(&unset, setting->gliding[i]);
        *number_at(options, setting->gliding[i]) =
            is_stepped ? TERRAIN_SUN_STEP * round(number / TERRAIN_SUN_STEP) : number;
    }
}

Options cues_options_at(const Cues *cues, Options options, const Document *document,
                        double shot_start, double seconds)
{
    Options result = options;
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        const TrackKey *key = track_find(&cues->settings[setting - SETTINGS], seconds);
        if (!key || assignment_is_default(&key->command->set) ||
            (setting->scope >= SET_SUBJECT && key->start + SAME_MOMENT < shot_start))
            continue;
        settings_assign(&result, &key->command->set, &(Error){0});
        if (document && !track_key_has_finished(key, seconds))
            glide(&result, setting, track_key_value(key, seconds), options, document);
    }
    return result;
}

const char *cues_caption_at(const Cues *cues, double seconds)
{
    const TrackKey *key = track_find(&cues->captions, seconds);
    return key ? key->command->caption : NULL;
}
