/* usage: foewit-pack OUTPUT.c FILE...
 * Writes the files as the C data that packed.h describes. */
#include "packed.h"

#include <ctype.h>
#include <stdio.h>

typedef struct packer {
    fw_stream *trees, *table;
    int elements;
} packer;

static void write_literal(fw_stream *out, const char *text, size_t size) {
    fw_stream_print(out, "\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        fw_stream_print(out, isprint(byte) && !strchr("\"\\?", byte) ? "%c" : "\\%03o", byte);
    }
    fw_stream_print(out, "\", ");
}

static void write_string(fw_stream *out, const char *text) {
    write_literal(out, text, strlen(text));
}

static void write_link(fw_stream *out, int element) {
    fw_stream_print(out, element ? "&element%d, " : "NULL, ", element);
}

/* Writes what the element points to before the element itself, and returns its number. */
static int write_element(packer *packer, const fwi_xml *element) {
    if (!element) {
        return 0;
    }
    int child = write_element(packer, element->child);
    int next = write_element(packer, element->next);
    fw_stream *out = packer->trees;
    fw_stream_print(out, "static fwi_xml element%d = {", ++packer->elements);
    write_string(out, element->name);
    write_string(out, element->space);
    write_string(out, element->text);
    fw_stream_print(out, "(fwi_xml_attribute[]){");
    for (int32_t i = 0; i < element->attribute_count; i++) {
        fw_stream_print(out, "{");
        write_string(out, element->attributes[i].name);
        write_string(out, element->attributes[i].value);
        fw_stream_print(out, "}, ");
    }
    fw_stream_print(out, "{NULL}}, ");
    write_link(out, child);
    write_link(out, next);
    fw_stream_print(out, "%d, %d};\n", element->attribute_count, element->line);
    return packer->elements;
}

static fw_status pack_file(packer *packer, const char *name, fw_error *error) {
    fw_source source = {.name = name};
    fw_stream *contents;
    fwi_arena arena = {0};
    const fwi_xml *root = NULL;
    fw_status status = fw_source_read(&source, &contents, error);
    if (status == FW_OK && fw_stream_data(contents)[0] == '<') {
        status = fwi_xml_load(&source, &arena, &root, error);
    }
    fw_stream_print(packer->table, "{");
    write_string(packer->table, name);
    write_literal(packer->table, fw_stream_data(contents), fw_stream_size(contents));
    fw_stream_print(packer->table, "%zu, ", fw_stream_size(contents));
    write_link(packer->table, write_element(packer, root));
    fw_stream_print(packer->table, "},\n");
    fwi_arena_release(&arena);
    fw_stream_destroy(contents);
    return status;
}

int main(int argc, char **argv) {
    packer packer = {0};
    fw_error error = {.message = "usage: foewit-pack OUTPUT.c FILE..."};
    fw_stream_create(NULL, &packer.trees);
    fw_stream_create(NULL, &packer.table);
    fw_stream_print(packer.trees, "#include \"packed.h\"\n");
    fw_status status = argc > 2 ? FW_OK : FW_BAD_ARGUMENT;
    for (int i = 2; i < argc && status == FW_OK; i++) {
        status = pack_file(&packer, argv[i], &error);
    }
    fw_stream_print(packer.trees, "const packed_file packed_files[] = {\n%s{NULL}};\n",
                    fw_stream_data(packer.table));
    status = status == FW_OK ? fw_file_write(argv[1], packer.trees, &error) : status;
    if (status != FW_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    fw_stream_destroy(packer.trees);
    fw_stream_destroy(packer.table);
    return status != FW_OK;
}
