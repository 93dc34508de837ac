/* Compares the bulk lookups and the distances with a minimax, on every position with m = 6. */
#include "testing.h"

enum { M = 6, POOL_COUNT = 1 << M, AMOUNT_COUNT = 24, POSITION_COUNT = POOL_COUNT * AMOUNT_COUNT };

/* The index at which the tests of errors place a position that no built-in table covers. */
enum { BAD_INDEX = 1000 };

static uint64_t pools[POSITION_COUNT];
static int32_t amounts[POSITION_COUNT];
static caniwin_label expected_labels[POSITION_COUNT];

/* Ranks results: shorter wins score higher, and so do longer losses. */
static int compute_score(caniwin_outcome outcome, int32_t distance) {
    if (outcome == CANIWIN_OUTCOME_DRAW) return 0;
    return outcome == CANIWIN_OUTCOME_WIN ? 100 - distance : distance - 100;
}

static caniwin_label run_minimax(uint64_t pool, int32_t remaining) {
    caniwin_label label;
    SET_TO_ZERO(label);
    label.outcome = remaining <= 0 ? CANIWIN_OUTCOME_LOSS : CANIWIN_OUTCOME_DRAW;
    label.distance = remaining <= 0 ? 0 : -1;
    if (remaining <= 0) return label;

    for (int32_t number = 1; number <= M; number++) {
        uint64_t bit = UINT64_C(1) << (number - 1);
        if (!(pool & bit)) continue;
        caniwin_label child = run_minimax(pool ^ bit, remaining - number);
        caniwin_outcome outcome = CANIWIN_OUTCOME_DRAW;
        if (child.outcome == CANIWIN_OUTCOME_LOSS) outcome = CANIWIN_OUTCOME_WIN;
        if (child.outcome == CANIWIN_OUTCOME_WIN) outcome = CANIWIN_OUTCOME_LOSS;
        int32_t distance = outcome == CANIWIN_OUTCOME_DRAW ? -1 : child.distance + 1;

        if (outcome == CANIWIN_OUTCOME_WIN) label.winning_picks |= bit;
        bool is_better =
            compute_score(outcome, distance) > compute_score(label.outcome, label.distance);
        if (label.best_pick == 0 || is_better) {
            label.outcome = outcome;
            label.distance = distance;
            label.best_pick = number;
        }
    }
    return label;
}

static void set_position(int index) {
    pools[index] = index % POOL_COUNT;
    amounts[index] = index / POOL_COUNT;
}

static void set_uncovered_position(int index) {
    pools[index] = UINT64_MAX;
    amounts[index] = 100;
}

/* Compares the first `count` codes of `caniwin_probe_many` with the minimax. */
static void assert_outcome_codes(const int8_t *codes, int count) {
    for (int i = 0; i < count; i++) {
        caniwin_outcome expected = expected_labels[i].outcome;
        assert(codes[i] == (expected == CANIWIN_OUTCOME_WIN) - (expected == CANIWIN_OUTCOME_LOSS));
    }
}

/* Compares the first `count` labels with the minimax. */
static void assert_labels(const caniwin_label *labels, int count) {
    for (int i = 0; i < count; i++) {
        assert(labels[i].outcome == expected_labels[i].outcome);
        assert(labels[i].distance == expected_labels[i].distance);
        assert(labels[i].best_pick == expected_labels[i].best_pick);
        assert(labels[i].winning_picks == expected_labels[i].winning_picks);
    }
}

static void test_probe_many_matches_minimax(const caniwin_table *table) {
    int8_t codes[POSITION_COUNT];
    ASSERT_OK(caniwin_probe_many(table, pools, amounts, POSITION_COUNT, codes, NULL));
    assert_outcome_codes(codes, POSITION_COUNT);
}

static void test_label_positions_matches_minimax(void) {
    const caniwin_table *table = caniwin_builtin_distances();
    caniwin_label labels[POSITION_COUNT];
    ASSERT_OK(caniwin_label_positions(table, pools, amounts, POSITION_COUNT, labels, NULL));
    assert_labels(labels, POSITION_COUNT);
}

static void test_distance_and_best_pick_match_minimax(void) {
    for (int i = 0; i < POSITION_COUNT; i++) {
        caniwin_position position = {pools[i], amounts[i]};
        int32_t distance, best_pick;
        ASSERT_OK(caniwin_probe_distance(caniwin_builtin_distances(), position, &distance));
        ASSERT_OK(caniwin_best_pick(caniwin_builtin_distances(), position, &best_pick));
        assert(distance == expected_labels[i].distance);
        assert(best_pick == expected_labels[i].best_pick);
    }
}

static void test_failure_reports_index_and_writes_preceding_rows(void) {
    const caniwin_table *table = caniwin_builtin_distances();
    set_uncovered_position(BAD_INDEX);

    int8_t codes[POSITION_COUNT];
    size_t bad_index = 0;
    ASSERT_STATUS(NOT_COVERED,
                  caniwin_probe_many(table, pools, amounts, POSITION_COUNT, codes, &bad_index));
    assert(bad_index == BAD_INDEX);
    assert_outcome_codes(codes, BAD_INDEX);

    caniwin_label labels[POSITION_COUNT];
    bad_index = 0;
    ASSERT_STATUS(NOT_COVERED, caniwin_label_positions(table, pools, amounts, POSITION_COUNT,
                                                       labels, &bad_index));
    assert(bad_index == BAD_INDEX);
    assert_labels(labels, BAD_INDEX);

    set_position(BAD_INDEX);
}

static void test_null_arrays_require_zero_count(void) {
    const caniwin_table *table = caniwin_builtin_distances();
    ASSERT_STATUS(NULL_POINTER, caniwin_probe_many(table, pools, amounts, 1, NULL, NULL));
    ASSERT_STATUS(NULL_POINTER, caniwin_label_positions(table, pools, amounts, 1, NULL, NULL));
    ASSERT_OK(caniwin_probe_many(table, NULL, NULL, 0, NULL, NULL));
    ASSERT_OK(caniwin_label_positions(table, NULL, NULL, 0, NULL, NULL));
}

int main(void) {
    for (int i = 0; i < POSITION_COUNT; i++) {
        set_position(i);
        expected_labels[i] = run_minimax(pools[i], amounts[i]);
    }
    RUN_TEST(test_probe_many_matches_minimax(caniwin_builtin_positions()));
    RUN_TEST(test_probe_many_matches_minimax(caniwin_builtin_distances()));
    RUN_TEST(test_label_positions_matches_minimax());
    RUN_TEST(test_distance_and_best_pick_match_minimax());
    RUN_TEST(test_failure_reports_index_and_writes_preceding_rows());
    RUN_TEST(test_null_arrays_require_zero_count());
}
