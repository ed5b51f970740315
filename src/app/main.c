/* Parses the command line and the scripts, then starts the viewer or a headless run. */
#include "app/cli/conflicts.h"
#include "app/cli/options.h"
#include "app/cli/script_sources.h"
#include "app/document/show.h"
#include "app/export/headless.h"
#include "app/export/info.h"
#include "app/export/overwrite.h"
#include "app/report.h"
#include "app/viewer/viewer.h"
#include "base/output.h"
#include "base/platform/program_path.h"
#include "config.h"
#include "term/signals.h"

#include <unistd.h>

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } ExitStatus;

static ExitStatus status_of(bool ok)
{
    return ok ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus print_help_or_version(const Options *options, Error *error)
{
    Buffer text = {0};
    if (options->help)
        options_help(&text);
    else
        buffer_printf(&text,
                      "%s\nInstruction sets on this machine: baseline%s\n"
                      "Built with:" OPTIONAL_PRESENT "\nBuilt without:" OPTIONAL_ABSENT "\n",
                      PACKAGE_STRING, simd_available(SIMD_AVX2) ? ", avx2" : "");
    bool ok = output_save("-", &text, error);
    buffer_free(&text);
    return status_of(ok);
}

/* A script that cannot be read is a file error; a bad line in it is a usage error. */
static ExitStatus read_scripts(const Options *options, Script *script, Error *error)
{
    ScriptsOutcome outcome = script_sources_read(&options->flight, script, error);
    return outcome == SCRIPTS_MISTAKEN ? STATUS_USAGE : status_of(outcome == SCRIPTS_READ);
}

static bool is_interactive(const Options *options)
{
    return !options->output.path && !options->info && !options->print_camera && !options->bench &&
           isatty(STDOUT_FILENO);
}

static bool show_files(const FileList *files, Error *error)
{
    const Options *options = files->options;
    if (options->info)
        return info_run(files, error);
    if (options->viewer.kiosk)
        signals_confine();
    output_clean_up_on_signals();
    Renderer *renderer = renderer_create(options->threads, options->simd, error);
    if (!renderer)
        return false;
    bool ok = (files->is_for_viewer ? viewer_run : headless_run)(files, renderer, error);
    renderer_destroy(renderer);
    return ok;
}

/* Usage errors that depend on whether standard input and output are terminals. */
static bool check_terminal(const Options *options, Error *error)
{
    if (options->viewer.record && !is_interactive(options))
        return error_set(error, "--record is for the viewer, and this run is headless");
    if (options->viewer.watch && !is_interactive(options))
        return error_set(error, "--watch is for the viewer, and this run is headless");
    if (options->viewer.keep_camera && !is_interactive(options))
        return error_set(error,
                         "--keep-camera is for the viewer; --sequence exports with one camera");
    if (is_interactive(options) && input_options_count_piped(&options->input) > 0 &&
        isatty(STDIN_FILENO))
        return error_set(error, "standard input is the terminal; pipe a model in, or name a file");
    return true;
}

static ExitStatus run(const Options *options, Error *error)
{
    if (options->help || options->version)
        return print_help_or_version(options, error);

    if (!check_terminal(options, error) || !overwrite_check_output(options, error))
        return STATUS_USAGE;

    Script script = {0};
    FileList files = {options, &script, is_interactive(options), NULL};
    /* To --info, the flight only gives the time of a clip. */
    bool needs_script = !options->info || file_list_plays_clip(&files);
    ExitStatus status = needs_script ? read_scripts(options, &script, error) : STATUS_DONE;
    if (status == STATUS_DONE &&
        !(show_check(&script, error) && conflicts_check_script(options, &script, error) &&
          overwrite_check_script(options, &script, error)))
        status = STATUS_USAGE;
    if (status == STATUS_DONE)
        status = status_of(show_files(&files, error) && !(options->strict && report_has_warned()));
    script_free(&script);
    return status;
}

int main(int argc, char **argv)
{
    program_path_remember(argv[0]);
    Options options;
    Error error = {0};
    ExitStatus status =
        options_parse(&options, argc, argv, &error) ? run(&options, &error) : STATUS_USAGE;
    options_free(&options);
    if (status != STATUS_DONE)
        report_error(&error);
    return (int)status;
}
