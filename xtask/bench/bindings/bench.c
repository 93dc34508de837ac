/* Benchmarks the installed C library. Usage: bench POSITIONS_24_TABLE
 *
 * Prints one tab-separated line for each row: its name, the maximum ratio to the baseline, the
 * baseline's name, the seconds per call in each run, and the baseline's seconds per call in each
 * run. The runs of the two alternate. */
#include <caniwin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    RUN_COUNT = 15,
    /* The calls in one run of a fast function, and of a slower one. */
    LARGE_CALL_COUNT = 1 << 21,
    SMALL_CALL_COUNT = 1 << 16,
    /* The sum of the numbers 1 to 20. */
    MAX_TOTAL = 210,
    /* A mask is summed in two halves of this many bits. */
    HALF_MASK_BITS = 12,
    HALF_MASK_COUNT = 1 << HALF_MASK_BITS,
};

static int32_t opening_ms[LARGE_CALL_COUNT];
static int32_t opening_totals[LARGE_CALL_COUNT];
static uint64_t pools[LARGE_CALL_COUNT];
static int32_t amounts[LARGE_CALL_COUNT];
static int8_t table_outcomes[LARGE_CALL_COUNT];
static int8_t bitset_outcomes[LARGE_CALL_COUNT];
static caniwin_label labels[SMALL_CALL_COUNT];
static uint8_t half_mask_sums[2][HALF_MASK_COUNT];

/* The table of positions under test. */
static const caniwin_table *table;
static int32_t max_m;
/* The baseline: the outcomes of `table` as 2^max_m bits for each slack. A set bit is a win. */
static uint64_t *flat_bitset;

static void exit_with_error(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void check_status(caniwin_status status) {
    if (status != CANIWIN_STATUS_OK) exit_with_error(caniwin_status_message(status));
}

static void initialize_half_mask_sums(void) {
    for (int half = 0; half < 2; half++) {
        for (int mask = 0; mask < HALF_MASK_COUNT; mask++) {
            for (int bit = 0; bit < HALF_MASK_BITS; bit++) {
                if (mask >> bit & 1) half_mask_sums[half][mask] += half * HALF_MASK_BITS + bit + 1;
            }
        }
    }
}

static int sum_pool(uint64_t pool) {
    return half_mask_sums[0][pool % HALF_MASK_COUNT] + half_mask_sums[1][pool >> HALF_MASK_BITS];
}

static uint64_t get_bitset_index(int row) {
    uint64_t slack = (uint64_t)(sum_pool(pools[row]) - amounts[row]);
    return slack << max_m | pools[row];
}

static caniwin_position get_position(int row) {
    return (caniwin_position){pools[row], amounts[row]};
}

static void run_can_i_win(void) {
    bool won;
    for (int i = 0; i < LARGE_CALL_COUNT; i++)
        caniwin_can_i_win(opening_ms[i], opening_totals[i], &won);
}

static void run_empty_function(void) {
    for (int i = 0; i < LARGE_CALL_COUNT; i++) caniwin_version();
}

static void run_position_after(void) {
    /* The picks sum to 40, so every total from 41 leaves the game unfinished. */
    const int32_t picks[] = {3, 17, 8, 12};
    caniwin_position position;
    for (int i = 0; i < SMALL_CALL_COUNT; i++) {
        check_status(caniwin_position_after(20, 41 + opening_totals[i], picks, 4, &position));
    }
}

static void run_probe(void) {
    caniwin_outcome outcome;
    for (int i = 0; i < LARGE_CALL_COUNT; i++) caniwin_probe(table, get_position(i), &outcome);
}

static void run_probe_many(void) {
    check_status(caniwin_probe_many(table, pools, amounts, LARGE_CALL_COUNT, table_outcomes, NULL));
}

static void run_bitset_probe(void) {
    for (int i = 0; i < LARGE_CALL_COUNT; i++) {
        uint64_t index = get_bitset_index(i);
        int is_win = flat_bitset[index / 64] >> index % 64 & 1;
        bitset_outcomes[i] = (int8_t)(2 * is_win - 1);
    }
}

static void run_probe_distance(void) {
    const caniwin_table *distances = caniwin_builtin_distances();
    int32_t distance;
    for (int i = 0; i < LARGE_CALL_COUNT; i++)
        caniwin_probe_distance(distances, get_position(i), &distance);
}

static void run_winning_picks(void) {
    uint64_t picks;
    for (int i = 0; i < SMALL_CALL_COUNT; i++) {
        check_status(caniwin_winning_picks(table, get_position(i), &picks));
    }
}

static void run_best_pick(void) {
    const caniwin_table *distances = caniwin_builtin_distances();
    int32_t pick;
    for (int i = 0; i < SMALL_CALL_COUNT; i++) {
        check_status(caniwin_best_pick(distances, get_position(i), &pick));
    }
}

static void run_label_positions(void) {
    const caniwin_table *distances = caniwin_builtin_distances();
    check_status(
        caniwin_label_positions(distances, pools, amounts, SMALL_CALL_COUNT, labels, NULL));
}

static void run_table_analysis(void) {
    caniwin_analysis analysis;
    for (int total = 1; total <= MAX_TOTAL; total++) {
        check_status(caniwin_analyze_game(table, 20, total, NULL, 0, &analysis));
    }
}

static void run_solver_analysis(void) {
    caniwin_game_analysis analysis;
    for (int total = 1; total <= MAX_TOTAL; total++) {
        caniwin_game game = {.m = 20, .total = total};
        check_status(caniwin_game_analyze(&game, NULL, 0, NULL, &analysis));
        caniwin_game_analysis_free(&analysis);
    }
}

static void run_opponent(void) {
    int32_t pick;
    for (int total = 1; total <= MAX_TOTAL; total++) {
        caniwin_game game = {.m = 20, .total = total};
        check_status(caniwin_game_reply(&game, NULL, 0, CANIWIN_LEVEL_PERFECT, 464, NULL, &pick));
    }
}

typedef void (*workload)(void);

/* One row of output. `max_ratio`, `baseline_name` and `baseline` may be null. */
typedef struct {
    const char *name;
    workload subject;
    int call_count;
    const char *max_ratio;
    const char *baseline_name;
    workload baseline;
} benchmark;

static double measure_seconds(workload run) {
    /* Otherwise the solver's cache would answer every run after the first. */
    caniwin_forget();
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    run();
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
}

static void print_times(const double *seconds, int call_count) {
    for (int run = 0; run < RUN_COUNT; run++)
        printf("%s%g", run == 0 ? "" : " ", seconds[run] / call_count);
}

static void run_benchmark(benchmark row) {
    double subject_seconds[RUN_COUNT];
    double baseline_seconds[RUN_COUNT];
    for (int run = 0; run < RUN_COUNT; run++) {
        subject_seconds[run] = measure_seconds(row.subject);
        if (row.baseline) baseline_seconds[run] = measure_seconds(row.baseline);
    }
    printf("%s\t%s\t%s\t", row.name, row.max_ratio ? row.max_ratio : "",
           row.baseline_name ? row.baseline_name : "");
    print_times(subject_seconds, row.call_count);
    putchar('\t');
    if (row.baseline) print_times(baseline_seconds, row.call_count);
    putchar('\n');
}

/* Draws `pools` and `amounts` uniformly from the positions that `table` stores. */
static void sample_positions(int slack_count) {
    for (int i = 0; i < LARGE_CALL_COUNT; i++) {
        do {
            pools[i] = (uint64_t)rand() % (1u << max_m);
            amounts[i] = sum_pool(pools[i]) - rand() % slack_count;
        } while (amounts[i] <= 0);
    }
}

/* Writes every page, as a complete bitset would. Only the bits of the sampled positions are valid.
 */
static void build_flat_bitset(int slack_count) {
    size_t byte_count = ((size_t)slack_count << max_m) / 8;
    flat_bitset = malloc(byte_count);
    if (!flat_bitset) exit_with_error("cannot allocate the flat bitset");
    memset(flat_bitset, 0xFF, byte_count);
    for (int i = 0; i < LARGE_CALL_COUNT; i++) {
        caniwin_outcome outcome;
        check_status(caniwin_probe(table, get_position(i), &outcome));
        uint64_t index = get_bitset_index(i);
        if (outcome == CANIWIN_OUTCOME_LOSS) flat_bitset[index / 64] &= ~(1ull << index % 64);
    }
}

/* Selects `positions` as the table under test, and compares its probes with the flat bitset. */
static void run_probe_benchmarks(const caniwin_table *positions, const char *probe_name,
                                 const char *probe_many_name) {
    table = positions;
    check_status(caniwin_table_max_m(table, &max_m));
    if (max_m > 2 * HALF_MASK_BITS) exit_with_error("the table's max_m must not exceed 24");
    int slack_count = max_m * (max_m + 1) / 2;
    sample_positions(slack_count);
    build_flat_bitset(slack_count);

    run_benchmark((benchmark){
        .name = probe_name,
        .subject = run_probe,
        .call_count = LARGE_CALL_COUNT,
        .baseline_name = "flat bitset",
        .baseline = run_bitset_probe,
    });
    run_benchmark((benchmark){
        .name = probe_many_name,
        .subject = run_probe_many,
        .call_count = LARGE_CALL_COUNT,
        .max_ratio = "1.5",
        .baseline_name = "flat bitset",
        .baseline = run_bitset_probe,
    });
    if (memcmp(table_outcomes, bitset_outcomes, sizeof table_outcomes) != 0) {
        exit_with_error("caniwin_probe_many disagrees with the flat bitset");
    }
    free(flat_bitset);
}

static const benchmark OPENING_BENCHMARKS[] = {
    {
        .name = "C query",
        .subject = run_can_i_win,
        .call_count = LARGE_CALL_COUNT,
        .max_ratio = "2",
        .baseline_name = "`caniwin_version`, an empty function",
        .baseline = run_empty_function,
    },
    {
        .name = "C position after four picks",
        .subject = run_position_after,
        .call_count = SMALL_CALL_COUNT,
    },
};

/* These use the built-in tables. The harness times a named baseline that has no workload. */
static const benchmark M_20_BENCHMARKS[] = {
    {
        .name = "C winning picks, table to 20",
        .subject = run_winning_picks,
        .call_count = SMALL_CALL_COUNT,
    },
    {
        .name = "C `probe_distance`, table to 20",
        .subject = run_probe_distance,
        .call_count = LARGE_CALL_COUNT,
        .max_ratio = "1.5",
        .baseline_name = "`probe`",
        .baseline = run_probe,
    },
    {
        .name = "C `best_pick`, distances to 20",
        .subject = run_best_pick,
        .call_count = SMALL_CALL_COUNT,
        .max_ratio = "2.5",
        .baseline_name = "`winning_picks`",
        .baseline = run_winning_picks,
    },
    {
        .name = "C `label_positions`, distances to 20",
        .subject = run_label_positions,
        .call_count = SMALL_CALL_COUNT,
        .baseline_name = "`best_pick`",
        .baseline = run_best_pick,
    },
    {
        .name = "C analysis from the table at m = 20, mean",
        .subject = run_table_analysis,
        .call_count = MAX_TOTAL,
        .baseline_name = "`Table::analyze_game`",
    },
    {
        .name = "C analysis at m = 20, mean",
        .subject = run_solver_analysis,
        .call_count = MAX_TOTAL,
        .baseline_name = "`Solver::analyze`",
    },
    {
        .name = "C opponent at m = 20, mean",
        .subject = run_opponent,
        .call_count = MAX_TOTAL,
    },
};

int main(int argc, char **argv) {
    if (argc != 2) exit_with_error("usage: bench POSITIONS_24_TABLE");
    caniwin_table *large_table;
    check_status(caniwin_table_read(argv[1], &large_table));
    initialize_half_mask_sums();
    for (int i = 0; i < LARGE_CALL_COUNT; i++) {
        opening_ms[i] = 1 + rand() % 20;
        opening_totals[i] = rand() % 301;
    }

    for (size_t i = 0; i < sizeof OPENING_BENCHMARKS / sizeof(benchmark); i++) {
        run_benchmark(OPENING_BENCHMARKS[i]);
    }
    run_probe_benchmarks(large_table, "C `probe`, table to 24", "C `probe_many`, table to 24");
    run_probe_benchmarks(caniwin_builtin_positions(), "C `probe`, table to 20",
                         "C `probe_many`, table to 20");
    for (size_t i = 0; i < sizeof M_20_BENCHMARKS / sizeof(benchmark); i++) {
        run_benchmark(M_20_BENCHMARKS[i]);
    }
    caniwin_table_free(large_table);
}
