/* Tests the queries about games. Usage: test_games CASES_TSV
 * CASES_TSV is the file of minimax results that the tests of all four languages share. */
#include "testing.h"

enum { MAX_LENGTH = 4096 };

/* Indexed by `caniwin_outcome`. */
static const char *const OUTCOME_NAMES[] = {"loss", "win", "draw"};

/* One row of CASES_TSV. A list is comma-separated, or "-" if it is empty. */
typedef struct {
    caniwin_game game;
    int32_t numbers[MAX_LENGTH];
    int32_t picks[MAX_LENGTH];
    size_t pick_count;
    char outcome[8];
    int distance;
    char winning_picks[MAX_LENGTH];
    char ranked_picks[MAX_LENGTH];
    char line[MAX_LENGTH];
} test_case;

/* Parses `text` into `items`, and returns their count. */
static size_t parse_list(const char *text, int32_t *items) {
    if (strcmp(text, "-") == 0) return 0;
    char tokens[MAX_LENGTH];
    strcpy(tokens, text);
    size_t count = 0;
    for (char *token = strtok(tokens, ","); token; token = strtok(NULL, ",")) {
        items[count++] = atoi(token);
    }
    return count;
}

static caniwin_ending parse_ending(const char *name) {
    if (strcmp(name, "exact") == 0) return CANIWIN_ENDING_EXACT;
    if (strcmp(name, "avoid") == 0) return CANIWIN_ENDING_AVOID;
    assert(strcmp(name, "reach") == 0);
    return CANIWIN_ENDING_REACH;
}

static void parse_case(const char *row, test_case *parsed) {
    char numbers[MAX_LENGTH], ending[8], picks[MAX_LENGTH];
    caniwin_game *game = &parsed->game;
    SET_TO_ZERO(*game);
    int field_count = sscanf(row, "%s %d %d %7s %s %7s %d %s %s %s", numbers, &game->copies,
                             &game->total, ending, picks, parsed->outcome, &parsed->distance,
                             parsed->winning_picks, parsed->ranked_picks, parsed->line);
    assert(field_count == 10);
    game->numbers = parsed->numbers;
    game->number_count = parse_list(numbers, parsed->numbers);
    game->reuse = game->copies == 0;
    game->ending = parse_ending(ending);
    parsed->pick_count = parse_list(picks, parsed->picks);
}

static void assert_list_equals(caniwin_list list, const char *expected_text) {
    int32_t expected[MAX_LENGTH];
    assert(list.count == parse_list(expected_text, expected));
    for (size_t i = 0; i < list.count; i++) assert(list.items[i] == expected[i]);
}

/* Writes the ranked picks as CASES_TSV does: a list of `pick:outcome:distance`. */
static void format_ranked_picks(const caniwin_game_analysis *analysis, char *text) {
    strcpy(text, "-");
    for (size_t i = 0; i < analysis->pick_count; i++) {
        caniwin_ranked_pick ranked = analysis->picks[i];
        text += sprintf(text, "%s%d:%s:%d", i == 0 ? "" : ",", ranked.pick,
                        OUTCOME_NAMES[ranked.outcome], ranked.distance);
    }
}

static void assert_analysis(const test_case *expected, const caniwin_game_analysis *analysis) {
    char ranked_picks[MAX_LENGTH];
    format_ranked_picks(analysis, ranked_picks);
    assert(strcmp(ranked_picks, expected->ranked_picks) == 0);
    assert(strcmp(OUTCOME_NAMES[analysis->outcome], expected->outcome) == 0);
    assert(analysis->distance == expected->distance);
    assert_list_equals(analysis->line, expected->line);
}

static void assert_state(const test_case *input, const caniwin_game_analysis *analysis) {
    caniwin_state state;
    ASSERT_OK(caniwin_game_state(&input->game, input->picks, input->pick_count, &state));
    assert(state.picks.count == analysis->pick_count);
    assert(state.is_over == (analysis->pick_count == 0));
    if (state.is_over) assert(state.result == analysis->outcome);
    caniwin_state_free(&state);
}

static void assert_perfect_reply_preserves_outcome(const test_case *input,
                                                   const caniwin_options *options,
                                                   const caniwin_game_analysis *analysis) {
    int32_t reply;
    ASSERT_OK(caniwin_game_reply(&input->game, input->picks, input->pick_count,
                                 CANIWIN_LEVEL_PERFECT, 464, options, &reply));
    bool preserves_outcome = false;
    for (size_t i = 0; i < analysis->pick_count; i++) {
        caniwin_ranked_pick ranked = analysis->picks[i];
        if (ranked.pick == reply) preserves_outcome = ranked.outcome == analysis->outcome;
    }
    assert(analysis->pick_count == 0 ? reply == 0 : preserves_outcome);
}

/* Plays the worst pick, which is a mistake exactly if it changes the outcome. */
static void assert_worst_pick_is_classified(const test_case *input, const caniwin_options *options,
                                            const caniwin_game_analysis *analysis) {
    caniwin_ranked_pick worst = analysis->picks[analysis->pick_count - 1];
    size_t worst_index = input->pick_count;
    int32_t picks[MAX_LENGTH];
    memcpy(picks, input->picks, sizeof picks);
    picks[worst_index] = worst.pick;

    caniwin_list mistakes;
    ASSERT_OK(caniwin_game_mistakes(&input->game, picks, worst_index + 1, options, &mistakes));
    bool is_reported =
        mistakes.count > 0 && (size_t)mistakes.items[mistakes.count - 1] == worst_index;
    assert(is_reported == (worst.outcome != analysis->outcome));
    caniwin_list_free(&mistakes);
}

static void run_case(const test_case *expected, const caniwin_options *options) {
    const caniwin_game *game = &expected->game;
    const int32_t *picks = expected->picks;
    size_t pick_count = expected->pick_count;

    caniwin_outcome outcome;
    ASSERT_OK(caniwin_game_outcome(game, picks, pick_count, options, &outcome));
    assert(strcmp(OUTCOME_NAMES[outcome], expected->outcome) == 0);

    caniwin_list winning_picks;
    ASSERT_OK(caniwin_game_winning_picks(game, picks, pick_count, options, &winning_picks));
    assert_list_equals(winning_picks, expected->winning_picks);
    caniwin_list_free(&winning_picks);

    int32_t best_pick;
    ASSERT_OK(caniwin_game_best_pick(game, picks, pick_count, options, &best_pick));
    /* `atoi` returns the first pick of the list, or 0 for "-". */
    assert(best_pick == atoi(expected->ranked_picks));

    caniwin_game_analysis analysis;
    ASSERT_OK(caniwin_game_analyze(game, picks, pick_count, options, &analysis));
    assert_analysis(expected, &analysis);
    assert_state(expected, &analysis);
    assert_perfect_reply_preserves_outcome(expected, options, &analysis);
    if (analysis.pick_count > 0) assert_worst_pick_is_classified(expected, options, &analysis);
    caniwin_game_analysis_free(&analysis);
}

/* With a null `table`, passes null options. */
static void test_queries_match_shared_cases(const char *cases_path, const caniwin_table *table) {
    caniwin_options options;
    SET_TO_ZERO(options);
    options.table = table;

    FILE *file = fopen(cases_path, "r");
    assert(file);
    char row[MAX_LENGTH];
    int case_count = 0;
    while (fgets(row, sizeof row, file)) {
        bool is_comment_or_header = row[0] == '#' || strncmp(row, "numbers", 7) == 0;
        if (is_comment_or_header) continue;
        test_case parsed;
        parse_case(row, &parsed);
        run_case(&parsed, table ? &options : NULL);
        case_count++;
    }
    assert(case_count > 100);
    fclose(file);
}

static caniwin_game create_game(int32_t m, int32_t total) {
    caniwin_game game;
    SET_TO_ZERO(game);
    game.m = m;
    game.total = total;
    return game;
}

static void test_state_counts_unused_copies(void) {
    const int32_t picks[] = {2, 2};
    caniwin_game game = create_game(3, 9);
    game.copies = 2;
    caniwin_state state;
    ASSERT_OK(caniwin_game_state(&game, picks, 2, &state));
    assert(state.card_count == 3 && state.cards[1].number == 2 && state.cards[1].copies == 0);
    assert(state.remaining == 5 && state.picks.count == 2 && state.picks.items[1] == 3);

    /* A second call and a null pointer do nothing. */
    caniwin_state_free(&state);
    caniwin_state_free(&state);
    caniwin_state_free(NULL);
}

static void test_invalid_games_return_error_status(void) {
    const int32_t duplicates[] = {2, 2};
    caniwin_state state;
    int32_t pick;

    caniwin_game game = create_game(3, 9);
    ASSERT_STATUS(BAD_PICK, caniwin_game_best_pick(&game, duplicates, 2, NULL, &pick));
    ASSERT_STATUS(NULL_POINTER, caniwin_game_best_pick(NULL, NULL, 0, NULL, &pick));
    ASSERT_STATUS(BAD_GAME, caniwin_game_reply(&game, NULL, 0, -1, 0, NULL, &pick));

    caniwin_game zero_m = create_game(0, 0);
    ASSERT_STATUS(BAD_M, caniwin_game_state(&zero_m, NULL, 0, &state));

    caniwin_game unknown_ending = game;
    unknown_ending.ending = 3;
    ASSERT_STATUS(BAD_GAME, caniwin_game_state(&unknown_ending, NULL, 0, &state));

    caniwin_game m_with_numbers = game;
    m_with_numbers.numbers = duplicates;
    m_with_numbers.number_count = 2;
    ASSERT_STATUS(BAD_GAME, caniwin_game_state(&m_with_numbers, NULL, 0, &state));

    caniwin_game copies_with_reuse = game;
    copies_with_reuse.copies = 2;
    copies_with_reuse.reuse = true;
    ASSERT_STATUS(BAD_GAME, caniwin_game_state(&copies_with_reuse, NULL, 0, &state));
}

static void test_memory_limit_reports_required_bytes(void) {
    caniwin_game game = create_game(24, 170);
    uint64_t required_bytes = 0;
    caniwin_options options;
    SET_TO_ZERO(options);
    options.memory = 1000;
    options.needed = &required_bytes;
    caniwin_game_analysis analysis;
    ASSERT_STATUS(TOO_LARGE, caniwin_game_analyze(&game, NULL, 0, &options, &analysis));
    assert(required_bytes > options.memory);
}

static bool count_call_and_stop(void *call_count, uint64_t done, uint64_t total) {
    assert(done <= total);
    ++*(int *)call_count;
    return false;
}

static void test_progress_callback_stops_solve(void) {
    caniwin_game game = create_game(24, 170);
    int call_count = 0;
    caniwin_options options;
    SET_TO_ZERO(options);
    options.progress = count_call_and_stop;
    options.context = &call_count;
    caniwin_game_analysis analysis;
    ASSERT_STATUS(STOPPED, caniwin_game_analyze(&game, NULL, 0, &options, &analysis));
    assert(call_count == 1);
}

/* After a first pick of 499, the reply cannot reach 1500, and some third pick can. */
static void test_short_game_with_many_numbers_is_solved(void) {
    caniwin_game game = create_game(1000, 1500);
    caniwin_game_analysis analysis;
    ASSERT_OK(caniwin_game_analyze(&game, NULL, 0, NULL, &analysis));
    assert(analysis.outcome == CANIWIN_OUTCOME_WIN && analysis.distance == 3);
    caniwin_game_analysis_free(&analysis);
}

/* With the reusable numbers 1 to 4, the winner always leaves a multiple of 5. */
static void test_totals_list_outcomes_and_period(void) {
    caniwin_game game = create_game(4, 23);
    game.reuse = true;
    game.ending = CANIWIN_ENDING_EXACT;
    caniwin_totals totals;
    ASSERT_OK(caniwin_game_totals(&game, NULL, &totals));
    assert(totals.count == 23 && totals.period_start == 1 && totals.period_length == 5);
    for (int total = 1; total <= 23; total++) {
        caniwin_total row = totals.totals[total - 1];
        assert(row.total == total);
        if (total % 5 == 0) {
            assert(row.outcome == CANIWIN_OUTCOME_LOSS && row.winning_picks.count == 0);
        } else {
            assert(row.outcome == CANIWIN_OUTCOME_WIN && row.winning_picks.count == 1);
            assert(row.winning_picks.items[0] == total % 5);
        }
    }

    /* A second call and a null pointer do nothing. */
    caniwin_totals_free(&totals);
    caniwin_totals_free(&totals);
    caniwin_totals_free(NULL);

    game.total = INT32_MAX;
    ASSERT_STATUS(TOO_LARGE, caniwin_game_totals(&game, NULL, &totals));
}

/* A million rows take 24 MB, and their 800,000 lists at least 16 bytes each. */
static void test_totals_count_lists_against_memory_limit(void) {
    caniwin_game game = create_game(4, 1000000);
    game.reuse = true;
    uint64_t required_bytes = 0;
    caniwin_options options;
    SET_TO_ZERO(options);
    options.memory = 36000000;
    options.needed = &required_bytes;
    caniwin_totals totals;
    ASSERT_STATUS(TOO_LARGE, caniwin_game_totals(&game, &options, &totals));
    assert(required_bytes >= 36800000);
}

int main(int argc, char **argv) {
    assert(argc == 2);
    const char *cases_path = argv[1];
    RUN_TEST(test_queries_match_shared_cases(cases_path, NULL));
    RUN_TEST(test_queries_match_shared_cases(cases_path, caniwin_builtin_positions()));
    RUN_TEST(test_queries_match_shared_cases(cases_path, caniwin_builtin_distances()));
    RUN_TEST(test_state_counts_unused_copies());
    RUN_TEST(test_invalid_games_return_error_status());
    RUN_TEST(test_memory_limit_reports_required_bytes());
    RUN_TEST(test_progress_callback_stops_solve());
    RUN_TEST(test_short_game_with_many_numbers_is_solved());
    RUN_TEST(test_totals_list_outcomes_and_period());
    RUN_TEST(test_totals_count_lists_against_memory_limit());
    caniwin_forget();
}
