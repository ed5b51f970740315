#include "app/viewer/kiosk.h"

/* Planning a line of script takes work in proportion to how long it lasts. */
enum { MAX_LINE_SECONDS = 600 };

/* Typed values are kept, and so is each show that a typed line has changed. */
enum { MAX_TYPED_BYTES = 1 << 20, MAX_RELOADS = 200 };

static bool check_set(const Controls *controls, const Command *command, Error *error)
{
    const Setting *setting = settings_find_for_set(command->set.name, &(Error){0});
    Options wanted = *controls->options;
    if (!setting || !settings_assign(&wanted, &command->set, &(Error){0}))
        return true;
    if (setting->kind == SETTING_PATH)
        return error_set(error, "set %s: files cannot be opened here", setting->name);
    /* Levels of detail bound the work of a frame. */
    return wanted.picture.lod != LOD_OFF || controls->options->picture.lod == LOD_OFF ||
           error_set(error, "set lod: it cannot be turned off here");
}

bool kiosk_check_line(const Controls *controls, const Script *script, Error *error)
{
    if (controls->playlist->values.bytes > MAX_TYPED_BYTES)
        return error_set(error, "no more lines can be run here");
    if (script->seconds > MAX_LINE_SECONDS)
        return error_set(error, "a line may last at most %d seconds here", MAX_LINE_SECONDS);
    for (size_t i = 0; i < script->count; i++) {
        const Command *command = &script->commands[i];
        if (command->kind == COMMAND_OPEN || command->kind == COMMAND_MODEL)
            return error_set(error, "files cannot be opened here");
        if (command->kind == COMMAND_SET && !check_set(controls, command, error))
            return false;
    }
    return true;
}

bool kiosk_check_reload(const Document *document, Error *error)
{
    int versions = 0;
    for (const SharedShow *shared = document->shared; shared; shared = shared->parent)
        versions++;
    return versions <= MAX_RELOADS ||
           error_set(error, "this scene has been changed too often; choose another");
}
