#include "core/draw_list.h"

#include "foewit/maths.h"

#include <string.h>

/* Sprites are defined once and used by number. Past this many kinds, some are defined again. */
enum { SVG_KNOWN_SPRITES = 256 };

typedef struct svg_writer {
    fw_stream *out;
    const fw_draw_command *commands;
    size_t known[SVG_KNOWN_SPRITES]; /* the commands that defined a sprite */
    size_t known_count;
} svg_writer;

/* Writes `pattern` with each `@` replaced by the next number. */
static void svg_numbers(fw_stream *out, const char *pattern, const float *numbers) {
    for (const char *mark = strchr(pattern, '@'); mark; mark = strchr(pattern, '@')) {
        char text[FW_NUMBER_SIZE];
        fw_number_format(*numbers++, 3, text);
        fw_stream_write(out, pattern, (size_t)(mark - pattern));
        fw_stream_write(out, text, strlen(text));
        pattern = mark + 1;
    }
    fw_stream_write(out, pattern, strlen(pattern));
}

static void svg_opacity(fw_stream *out, fw_color color) {
    if ((color & 0xff) != 0xff) {
        svg_numbers(out, " opacity=\"@\"", (float[]){(float)(color & 0xff) / 255});
    }
}

static void svg_paint(fw_stream *out, const char *attribute, fw_color color, const char *end) {
    svg_opacity(out, color);
    fw_stream_print(out, " %s=\"#%06x\"%s", attribute, (unsigned)(color >> 8), end);
}

static void svg_text(fw_stream *out, const fw_draw_command *command) {
    static const char *const anchors[] = {"start", "middle", "end"};
    float baseline = command->a.y + command->size * 0.35f;
    svg_numbers(out, "<text x=\"@\" y=\"@\" font-size=\"@\"",
                (float[]){command->a.x, baseline, command->size});
    fw_stream_print(out, " text-anchor=\"%s\" xml:space=\"preserve\"", anchors[command->align]);
    svg_paint(out, "fill", command->color, ">");
    for (const char *at = command->text; *at; at++) {
        if (strchr("<>&\"'", *at)) {
            fw_stream_print(out, "&#%d;", *at);
        } else {
            fw_stream_write(out, at, 1);
        }
    }
    fw_stream_print(out, "</text>\n");
}

static void svg_sprite_pixels(fw_stream *out, const fw_sprite *sprite, fw_color color) {
    for (int y = 0; y < sprite->height; y++) {
        for (int x = 0, run; x < sprite->width; x += run) {
            fw_color pixel = fw_sprite_pixel(sprite, color, x, y);
            run = 1;
            while (x + run < sprite->width && fw_sprite_pixel(sprite, color, x + run, y) == pixel) {
                run++;
            }
            if (pixel & 0xff) {
                fw_stream_print(out, "<path d=\"M%d %dh%dv1h-%dz\"", x, y, run, run);
                svg_paint(out, "fill", pixel, "/>");
            }
        }
    }
}

/* The number of the definition that the command at `index` uses, written now if it is new. */
static size_t svg_define_sprite(svg_writer *svg, size_t index) {
    const fw_draw_command *command = &svg->commands[index];
    for (size_t i = 0; i < svg->known_count && i < SVG_KNOWN_SPRITES; i++) {
        const fw_draw_command *known = &svg->commands[svg->known[i]];
        if (known->sprite == command->sprite && known->color >> 8 == command->color >> 8) {
            return svg->known[i];
        }
    }
    svg->known[svg->known_count++ % SVG_KNOWN_SPRITES] = index;
    fw_stream_print(svg->out, "<defs><g id=\"s%u\" shape-rendering=\"crispEdges\">",
                    (unsigned)index);
    svg_sprite_pixels(svg->out, command->sprite, command->color);
    fw_stream_print(svg->out, "</g></defs>\n");
    return index;
}

static void svg_sprite(svg_writer *svg, size_t index) {
    const fw_draw_command *command = &svg->commands[index];
    fw_vec2 a = command->a;
    fw_vec2 b = command->b;
    float columns = (float)command->sprite->width;
    float rows = (float)command->sprite->height;
    size_t definition = svg_define_sprite(svg, index);
    fw_stream_print(svg->out, "<use href=\"#s%u\"", (unsigned)definition);
    svg_opacity(svg->out, command->color);
    svg_numbers(svg->out, " transform=\"translate(@ @) rotate(@) scale(@ @) translate(@ @)\"/>\n",
                (float[]){(a.x + b.x) / 2, (a.y + b.y) / 2, command->size * (180 / FW_PI),
                          (command->mirrored ? a.x - b.x : b.x - a.x) / columns, (b.y - a.y) / rows,
                          -columns / 2, -rows / 2});
}

static void svg_command(svg_writer *svg, size_t index) {
    const fw_draw_command *command = &svg->commands[index];
    fw_stream *out = svg->out;
    fw_vec2 a = command->a;
    fw_vec2 b = command->b;
    const float box[] = {a.x, a.y, b.x, b.y, a.x};
    switch (command->kind) {
    case FW_DRAW_CLIP:
        fw_stream_print(out, "</g>\n<clipPath id=\"c%u\">", (unsigned)index);
        svg_numbers(out, "<path d=\"M@ @H@V@H@z\"/></clipPath>\n", box);
        fw_stream_print(out, "<g clip-path=\"url(#c%u)\">\n", (unsigned)index);
        break;
    case FW_DRAW_LINE:
        svg_numbers(out, "<path d=\"M@ @L@ @\" stroke-width=\"@\"",
                    (float[]){a.x, a.y, b.x, b.y, command->size});
        svg_paint(out, "stroke", command->color, "/>\n");
        break;
    case FW_DRAW_RECT:
        svg_numbers(out, "<path d=\"M@ @H@V@H@z\" shape-rendering=\"crispEdges\"", box);
        svg_paint(out, "fill", command->color, "/>\n");
        break;
    case FW_DRAW_CIRCLE:
        svg_numbers(out, "<circle cx=\"@\" cy=\"@\" r=\"@\"", (float[]){a.x, a.y, b.x});
        if (command->size > 0) {
            svg_numbers(out, " fill=\"none\" stroke-width=\"@\"", &command->size);
        }
        svg_paint(out, command->size > 0 ? "stroke" : "fill", command->color, "/>\n");
        break;
    case FW_DRAW_TRIANGLE:
        svg_numbers(out, "<path d=\"M@ @L@ @L@ @z\"",
                    (float[]){a.x, a.y, b.x, b.y, command->c.x, command->c.y});
        svg_paint(out, "fill", command->color, "/>\n");
        break;
    case FW_DRAW_TEXT:
        svg_text(out, command);
        break;
    case FW_DRAW_SPRITE:
        svg_sprite(svg, index);
        break;
    }
}

fw_status fw_draw_list_write_svg(const fw_draw_list *list, fw_stream *stream) {
    if (fw_draw_list_status(list) != FW_OK) {
        return fw_draw_list_status(list);
    }
    svg_writer svg = {.out = stream, .commands = list->commands};
    fw_vec2 size = list->views[0].high;
    svg_numbers(stream,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"@\" height=\"@\" "
                "viewBox=\"0 0 @ @\" font-family=\"DejaVu Sans, sans-serif\">\n<g>\n",
                (float[]){size.x, size.y, size.x, size.y});
    for (size_t i = 0; i < list->count; i++) {
        svg_command(&svg, i);
    }
    return fw_stream_print(stream, "</g>\n</svg>\n");
}
