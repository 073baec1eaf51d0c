/* Puts a lower third on air, changes its name and takes it off, and checks each step.
 *
 *   cc lower_third.c $(pkg-config --cflags --libs kinetype) -o lower_third
 */

#include <kinetype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Unlike assert, this stays in an optimized build. */
#define CHECK(condition) check((condition), #condition, __LINE__)

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s is false. The last error: %s\n", line, condition, kinetype_error());
        abort();
    }
}

/* The template's plate under the name is #10131a, and the one under the role has the brand's colour. */
static const uint8_t PLATE[4] = {0x10, 0x13, 0x1a, 0xff};
static const uint8_t TEAL[4] = {0x00, 0x80, 0x80, 0xff};
static const uint8_t CLEAR[4] = {0, 0, 0, 0};

/* Draws a frame by the cues, and says how many of its pixels have a colour. */
static size_t count_pixels(KinetypeTitle *title, double time, const uint8_t color[4]) {
    KinetypeInfo info = {.size = sizeof info};
    CHECK(kinetype_get_info(title, &info) == KINETYPE_OK);
    size_t stride = (size_t)info.width * 4;
    size_t length = stride * info.height;
    uint8_t *pixels = malloc(length);
    CHECK(pixels != NULL);
    CHECK(kinetype_render(title, time, KINETYPE_LIVE, pixels, length, stride) == KINETYPE_OK);

    size_t count = 0;
    for (size_t at = 0; at < length; at += 4) {
        count += memcmp(pixels + at, color, 4) == 0;
    }
    free(pixels);
    return count;
}

static bool count_glyph(const KinetypeGlyph *glyph, void *count) {
    CHECK(strcmp(glyph->font_family, "Inter") == 0);
    ++*(size_t *)count;
    return true;
}

static size_t count_glyphs(KinetypeTitle *title, double time) {
    size_t count = 0;
    CHECK(kinetype_walk_glyphs(title, time, KINETYPE_LIVE, count_glyph, &count) == KINETYPE_OK);
    return count;
}

static KinetypePhase phase_at(const KinetypeTitle *title, double time) {
    KinetypeState state = {.size = sizeof state};
    CHECK(kinetype_get_state(title, time, &state) == KINETYPE_OK);
    return state.phase;
}

int main(void) {
    const KinetypeValue values[] = {{"name", "Ada"}, {"role", "Poet"}, {"brand", "teal"}};
    const KinetypeOptions options = {.size = sizeof options, .values = values, .value_count = 3};
    KinetypeTitle *title = NULL;
    CHECK(kinetype_open("lower-third", &options, &title) == KINETYPE_OK);
    CHECK(kinetype_set_scale(title, 0.25F) == KINETYPE_OK);

    KinetypeInfo info = {.size = sizeof info};
    CHECK(kinetype_get_info(title, &info) == KINETYPE_OK);
    CHECK(info.width == 480 && info.height == 270 && info.duration == 5 && info.variable_count == 6);
    const size_t all = (size_t)info.width * info.height;
    for (size_t index = 0; index < info.variable_count; index++) {
        KinetypeVariable variable = {.size = sizeof variable};
        CHECK(kinetype_get_variable(title, index, &variable) == KINETYPE_OK);
        printf("%s (%s): %s\n", variable.label, variable.kind, variable.value);
    }

    /* Times are on any clock of yours. The title holds for far longer than its five seconds. */
    CHECK(count_pixels(title, 99, CLEAR) == all);
    CHECK(kinetype_play(title, 100) == KINETYPE_OK);
    CHECK(phase_at(title, 100.1) == KINETYPE_ENTERING && phase_at(title, 160) == KINETYPE_HOLDING);
    CHECK(count_pixels(title, 160, TEAL) > 100);
    CHECK(count_glyphs(title, 160) == strlen("AdaPoet"));
    size_t short_plate = count_pixels(title, 160, PLATE);

    const KinetypeValue next = {"name", "Hypatia"};
    CHECK(kinetype_update(title, 161, &next, 1) == KINETYPE_OK);
    CHECK(count_glyphs(title, 170) == strlen("HypatiaPoet"));
    CHECK(count_pixels(title, 170, PLATE) > short_plate);

    const KinetypeValue wrong = {"brand", "no colour"};
    CHECK(kinetype_update(title, 171, &wrong, 1) == KINETYPE_BAD_INPUT);
    printf("As expected: %s\n", kinetype_error());

    CHECK(kinetype_stop(title, 180) == KINETYPE_OK);
    CHECK(phase_at(title, 180.1) == KINETYPE_EXITING && phase_at(title, 190) == KINETYPE_OFF);
    CHECK(count_pixels(title, 190, CLEAR) == all);

    kinetype_close(title);
    return 0;
}
