#include "decide/expr_scan.h"

#include "core/numbers.h"
#include "foewit/maths.h"

enum { EXPR_MAX_QUOTED = 64 };

void fwi_scan_fail(fwi_parser *parser, fw_status status, const char *cause, const char *subject) {
    if (parser->status == FW_OK) {
        const char *file = parser->desc->file;
        parser->status = subject
                             ? fw_error_set(parser->error, status, file, parser->line,
                                            "%s \"%.*s\"", cause, EXPR_MAX_QUOTED, subject)
                             : fw_error_set(parser->error, status, file, parser->line, "%s", cause);
    }
    parser->at = "";
}

/* Quotes no further than the enclosing bracket, past which may be code that a reader wrote. */
static void expr_unexpected(fwi_parser *parser) {
    char quoted[EXPR_MAX_QUOTED + 1] = "";
    for (int32_t i = 0, depth = 0; i < EXPR_MAX_QUOTED && !strchr("\r\n", parser->at[i]); i++) {
        depth += (parser->at[i] == '(') - (parser->at[i] == ')');
        if (depth < 0 && i > 0) {
            break;
        }
        quoted[i] = parser->at[i];
    }
    if (*quoted) {
        fwi_scan_fail(parser, FW_BAD_DATA, "the expression cannot go on with", quoted);
    } else {
        fwi_scan_fail(parser, FW_BAD_DATA, "unfinished expression", parser->desc->text);
    }
}

static bool expr_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool expr_is_letter(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c == '@' || (c & 0x80);
}

char fwi_scan_peek(fwi_parser *parser) {
    for (;;) {
        const char *at = parser->at += strspn(parser->at, " \t\r\n");
        const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (close) {
            parser->at = close + 2;
        } else if (at[0] == '/' && at[1] == '/') {
            parser->at += strcspn(at, "\n");
        } else if (at[0] == '#' && expr_is_digit(at[1])) {
            for (parser->line = 0; expr_is_digit(*++parser->at);) {
                parser->line = fwi_min(parser->line, INT32_MAX / 10 - 1) * 10 + (*parser->at - '0');
            }
        } else {
            return *at;
        }
    }
}

const char *fwi_scan_place(fwi_parser *parser) {
    fwi_scan_peek(parser);
    return parser->at;
}

void fwi_scan_return_to(fwi_parser *parser, const char *place) {
    parser->at = parser->status == FW_OK ? place : "";
}

bool fwi_scan_at_new_line(fwi_parser *parser) {
    if (!parser->host || !fwi_scan_peek(parser)) {
        return false;
    }
    const char *before = parser->at - 1;
    while (strchr(" \t\r", *before)) {
        before--;
    }
    return *before == '\n';
}

bool fwi_scan_accept(fwi_parser *parser, const char *sign) {
    bool found = fwi_scan_peek(parser) == *sign && !strncmp(parser->at, sign, strlen(sign));
    parser->at += found ? strlen(sign) : 0;
    return found;
}

void fwi_scan_expect(fwi_parser *parser, const char *sign) {
    if (!fwi_scan_accept(parser, sign)) {
        expr_unexpected(parser);
    }
}

double fwi_scan_number(fwi_parser *parser) {
    static const char hex_digits[] = "0123456789abcdef";
    const char *at = parser->at;
    double value = 0;
    size_t length =
        at[0] == '0' && (at[1] | 32) == 'x' ? strspn(at + 2, "0123456789abcdefABCDEF") : 0;
    if (length > 0) {
        for (size_t i = 0; i < length; i++) {
            value = value * 16 + (double)(strchr(hex_digits, at[2 + i] | 32) - hex_digits);
        }
        length += 2;
    } else {
        length = fw_number_parse(at, &value);
        length -= length > 0 && at[length - 1] == '.' && at[length] == '.'; /* as in 1..'st' */
    }
    parser->at += length;
    if (*at == ')') {
        fwi_scan_fail(parser, FW_BAD_DATA, "unfinished expression: a value is missing", NULL);
    } else if (length == 0) {
        expr_unexpected(parser);
    }
    return value;
}

const char *fwi_scan_quoted(fwi_parser *parser) {
    const char *start = parser->at, *end = start + 1;
    for (; *end && *end != *start; end++) {
        end += end[0] == '\\' && end[1];
    }
    char *text = *end ? fwi_arena_take(parser->arena, (size_t)(end - start), 1) : NULL;
    if (!text) {
        fwi_scan_fail(parser, *end ? FW_OUT_OF_MEMORY : FW_BAD_DATA,
                      *end ? "out of memory" : "no closing quotation mark after",
                      *end ? NULL : start);
        return "";
    }
    char *out = text;
    for (const char *in = start + 1; in < end; in++) {
        in += in[0] == '\\' && strchr("'\"\\", in[1]);
        *out++ = *in;
    }
    parser->at = end + 1;
    fw_status status = parser->host ? parser->host->keep_text(parser->desc->user, text) : FW_OK;
    if (status != FW_OK) {
        fwi_scan_fail(parser, status, fw_status_name(status), NULL);
    }
    return text;
}

bool fwi_scan_name(fwi_parser *parser, char name[FWI_EXPR_MAX_NAME + 1]) {
    if (!expr_is_letter(fwi_scan_peek(parser))) {
        return false;
    }
    const char *at = parser->at;
    size_t length = 0;
    while (expr_is_letter(at[length]) || expr_is_digit(at[length]) ||
           (at[length] == '.' && expr_is_letter(at[length + 1]))) {
        length++;
    }
    if (length > FWI_EXPR_MAX_NAME) {
        fwi_scan_fail(parser, FW_OVER_LIMIT, "too long a name:", at);
        return false;
    }
    memcpy(name, at, length);
    name[length] = '\0';
    parser->at += length;
    return true;
}

void fwi_scan_finish(fwi_parser *parser) {
    if (fwi_scan_peek(parser)) {
        expr_unexpected(parser);
    }
}
