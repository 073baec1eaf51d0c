/* Every function, with right and wrong arguments. Its own arguments are a pack of the template lower-third, and
 * `kinetype render` of that template at 0.5 s and a tenth of its size, as raw pixels. */

#include <kinetype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == KINETYPE_OK)
#define REFUSED(call, words) CHECK((call) == KINETYPE_BAD_INPUT && strstr(kinetype_error(), words) != NULL)

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s is false. The last error: %s\n", line, condition, kinetype_error());
        abort();
    }
}

static bool same(const char *text, const char *other) { return strcmp(text, other) == 0; }

static bool is_pixel(const uint8_t *pixel, int red, int green, int blue, int alpha) {
    return pixel[0] == red && pixel[1] == green && pixel[2] == blue && pixel[3] == alpha;
}

static KinetypeInfo info_of(const KinetypeTitle *title) {
    KinetypeInfo info = {.size = sizeof info};
    OK(kinetype_get_info(title, &info));
    return info;
}

static KinetypeVariable variable_of(const KinetypeTitle *title, size_t index) {
    KinetypeVariable variable = {.size = sizeof variable};
    OK(kinetype_get_variable(title, index, &variable));
    return variable;
}

static KinetypeState state_of(const KinetypeTitle *title, double time) {
    KinetypeState state = {.size = sizeof state};
    OK(kinetype_get_state(title, time, &state));
    return state;
}

static uint8_t *read_file(const char *path, size_t *length) {
    const size_t most = 1 << 20;
    uint8_t *bytes = malloc(most);
    FILE *file = fopen(path, "rb");
    CHECK(bytes != NULL && file != NULL);
    *length = fread(bytes, 1, most, file);
    CHECK(fclose(file) == 0 && *length < most);
    return bytes;
}

/* A square of half-transparent red fills the left half of 8 by 4 px. */
static const char SQUARE[] =
    "{ \"size\": [8, 4], \"fps\": 29.97, \"duration\": 2, \"variants\": { \"wide\": { \"size\": [16, 4] } },"
    "  \"variables\": { \"side\": { \"type\": \"choice\", \"options\": [\"left\", \"right\"], \"default\": \"left\" },"
    "    \"tint\": { \"type\": \"color\", \"default\": \"#ff000080\", \"label\": \"Tint\", \"description\": \"Any\" },"
    "    \"x\": { \"type\": \"number\", \"default\": 0, \"min\": -8 } },"
    "  \"layers\": [{ \"rect\": [4, 4], \"position\": [\"{x}\", 2], \"anchor\": \"{side}\","
    "    \"style\": { \"color\": \"{tint}\" } }] }";

static void test_pixels(void) {
    enum { STRIDE = 8 * 4 + 3, LENGTH = STRIDE * 3 + 8 * 4, RIGHT = 7 * 4 };
    KinetypeTitle *title = NULL;
    OK(kinetype_open_json(SQUARE, NULL, &title));
    /* On the heap, and no longer than is needed, so that valgrind sees any stray write. */
    uint8_t *pixels = malloc(LENGTH);
    CHECK(pixels != NULL);
    memset(pixels, 255, LENGTH);

    OK(kinetype_render(title, 0, KINETYPE_OVER, pixels, LENGTH, STRIDE));
    CHECK(is_pixel(pixels + STRIDE, 255, 127, 127, 255) && is_pixel(pixels + RIGHT, 255, 255, 255, 255));
    OK(kinetype_render(title, 0, 0, pixels, LENGTH, STRIDE));
    CHECK(is_pixel(pixels + STRIDE, 255, 0, 0, 128) && is_pixel(pixels + RIGHT, 0, 0, 0, 0) && pixels[STRIDE - 1] == 255);
    OK(kinetype_render(title, 0, KINETYPE_PREMULTIPLIED, pixels, LENGTH, STRIDE));
    CHECK(is_pixel(pixels, 128, 0, 0, 128));

    const KinetypeValue values[] = {{"tint", "blue"}, {"x", "4"}};
    OK(kinetype_set_variables(title, values, 2));
    OK(kinetype_render(title, 0, 0, pixels, LENGTH, STRIDE));
    CHECK(is_pixel(pixels, 0, 0, 0, 0) && is_pixel(pixels + RIGHT, 0, 0, 255, 255));

    REFUSED(kinetype_render(title, 0, 0, pixels, LENGTH - 1, STRIDE), "too small");
    REFUSED(kinetype_render(title, 0, 0, pixels, LENGTH, SIZE_MAX), "too small");
    REFUSED(kinetype_render(title, 0, 0, pixels, LENGTH, 31), "stride");
    REFUSED(kinetype_render(title, 0, 0, pixels, SIZE_MAX, STRIDE), "`pixels`");
    REFUSED(kinetype_render(title, 0, 0, NULL, LENGTH, STRIDE), "`pixels` is null");
    REFUSED(kinetype_render(title, 0, KINETYPE_OUTLINES, pixels, LENGTH, STRIDE), "flags");
    REFUSED(kinetype_render(title, NAN, 0, pixels, LENGTH, STRIDE), "time");
    REFUSED(kinetype_render(title, INFINITY, KINETYPE_LIVE, pixels, LENGTH, STRIDE), "time");

    OK(kinetype_set_scale(title, 3));
    CHECK(info_of(title).width == 24 && info_of(title).height == 12 && info_of(title).canvas_width == 8);
    OK(kinetype_set_size(title, 5, 7));
    REFUSED(kinetype_set_scale(title, NAN), "scale");
    REFUSED(kinetype_set_size(title, 0, 7), "");
    CHECK(info_of(title).width == 5 && info_of(title).height == 7);
    free(pixels);
    kinetype_close(title);
}

static void test_variables(void) {
    const KinetypeOptions options = {.size = sizeof options, .variant = "wide"};
    KinetypeTitle *title = NULL;
    OK(kinetype_open_json(SQUARE, &options, &title));
    KinetypeInfo info = info_of(title);
    CHECK(info.width == 16 && info.fps_numerator == 30000 && info.fps_denominator == 1001 && info.frame_count == 60);
    CHECK(info.variable_count == 3);

    KinetypeVariable side = variable_of(title, 0);
    CHECK(same(side.kind, "choice") && same(side.label, "side") && side.option_count == 2 && same(side.options[1], "right"));
    KinetypeVariable tint = variable_of(title, 1);
    CHECK(same(tint.name, "tint") && same(tint.label, "Tint") && same(tint.description, "Any"));
    CHECK(variable_of(title, 2).min == -8 && isinf(variable_of(title, 2).max));
    REFUSED(kinetype_get_variable(title, 3, &side), "below 3");

    const KinetypeValue values[] = {{"tint", "blue"}, {"x", "-9"}, {"tnit", "red"}, {"x", NULL}, {"x", "\xff"}};
    REFUSED(kinetype_set_variables(title, values, 2), "-9");
    REFUSED(kinetype_set_variables(title, values + 2, 1), "tint");
    REFUSED(kinetype_set_variables(title, values + 3, 1), "`value` is null");
    REFUSED(kinetype_set_variables(title, values + 4, 1), "UTF-8");
    REFUSED(kinetype_set_variables(title, NULL, 1), "`values` is null");
    CHECK(same(tint.value, "#ff000080") && same(variable_of(title, 1).value, "#ff000080"));
    OK(kinetype_set_variables(title, NULL, 0));
    OK(kinetype_set_variables(title, values, 1));
    CHECK(same(variable_of(title, 1).value, "blue"));
    kinetype_close(title);
}

static void test_packs(const char *pack_path, const char *picture_path) {
    size_t pack_length = 0;
    size_t length = 0;
    uint8_t *pack = read_file(pack_path, &pack_length);
    uint8_t *expected = read_file(picture_path, &length);
    CHECK(length == (size_t)192 * 108 * 4);
    KinetypeTitle *titles[2] = {NULL, NULL};
    REFUSED(kinetype_open_pack(pack, pack_length / 2, NULL, &titles[0]), "bytes");
    OK(kinetype_open_pack(pack, pack_length, NULL, &titles[0]));
    free(pack);
    OK(kinetype_open(pack_path, NULL, &titles[1]));
    for (int index = 0; index < 2; index++) {
        static uint8_t pixels[192 * 108 * 4];
        OK(kinetype_set_scale(titles[index], 0.1F));
        OK(kinetype_render(titles[index], 0.5, 0, pixels, length, length / 108));
        CHECK(memcmp(pixels, expected, length) == 0);
        kinetype_close(titles[index]);
    }
    free(expected);
}

typedef struct {
    KinetypeTitle *title;
    size_t count;
    size_t most;
} Walk;

static bool count_glyph(const KinetypeGlyph *glyph, void *context) {
    Walk *walk = context;
    CHECK(glyph->character == walk->count && glyph->outline == NULL);
    REFUSED(kinetype_reset(walk->title), "in use");
    return ++walk->count < walk->most;
}

/* Inter's capitals are 1490 of its 2048 units tall. The baseline is 1984 - (1984 + 494) / 2 below the line's middle. */
static bool check_capital(const KinetypeGlyph *glyph, void *count) {
    const float unit = 100.0F / 2048;
    float top = 0;
    for (size_t index = 0; index < glyph->outline_length; index++) {
        top = fminf(top, glyph->outline[index].points[0][1]);
    }
    CHECK(fabsf(top + 1490 * unit) < 0.01F && fabsf(glyph->transform[7] - 2 * (540 + 745 * unit)) < 0.01F);
    CHECK(glyph->outline[0].verb == KINETYPE_MOVE_TO && glyph->outline[glyph->outline_length - 1].verb == KINETYPE_CLOSE_PATH);
    CHECK(glyph->size == sizeof *glyph && glyph->font_size == 100 && glyph->transform[0] == 2 && glyph->id != 0);
    CHECK(glyph->is_solid && is_pixel(glyph->color, 255, 215, 0, 255) && !glyph->is_color && !glyph->is_clipped);
    CHECK(glyph->font_length > 4 && memcmp(glyph->font_data, "\0\1\0\0", 4) == 0 && glyph->coord_count == 2);
    ++*(size_t *)count;
    return true;
}

static void test_text_and_glyphs(void) {
    const KinetypeOptions options = {.size = sizeof options, .flags = KINETYPE_NO_SYSTEM_FONTS};
    const char *presets[] = {"rise:distance=80", "fade-out"};
    const char *style = "{ \"font_size\": 100, \"color\": \"gold\" }";
    Walk walk = {.most = SIZE_MAX};
    OK(kinetype_open_text("<b>{x}\"", presets, 2, style, &options, &walk.title));
    CHECK(same(variable_of(walk.title, 0).name, "text") && info_of(walk.title).warning_count == 0);
    OK(kinetype_walk_glyphs(walk.title, 1.5, 0, count_glyph, &walk));
    CHECK(walk.count == 7);
    walk = (Walk){.title = walk.title, .most = 2};
    OK(kinetype_walk_glyphs(walk.title, 1.5, 0, count_glyph, &walk));
    CHECK(walk.count == 2);
    REFUSED(kinetype_walk_glyphs(walk.title, 0, 0, NULL, NULL), "`visitor` is null");

    size_t count = 0;
    OK(kinetype_set_variables(walk.title, &(KinetypeValue){"text", "H"}, 1));
    OK(kinetype_set_scale(walk.title, 2));
    OK(kinetype_walk_glyphs(walk.title, 1.2, KINETYPE_OUTLINES, check_capital, &count));
    CHECK(count == 1);

    const char *warning = NULL;
    REFUSED(kinetype_get_warning(walk.title, 0, &warning), "no warning");
    OK(kinetype_set_variables(walk.title, &(KinetypeValue){"text", "\xe6\x9d\xb1"}, 1));
    OK(kinetype_get_warning(walk.title, 0, &warning));
    CHECK(strstr(warning, "U+6771") != NULL);
    REFUSED(kinetype_get_warning(walk.title, 0, NULL), "`warning` is null");
    kinetype_close(walk.title);
}

static void test_cues(void) {
    const char *json = "{ \"variables\": { \"a\": \"A\" }, \"layers\": [{ \"text\": \"{a}\","
                       "  \"in\": \"fade\", \"in_duration\": 2, \"out\": \"fade-out\", \"out_duration\": 1 }] }";
    KinetypeTitle *title = NULL;
    OK(kinetype_open_json(json, NULL, &title));
    OK(kinetype_play(title, 10));
    KinetypeState state = state_of(title, 11);
    CHECK(state.phase == KINETYPE_ENTERING && state.settles_at == 12 && !state.is_still);
    OK(kinetype_skip(title, 11));
    CHECK(state_of(title, 11).phase == KINETYPE_HOLDING && state_of(title, 11.5).is_still);
    OK(kinetype_set_transition(title, 3));
    OK(kinetype_update(title, 20, &(KinetypeValue){"a", "B"}, 1));
    CHECK(state_of(title, 20).settles_at == 23 && same(variable_of(title, 0).value, "B"));
    OK(kinetype_stop(title, 30));
    CHECK(state_of(title, 30.5).phase == KINETYPE_EXITING && state_of(title, 30.5).settles_at == 31);
    OK(kinetype_reset(title));
    CHECK(state_of(title, 30.5).phase == KINETYPE_OFF);
    REFUSED(kinetype_play(title, NAN), "time");
    REFUSED(kinetype_get_state(title, NAN, &state), "time");
    REFUSED(kinetype_set_transition(title, -1), "-1");
    kinetype_close(title);
}

static void test_failures_to_open(void) {
    KinetypeTitle *title = (KinetypeTitle *)&title;
    REFUSED(kinetype_open("missing.json", NULL, &title), "missing.json");
    CHECK(title == NULL);
    REFUSED(kinetype_open(NULL, NULL, &title), "`path` is null");
    REFUSED(kinetype_open("lower-third", NULL, NULL), "`title` is null");
    REFUSED(kinetype_open_json("{\n \"layres\": [] }", NULL, &title), "json:2:2");
    REFUSED(kinetype_open_pack(NULL, 9, NULL, &title), "`bytes` is null");
    REFUSED(kinetype_open_text("Hi", (const char *[]){"rsie"}, 1, NULL, NULL, &title), "rise");
    REFUSED(kinetype_open_text("Hi", (const char *[]){NULL}, 1, NULL, NULL, &title), "`preset` is null");
    REFUSED(kinetype_open_text("Hi", NULL, 0, "red", NULL, &title), "`style`");
    const KinetypeOptions elsewhere = {.size = sizeof elsewhere, .folder = "elsewhere"};
    REFUSED(kinetype_open_json("{ \"layers\": [{ \"image\": \"a.png\" }] }", &elsewhere, &title), "elsewhere");
}

static void test_sizes_of_structs(void) {
    struct {
        KinetypeOptions known;
        size_t added;
    } options = {.known.size = sizeof options, .added = 1};
    KinetypeTitle *title = NULL;
    REFUSED(kinetype_open_json(SQUARE, &options.known, &title), "later release");
    REFUSED(kinetype_open_json(SQUARE, &(KinetypeOptions){.size = 0}, &title), "`options->size` is 0");
    options.added = 0;
    OK(kinetype_open_json(SQUARE, &options.known, &title));

    struct {
        KinetypeInfo known;
        size_t added;
    } info = {.known.size = sizeof info, .added = 7};
    OK(kinetype_get_info(title, &info.known));
    CHECK(info.known.size == sizeof info.known && info.known.width == 8 && info.added == 7);
    info.known.size--;
    REFUSED(kinetype_get_info(title, &info.known), "`info->size`");
    REFUSED(kinetype_get_info(title, NULL), "`info` is null");
    kinetype_close(title);
}

static void test_no_title(void) {
    const KinetypeStatus statuses[] = {
        kinetype_get_info(NULL, NULL),      kinetype_get_variable(NULL, 0, NULL),
        kinetype_get_warning(NULL, 0, NULL), kinetype_get_state(NULL, 0, NULL),
        kinetype_set_scale(NULL, 1),        kinetype_set_size(NULL, 1, 1),
        kinetype_set_transition(NULL, 1),   kinetype_set_variables(NULL, NULL, 0),
        kinetype_play(NULL, 0),             kinetype_update(NULL, 0, NULL, 0),
        kinetype_stop(NULL, 0),             kinetype_render(NULL, 0, 0, NULL, 0, 0),
        kinetype_skip(NULL, 0),             kinetype_walk_glyphs(NULL, 0, 0, NULL, NULL),
        kinetype_reset(NULL),
    };
    for (size_t index = 0; index < sizeof statuses / sizeof *statuses; index++) {
        REFUSED(statuses[index], "`title` is null");
    }
    kinetype_close(NULL);
}

int main(int count, char **arguments) {
    CHECK(count == 3 && same(kinetype_error(), "") && strchr(kinetype_version(), '.') != NULL);
    test_pixels();
    test_variables();
    test_packs(arguments[1], arguments[2]);
    test_text_and_glyphs();
    test_cues();
    test_failures_to_open();
    test_sizes_of_structs();
    test_no_title();
    return 0;
}
