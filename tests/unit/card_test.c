#include "common/games/registry/games.h"
#include "tests/support/check.h"

static const game_option SIZE = {"size", .most = 2,
                                 .choices = (const char *const[]){"Karts", "Coupes", "Trucks"}};
static const game_option CARS = {"cars", .least = 1, .most = 200};

static int32_t parsed(const game_option *option, const char *text) {
    int32_t value = -1;
    assert_granted(option_parse(option, text, &value, &why));
    return value;
}

TEST(an_option_is_typed_as_a_number_or_a_label_and_a_mistake_lists_what_there_is) {
    assert_int_equal(parsed(&SIZE, "TRUCKS"), 2);
    assert_int_equal(parsed(&SIZE, "coupe"), 1);
    assert_int_equal(parsed(&SIZE, "0"), 0);
    assert_int_equal(parsed(&CARS, "200"), 200);
    assert_denied(option_parse(&SIZE, "bus", &(int32_t){0}, &why),
                  "size must be one of Karts, Coupes, Trucks");
    assert_denied(option_parse(&CARS, "4294967297", &(int32_t){0}, &why), "from 1 to 200");
    assert_denied(option_parse(&CARS, "5x", &(int32_t){0}, &why), "from 1 to 200");
}

TEST(every_games_card_has_what_the_menus_read) {
    const game *game = NULL;
    for (size_t i = 0; (game = game_at(i)); i++) {
        const game_card *card = game->card;
        assert_true(card->title && card->match_name && card->world_name && card->piece_name &&
                    card->score_label);
        assert_true(!card->goal_name == !card->goal_plural && !card->marker_name == !card->marker_help);
        assert_true(card->option_count <= GAME_MAX_OPTIONS && card->action_count <= GAME_MAX_ACTIONS);
        for (int option = 0; option < card->option_count; option++) {
            assert_granted(option_check(&card->options[option], card->options[option].usual, &why));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_option_is_typed_as_a_number_or_a_label_and_a_mistake_lists_what_there_is),
        cmocka_unit_test(every_games_card_has_what_the_menus_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
