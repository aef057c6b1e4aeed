/* Hot reload. The files are small, so comparing their contents is simpler than asking
 * the system. */
#include "screens.h"

#include "common/content.h"
#include "foewit/hash.h"

enum { TICKS_BETWEEN_LOOKS = TICKS_PER_SECOND / 2 };

uint64_t brains_hash(const play *play) {
    const char *const *names = play->game->brains ? play->game->brains(play->match) : NULL;
    uint64_t hash = 0;
    for (int32_t i = 0; names && names[i]; i++) {
        content_file file;
        fw_stream *contents;
        fw_source_read(content_open(&file, "%s", names[i]), &contents, NULL);
        hash = fw_hash_bytes(hash, fw_stream_data(contents), fw_stream_size(contents));
        fw_stream_destroy(contents);
    }
    return hash;
}

void brains_watch(shell *shell) {
    play *play = &shell->play;
    if (!play->game->reload || shell->ticks % TICKS_BETWEEN_LOOKS != 0) {
        return;
    }
    uint64_t hash = brains_hash(play);
    if (hash == play->brains_hash) {
        return;
    }
    play->brains_hash = hash;
    fw_error error;
    if (play->game->reload(play->match, &error) == FW_OK) {
        history_forget(&play->history);
        shell_notify(shell, shell_say(shell, "reloaded"));
    } else {
        fw_error_set(&error, FW_BAD_DATA, NULL, 0, "%s %s", shell_say(shell, "kept_old_brain"),
                     error.message);
        shell_complain(shell, &error);
    }
}
