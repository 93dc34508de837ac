/* Tests the lookups. Usage: test_tables OPENINGS_FILE POSITIONS_21_TABLE
 * Each line of OPENINGS_FILE is `m total expected`, where `expected` is 1 if the first player wins.
 */
#include "testing.h"

static void test_openings_match_expected_answers(const char *openings_path) {
    FILE *file = fopen(openings_path, "r");
    assert(file);
    int m, total, expected;
    int case_count = 0;
    while (fscanf(file, "%d %d %d", &m, &total, &expected) == 3) {
        bool won;
        caniwin_outcome outcome;
        ASSERT_OK(caniwin_can_i_win(m, total, &won));
        ASSERT_OK(caniwin_probe_opening(m, total, &outcome));
        assert(won == (expected == 1));
        assert(won == (outcome == CANIWIN_OUTCOME_WIN));
        assert((outcome == CANIWIN_OUTCOME_DRAW) == (total > m * (m + 1) / 2));
        case_count++;
    }
    assert(case_count == 6020);
    fclose(file);
}

static void test_best_picks_follow_best_line(const caniwin_table *table) {
    caniwin_position position;
    ASSERT_OK(caniwin_position_after(4, 6, NULL, 0, &position));

    uint64_t winning_mask;
    int32_t pick;
    ASSERT_OK(caniwin_winning_picks(table, position, &winning_mask));
    ASSERT_OK(caniwin_sound_pick(table, position, &pick));
    assert(winning_mask == 1 && pick == 1);

    caniwin_analysis analysis;
    ASSERT_OK(caniwin_analyze(table, position, &analysis));
    assert(analysis.outcome == CANIWIN_OUTCOME_WIN && analysis.distance == 3);
    assert(analysis.pick_count == 4);
    assert(analysis.picks[3].pick == 4 && analysis.picks[3].distance == 2);

    for (int turn = 0; turn < 3; turn++) {
        assert(!caniwin_is_over(position));
        ASSERT_OK(caniwin_best_pick(table, position, &pick));
        assert(pick == turn + 1 && pick == analysis.line[turn]);
        ASSERT_OK(caniwin_play(position, pick, &position));
    }

    caniwin_outcome outcome;
    ASSERT_OK(caniwin_probe(table, position, &outcome));
    ASSERT_OK(caniwin_best_pick(table, position, &pick));
    assert(caniwin_is_over(position) && outcome == CANIWIN_OUTCOME_LOSS && pick == 0);
}

static void test_unreachable_total_is_draw(void) {
    caniwin_analysis analysis;
    ASSERT_OK(caniwin_analyze_game(caniwin_builtin_positions(), 2, 9, NULL, 0, &analysis));
    assert(analysis.outcome == CANIWIN_OUTCOME_DRAW && analysis.distance == -1);
}

static void test_position_from_pool_sets_mask_bits(void) {
    const int32_t numbers[] = {5, 2, 3};
    caniwin_position position;
    ASSERT_OK(caniwin_position_from_pool(numbers, 3, 7, &position));
    assert(position.pool == 0x16 && position.remaining == 7);
}

static void assert_table_metadata(const caniwin_table *table, caniwin_kind expected_kind,
                                  int32_t expected_max_m) {
    caniwin_kind kind;
    int32_t max_m;
    ASSERT_OK(caniwin_table_kind(table, &kind));
    ASSERT_OK(caniwin_table_max_m(table, &max_m));
    assert(kind == expected_kind && max_m == expected_max_m);
}

static void test_builtin_tables_report_kind_and_max_m(void) {
    assert_table_metadata(caniwin_builtin_openings(), CANIWIN_KIND_OPENINGS, 32);
    assert_table_metadata(caniwin_builtin_positions(), CANIWIN_KIND_POSITIONS, 20);
    assert_table_metadata(caniwin_builtin_distances(), CANIWIN_KIND_DISTANCES, 20);
}

typedef caniwin_status (*open_function)(const char *path, caniwin_table **table);

static void test_table_file_answers_queries(open_function open_table, const char *table_path) {
    caniwin_table *table;
    ASSERT_OK(open_table(table_path, &table));
    assert_table_metadata(table, CANIWIN_KIND_POSITIONS, 21);

    caniwin_outcome outcome;
    bool won;
    ASSERT_OK(caniwin_table_probe_opening(table, 21, 22, &outcome));
    ASSERT_OK(caniwin_table_can_i_win(table, 21, 22, &won));
    assert(outcome == CANIWIN_OUTCOME_LOSS && !won);
    ASSERT_STATUS(NOT_COVERED, caniwin_table_can_i_win(table, 22, 50, &won));
    caniwin_table_free(table);
}

static void test_invalid_tables_are_rejected(const char *text_file_path) {
    caniwin_table *table = NULL;
    ASSERT_STATUS(IO, caniwin_table_read("missing.ciw", &table));
    ASSERT_STATUS(FOREIGN_TABLE, caniwin_table_map(text_file_path, &table));
    ASSERT_STATUS(FOREIGN_TABLE, caniwin_table_map_header_only(text_file_path, &table));
    ASSERT_STATUS(TRUNCATED_TABLE, caniwin_table_borrow((const uint8_t *)"caniwin", 7, &table));
    assert(table == NULL);
    caniwin_table_free(table);
}

/* Copies a file, and inverts the last byte of the copy. */
static void copy_with_damage(const char *source_path, const char *destination_path) {
    FILE *source = fopen(source_path, "rb");
    FILE *destination = fopen(destination_path, "wb");
    assert(source && destination);
    char buffer[1 << 16];
    size_t byte_count;
    char last_byte = 0;
    while ((byte_count = fread(buffer, 1, sizeof buffer, source)) > 0) {
        assert(fwrite(buffer, 1, byte_count, destination) == byte_count);
        last_byte = buffer[byte_count - 1];
    }
    assert(fseek(destination, -1, SEEK_END) == 0);
    assert(fputc(~last_byte, destination) != EOF);
    fclose(source);
    assert(fclose(destination) == 0);
}

static void test_header_only_map_skips_checksum(const char *table_path) {
    copy_with_damage(table_path, "damaged.ciw");
    caniwin_table *table;
    ASSERT_STATUS(DAMAGED_TABLE, caniwin_table_map("damaged.ciw", &table));
    ASSERT_OK(caniwin_table_map_header_only("damaged.ciw", &table));
    caniwin_table_free(table);
}

static void test_invalid_arguments_return_error_status(void) {
    const caniwin_table *positions = caniwin_builtin_positions();
    const int32_t duplicates[] = {2, 2};
    caniwin_position position = {UINT64_MAX, 100};
    caniwin_position opening = {0x3FF, 40};
    caniwin_outcome outcome;
    caniwin_table *table;
    int32_t distance;
    bool won;
    ASSERT_STATUS(BAD_M, caniwin_can_i_win(0, 1, &won));
    ASSERT_STATUS(NOT_COVERED, caniwin_can_i_win(INT32_MAX - 9, INT32_MAX, &won));
    ASSERT_STATUS(NULL_POINTER, caniwin_can_i_win(1, 1, NULL));
    ASSERT_STATUS(NULL_POINTER, caniwin_probe(NULL, position, &outcome));
    ASSERT_STATUS(NOT_COVERED, caniwin_probe(positions, position, &outcome));
    ASSERT_STATUS(NOT_COVERED, caniwin_probe_distance(positions, opening, &distance));
    ASSERT_STATUS(BAD_PICK, caniwin_play(position, INT32_MIN, &position));
    ASSERT_STATUS(BAD_PICK, caniwin_position_after(5, 9, duplicates, 2, &position));
    ASSERT_STATUS(NULL_POINTER, caniwin_position_after(5, 9, NULL, 2, &position));
    ASSERT_STATUS(BAD_GAME, caniwin_position_from_pool(duplicates, 2, 3, &position));
    ASSERT_STATUS(NULL_POINTER, caniwin_table_read(NULL, &table));
}

static void test_status_messages_match_status_codes(void) {
    assert(strstr(caniwin_status_message(CANIWIN_STATUS_NEWER_TABLE), "newer"));
    assert(strstr(caniwin_status_message(CANIWIN_STATUS_STOPPED), "stopped"));
    assert(strstr(caniwin_status_message(-1), "unknown"));
    assert(strstr(caniwin_status_message(CANIWIN_STATUS_STOPPED + 1), "unknown"));
}

int main(int argc, char **argv) {
    assert(argc == 3);
    const char *openings_path = argv[1];
    const char *table_path = argv[2];
    RUN_TEST(test_openings_match_expected_answers(openings_path));
    RUN_TEST(test_best_picks_follow_best_line(caniwin_builtin_positions()));
    RUN_TEST(test_best_picks_follow_best_line(caniwin_builtin_distances()));
    RUN_TEST(test_unreachable_total_is_draw());
    RUN_TEST(test_position_from_pool_sets_mask_bits());
    RUN_TEST(test_builtin_tables_report_kind_and_max_m());
    RUN_TEST(test_table_file_answers_queries(caniwin_table_read, table_path));
    RUN_TEST(test_table_file_answers_queries(caniwin_table_map, table_path));
    RUN_TEST(test_table_file_answers_queries(caniwin_table_map_header_only, table_path));
    RUN_TEST(test_invalid_tables_are_rejected(openings_path));
    RUN_TEST(test_header_only_map_skips_checksum(table_path));
    RUN_TEST(test_invalid_arguments_return_error_status());
    RUN_TEST(test_status_messages_match_status_codes());
}
