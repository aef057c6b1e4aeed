/* Legend files: `name = symbols`, then [costs], [tiles] and [layers]. See docs/formats/maps.md. */
#include "map/reader.h"

#include "foewit/formats/text.h"

#include <stdio.h>

enum { LEGEND_MAX_VALUE = 4096, LEGEND_MAX_SYMBOLS = 1024 };

typedef struct loaded_legend {
    fw_legend legend;
    fwi_arena arena;
    fw_terrain terrains[FWI_MAX_TERRAINS];
} loaded_legend;

typedef struct legend_reader {
    loaded_legend *made;
    bool has_base;
    bool costed[FWI_MAX_TERRAINS];
    int32_t symbol_count;
    const char *file;
    fw_error *error;
} legend_reader;

static const char *keep_text(loaded_legend *made, const char *text) {
    return fwi_arena_text(&made->arena, text, strlen(text));
}

static fw_status refuse_name(const legend_reader *reader, const fw_entry *entry) {
    const fw_legend *legend = &reader->made->legend;
    char names[360] = "";
    for (int32_t i = 0; i < legend->count; i++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "",
                 legend->terrains[i].name);
    }
    return fw_error_set(reader->error, FW_BAD_DATA, reader->file, entry->line,
                        "unknown terrain \"%.40s\"; write name = symbols, with one of: %s",
                        entry->key, names);
}

static fw_status find_terrain(legend_reader *reader, const fw_entry *entry, int32_t *index) {
    fw_legend *legend = &reader->made->legend;
    *index = fwi_legend_find(legend, entry->key);
    if (*index >= 0) {
        return FW_OK;
    }
    if (reader->has_base) {
        return refuse_name(reader, entry);
    }
    if (legend->count == FWI_MAX_TERRAINS) {
        return fw_error_set(reader->error, FW_OVER_LIMIT, reader->file, entry->line,
                            "more than the limit of %d terrains", FWI_MAX_TERRAINS);
    }
    const char *name = keep_text(reader->made, entry->key);
    *index = legend->count++;
    reader->made->terrains[*index] = (fw_terrain){.name = name};
    return name ? FW_OK : FW_OUT_OF_MEMORY;
}

/* Symbols are written one by one, with blanks or commas between. A blank is the word `space`. */
static fw_status read_symbols(legend_reader *reader, const fw_entry *entry, fw_terrain *terrain) {
    char *symbols = fwi_arena_take(&reader->made->arena, strlen(entry->value) + 1, 1);
    if (!symbols) {
        return FW_OUT_OF_MEMORY;
    }
    terrain->symbols = symbols;
    for (const char *at = entry->value; *at; at += strspn(at, " \t")) {
        bool blank = fwi_starts_with(at, "space");
        size_t size = fwi_symbol_size(at);
        const char *symbol = blank ? " " : at, *end = at + (blank ? strlen("space") : size);
        if (!strchr(" \t,", *end)) {
            return fw_error_set(reader->error, FW_BAD_DATA, reader->file, entry->line,
                                "a symbol is one character: put blanks between those in \"%.40s\"",
                                at);
        }
        int32_t owner = fwi_legend_find_symbol(&reader->made->legend, symbol, size);
        if (owner >= 0) {
            return fw_error_set(reader->error, FW_BAD_DATA, reader->file, entry->line,
                                "'%.*s' already stands for %.40s", (int)size, symbol,
                                reader->made->terrains[owner].name);
        }
        if (++reader->symbol_count > LEGEND_MAX_SYMBOLS) {
            return fw_error_set(reader->error, FW_OVER_LIMIT, reader->file, entry->line,
                                "more than the limit of %d symbols", LEGEND_MAX_SYMBOLS);
        }
        memcpy(symbols, symbol, size);
        symbols += size;
        at = end + (*end == ',');
    }
    return FW_OK;
}

static fw_status read_tiles(legend_reader *reader, const fw_entry *entry, fw_terrain *terrain) {
    const char *rest = entry->value;
    for (fwi_tile_range range; fwi_legend_next_tiles(&rest, &range);) {
    }
    if (*rest) {
        return fw_error_set(reader->error, FW_BAD_DATA, reader->file, entry->line,
                            "expected tiles such as 7, 12-15 or walls:3, not \"%.40s\"", rest);
    }
    terrain->tiles = keep_text(reader->made, entry->value);
    return terrain->tiles ? FW_OK : FW_OUT_OF_MEMORY;
}

static fw_status read_layers(legend_reader *reader, const fw_entry *entry, fw_terrain *terrain) {
    terrain->layers = keep_text(reader->made, entry->value);
    return terrain->layers ? FW_OK : FW_OUT_OF_MEMORY;
}

static fw_status read_cost(legend_reader *reader, const fw_entry *entry, fw_terrain *terrain) {
    if (reader->has_base) {
        return fw_error_set(reader->error, FW_UNSUPPORTED, reader->file, entry->line,
                            "the game sets its own costs, so its legends have no [costs]");
    }
    reader->costed[terrain - reader->made->terrains] = true;
    terrain->spawn = fwi_same_word(entry->value, "spawn");
    terrain->cost = terrain->spawn ? 1 : fwi_read_cost(entry->value);
    if (terrain->cost < 0) {
        return fw_error_set(
            reader->error, FW_BAD_COST, reader->file, entry->line,
            "a cost is a whole number from 1 to %d, blocked or spawn, not \"%.40s\"", FW_MAX_COST,
            entry->value);
    }
    return FW_OK;
}

static fw_status read_entry(legend_reader *reader, const fw_entries *entries,
                            const fw_entry *entry) {
    bool symbols = !*entry->section || strcmp(entry->section, "symbols") == 0;
    bool tiles = strcmp(entry->section, "tiles") == 0;
    bool layers = strcmp(entry->section, "layers") == 0;
    if (!symbols && !tiles && !layers && strcmp(entry->section, "costs") != 0) {
        return fw_error_set(reader->error, FW_BAD_DATA, reader->file, entry->section_line,
                            "unknown section [%.40s]; a legend has [symbols], [costs], "
                            "[tiles] and [layers]",
                            entry->section);
    }
    if (strlen(entry->key) + strlen(entry->value) > LEGEND_MAX_VALUE) {
        return fw_error_set(reader->error, FW_OVER_LIMIT, reader->file, entry->line,
                            "longer than the limit of %d bytes", LEGEND_MAX_VALUE);
    }
    int32_t index;
    fw_status status = find_terrain(reader, entry, &index);
    if (status != FW_OK) {
        return status;
    }
    fw_terrain *terrain = &reader->made->terrains[index];
    if (fw_entries_find(entries, entry->section, entry->key) != entry ||
        (symbols && terrain->symbols)) {
        return fw_error_set(reader->error, FW_BAD_DATA, reader->file, entry->line,
                            "\"%.40s\" is given twice", entry->key);
    }
    return symbols  ? read_symbols(reader, entry, terrain)
           : tiles  ? read_tiles(reader, entry, terrain)
           : layers ? read_layers(reader, entry, terrain)
                    : read_cost(reader, entry, terrain);
}

static bool has_only_plain_terrains(const fw_entries *entries) {
    for (int32_t i = 0; i < fw_entries_count(entries); i++) {
        const fw_entry *entry = fw_entries_get(entries, i);
        if (!strcmp(entry->section, "costs") ||
            fwi_legend_find(&fwi_plain_legend, entry->key) < 0) {
            return false;
        }
    }
    return true;
}

static fw_status copy_base(loaded_legend *made, const fw_legend *base) {
    for (int32_t i = 0; i < base->count; i++) {
        const fw_terrain *terrain = &base->terrains[i];
        made->terrains[i] = (fw_terrain){
            .name = keep_text(made, terrain->name), .cost = terrain->cost, .spawn = terrain->spawn};
        if (!made->terrains[i].name) {
            return FW_OUT_OF_MEMORY;
        }
    }
    made->legend.count = base->count;
    made->legend.wall = base->wall ? made->terrains[fwi_legend_find(base, base->wall)].name : NULL;
    return FW_OK;
}

static fw_status read_legend(legend_reader *reader, const fw_entries *entries) {
    if (fw_entries_count(entries) == 0) {
        return fw_error_set(reader->error, FW_BAD_DATA, reader->file, 1,
                            "the legend is empty; write lines such as wall = #");
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; status == FW_OK && i < fw_entries_count(entries); i++) {
        status = read_entry(reader, entries, fw_entries_get(entries, i));
    }
    for (int32_t i = 0; status == FW_OK && !reader->has_base && i < fw_entries_count(entries);
         i++) {
        const fw_entry *entry = fw_entries_get(entries, i);
        if (!reader->costed[fwi_legend_find(&reader->made->legend, entry->key)]) {
            status = fw_error_set(reader->error, FW_BAD_DATA, reader->file, entry->line,
                                  "%.40s has no cost; under [costs], write %.40s = 1 or blocked",
                                  entry->key, entry->key);
        }
    }
    return status;
}

fw_status fw_legend_load(const fw_source *source, const fw_legend *base, fw_legend **legend,
                         fw_error *error) {
    if (!legend) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0, "nowhere to put the legend");
    }
    *legend = NULL;
    fw_entries *entries = NULL;
    fw_status status = base ? fwi_legend_check(base, error) : FW_OK;
    status = status == FW_OK ? fw_entries_load(source, &entries, error) : status;
    if (status != FW_OK) {
        return status;
    }
    base = !base && has_only_plain_terrains(entries) ? &fwi_plain_legend : base;
    fwi_arena arena = {.allocator = source->allocator};
    loaded_legend *made = fwi_arena_take(&arena, 1, sizeof *made);
    status = FW_OUT_OF_MEMORY;
    if (made) {
        made->arena = arena;
        made->legend = (fw_legend){made->terrains, .overrides_moving_ai = true};
        legend_reader reader = {made, base != NULL, .file = source->name, .error = error};
        status = base ? copy_base(made, base) : FW_OK;
        status = status == FW_OK ? read_legend(&reader, entries) : status;
    }
    fw_entries_destroy(entries);
    if (status == FW_OK) {
        *legend = &made->legend;
        return FW_OK;
    }
    fw_legend_destroy((fw_legend *)made);
    return status == FW_OUT_OF_MEMORY
               ? fw_error_set(error, status, source->name, 0, "out of memory")
               : status;
}

void fw_legend_destroy(fw_legend *legend) {
    if (legend) {
        fwi_arena_release(&((loaded_legend *)legend)->arena);
    }
}
