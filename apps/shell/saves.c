/* One saved game for each game that can be saved. */
#include "screens.h"

static phrase save_name(const game *game) {
    return phrase_format("%s.save", game->name);
}

static fw_status read_save(const game *game, void **match, fw_error *error) {
    fw_stream *stored;
    *match = NULL;
    fw_status status = host_load(save_name(game).text, &stored, error);
    status = status == FW_OK ? game->load(stored, match, error) : status;
    fw_stream_destroy(stored);
    return status < FW_OK ? fw_error_set(error, status, save_name(game).text, 0,
                                         "%s; it is left as it is", error->message)
                          : status;
}

/* A save that this release cannot read may still be worth something, so it is never replaced. */
static fw_status write_save(const game *game, const void *match, fw_error *error) {
    void *earlier;
    fw_status status = read_save(game, &earlier, error);
    if (status < FW_OK) {
        return fw_error_set(error, status, NULL, 0,
                            "%s. To save, move it away, or in a browser clear the site's data.",
                            error->message);
    }
    if (earlier) {
        game->destroy(earlier);
    }
    fw_stream *stream;
    status = fw_stream_create(NULL, &stream);
    status = status == FW_OK ? game->save(match, stream, error) : status;
    status = status == FW_OK ? host_store(save_name(game).text, stream, error) : status;
    fw_stream_destroy(stream);
    return status;
}

void saves_store(shell *shell) {
    fw_error error = {.message = "out of memory"};
    if (!shell->play.game->save) {
        return;
    }
    if (shell->play.report.is_decided) {
        shell_notify(shell, shell_say(shell, "nothing_to_save"));
    } else if (write_save(shell->play.game, shell->play.match, &error) == FW_OK) {
        shell_notify(shell, shell_say(shell, "saved"));
    } else {
        shell_complain(shell, &error);
    }
}

void saves_load(shell *shell) {
    fw_error error = {.message = "out of memory"};
    void *match;
    if (!shell->play.game->load) {
        return;
    }
    fw_status status = read_save(shell->play.game, &match, &error);
    if (status < FW_OK) {
        shell_complain(shell, &error);
        return;
    }
    if (status == FW_OK) {
        play_adopt(shell, match);
        shell->play.setup = shell->play.game->setup_of(match);
        shell->play.assisted = true; /* a save does not say who played it, or how often */
    }
    shell_notify(shell, shell_say(shell, status == FW_OK ? "loaded" : "no_save"));
}
