#include "app/viewer/dialogs.h"

#include "app/viewer/commands.h"

#include <string.h>

/* While a model loads again, its names stay. */
static void list_fields(Controls *controls)
{
    const Document *document = playlist_document(controls->playlist);
    if (document && document->world.placement_count > 0)
        field_names_list(&controls->display->hud.field_names,
                         &document->world.placements->asset.fields);
}

static void show(Controls *controls, Dialog dialog)
{
    Hud *hud = &controls->display->hud;
    hud->dialog = dialog;
    hud_set_help(hud, false);
    controls_release_keys(controls); /* the dialog will take their releases */
    display_request_status(controls->display);
}

void dialogs_open_prompt(Controls *controls, const char *text)
{
    part_tool_connect(controls);
    CompletionRules rules = {commands_can_set, !controls->options->viewer.kiosk,
                             &controls->display->hud.field_names,
                             controls->display->hud.part_list.parts};
    list_fields(controls);
    prompt_start(&controls->display->hud.prompt, rules, text);
    show(controls, DIALOG_PROMPT);
}

void dialogs_open_menu(Controls *controls)
{
    list_fields(controls);
    menu_start(&controls->display->hud.menu, commands_can_set);
    show(controls, DIALOG_MENU);
}

bool dialogs_open_parts(Controls *controls)
{
    if (!part_tool_connect(controls))
        return false;
    controls->display->hud.part_list.mistake = (Error){0};
    show(controls, DIALOG_PARTS);
    return true;
}

void dialogs_update(Controls *controls)
{
    Hud *hud = &controls->display->hud;
    if (!part_tool_connect(controls) && hud->dialog == DIALOG_PARTS)
        show(controls, DIALOG_NONE);
    for (int i = 0; hud->dialog == DIALOG_MENU && i < hud->menu.count; i++) {
        MenuRow *row = &hud->menu.rows[i];
        SettingText value = commands_setting_text(controls, row->setting);
        if (strcmp(value.text, row->value.text) != 0)
            display_request_status(controls->display);
        row->value = value;
        row->fields = &hud->field_names;
    }
}

static void handle_in_prompt(Controls *controls, InputEvent input, double now)
{
    Prompt *prompt = &controls->display->hud.prompt;
    PromptResult result = prompt_handle_input(prompt, input);
    if (result == PROMPT_CANCELLED ||
        (result == PROMPT_ENTERED &&
         commands_run(controls, prompt->line.text, now, &prompt->mistake)))
        show(controls, DIALOG_NONE);
}

static void handle_in_menu(Controls *controls, InputEvent input, double now)
{
    Menu *menu = &controls->display->hud.menu;
    dialogs_update(controls); /* several keys may come between two frames */
    MenuResult result = menu_handle_input(menu, input);
    bool runs = result.action == MENU_TRIES || result.action == MENU_CHOOSES;
    if (runs && !commands_run(controls, result.line, now, &menu->mistake))
        return;
    /* Another scene has other keys to learn. */
    controls->display->hud.shows_hint =
        result.action == MENU_CHOOSES &&
        menu->rows[menu->selected].setting == settings_find("scene");
    bool asks_for_parts = result.action == MENU_ASKS && result.line[0] &&
                          menu->rows[menu->selected].setting->kind == SETTING_PATTERNS;
    if (asks_for_parts && dialogs_open_parts(controls))
        return;
    if (result.action == MENU_ASKS)
        dialogs_open_prompt(controls, result.line);
    else if (result.action == MENU_CHOOSES || result.action == MENU_CANCELLED)
        show(controls, DIALOG_NONE);
}

bool dialogs_handle_input(Controls *controls, InputEvent input, double now)
{
    Dialog dialog = controls->display->hud.dialog;
    if (dialog == DIALOG_NONE || input.key == INPUT_CTRL('L') || input.key == INPUT_CTRL('Z'))
        return false;
    if (dialog == DIALOG_PARTS) {
        if (!part_tool_handle_input(controls, input))
            show(controls, DIALOG_NONE);
        display_request_status(controls->display);
        return input.type != EVENT_DRAG && input.type != EVENT_CLICK; /* these are for the model */
    }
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
