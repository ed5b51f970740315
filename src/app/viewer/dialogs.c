#include "app/viewer/dialogs.h"

#include "app/viewer/commands.h"

#include <string.h>

/* While a model loads again, its names stay. */
static void list_fields(Controls *controls)
{
    const Document *document = playlist_entry(controls->playlist)->document;
    if (document && document->world.placement_count > 0)
        field_names_list(&controls->display->overlay.field_names,
                         &document->world.placements->asset.fields);
}

static void show(Controls *controls, Dialog dialog)
{
    Overlay *overlay = &controls->display->overlay;
    overlay->dialog = dialog;
    overlay_set_help(overlay, false);
    controls_release_keys(controls); /* the dialog will take their releases */
    display_request_status(controls->display);
}

void dialogs_open_prompt(Controls *controls, const char *text)
{
    CompletionRules rules = {commands_can_set, !controls->options->viewer.kiosk,
                             &controls->display->overlay.field_names};
    list_fields(controls);
    prompt_start(&controls->display->overlay.prompt, rules, text);
    show(controls, DIALOG_PROMPT);
}

void dialogs_open_menu(Controls *controls)
{
    list_fields(controls);
    menu_start(&controls->display->overlay.menu, commands_can_set);
    show(controls, DIALOG_MENU);
}

void dialogs_update(Controls *controls)
{
    Overlay *overlay = &controls->display->overlay;
    for (int i = 0; overlay->dialog == DIALOG_MENU && i < overlay->menu.count; i++) {
        MenuRow *row = &overlay->menu.rows[i];
        SettingText value = commands_setting_text(controls, row->setting);
        if (strcmp(value.text, row->value.text) != 0)
            display_request_status(controls->display);
        row->value = value;
        row->fields = &overlay->field_names;
    }
}

static void handle_in_prompt(Controls *controls, InputEvent input, double now)
{
    Prompt *prompt = &controls->display->overlay.prompt;
    PromptResult result = prompt_handle_input(prompt, input);
    if (result == PROMPT_CANCELLED ||
        (result == PROMPT_ENTERED &&
         commands_run(controls, prompt->line.text, now, &prompt->mistake)))
        show(controls, DIALOG_NONE);
}

static void handle_in_menu(Controls *controls, InputEvent input, double now)
{
    Menu *menu = &controls->display->overlay.menu;
    dialogs_update(controls); /* several keys may come between two frames */
    MenuResult result = menu_handle_input(menu, input);
    bool runs = result.action == MENU_TRIES || result.action == MENU_CHOOSES;
    if (runs && !commands_run(controls, result.line, now, &menu->mistake))
        return;
    /* Another scene has other keys to learn. */
    controls->display->overlay.shows_hint =
        result.action == MENU_CHOOSES &&
        menu->rows[menu->selected].setting == settings_find("scene");
    if (result.action == MENU_ASKS)
        dialogs_open_prompt(controls, result.line);
    else if (result.action == MENU_CHOOSES || result.action == MENU_CANCELLED)
        show(controls, DIALOG_NONE);
}

bool dialogs_handle_input(Controls *controls, InputEvent input, double now)
{
    Dialog dialog = controls->display->overlay.dialog;
    if (dialog == DIALOG_NONE || input.key == INPUT_CTRL('L') || input.key == INPUT_CTRL('Z'))
        return false;
    if (event_is_typed(input)) {
        (dialog == DIALOG_PROMPT ? handle_in_prompt : handle_in_menu)(controls, input, now);
        display_request_status(controls->display);
    }
    return true;
}

bool dialogs_is_quit(InputEvent input, bool *is_typing)
{
    if (input.type != EVENT_PRESS)
        return false;
    const KeyBinding *binding = key_binding_find(input.key, &(KeyEvent){0});
    if (input.key == INPUT_ESCAPE || (binding && binding->flags & BINDING_OPENS_DIALOG))
        *is_typing = input.key != INPUT_ESCAPE;
    return *is_typing ? input.key == INPUT_CTRL('C')
                      : binding == key_binding_find('q', &(KeyEvent){0});
}
