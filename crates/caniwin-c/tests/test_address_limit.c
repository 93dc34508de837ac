/* Checks that the queries with large results return a status, and never abort, under a range of
 * address-space limits such as `ulimit -v` sets. Linux only. */
#define _POSIX_C_SOURCE 200809L
#include "testing.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEBIBYTE = 1 << 20, TIMEOUT_SECONDS = 120 };

typedef caniwin_status (*query_function)(void);

static caniwin_status list_totals(void) {
    caniwin_game game = {.m = 4, .total = 400000, .reuse = true};
    caniwin_totals totals;
    return caniwin_game_totals(&game, NULL, &totals);
}

/* The best line has a million picks. */
static caniwin_status analyze_long_game(void) {
    caniwin_game game = {.m = 1, .total = 1000000, .reuse = true};
    caniwin_game_analysis analysis;
    return caniwin_game_analyze(&game, NULL, 0, NULL, &analysis);
}

static rlim_t get_address_space_usage(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    unsigned long page_count;
    assert(file && fscanf(file, "%lu", &page_count) == 1);
    fclose(file);
    return page_count * sysconf(_SC_PAGESIZE);
}

/* Runs `query` in a child process whose address space can grow by `free_bytes`. */
static caniwin_status run_with_address_limit(query_function query, rlim_t free_bytes) {
    pid_t child = fork();
    assert(child >= 0);
    if (child == 0) {
        rlim_t limit_bytes = get_address_space_usage() + free_bytes;
        struct rlimit limit = {limit_bytes, limit_bytes};
        assert(setrlimit(RLIMIT_AS, &limit) == 0);
        alarm(TIMEOUT_SECONDS);
        _exit(query());
    }
    int wait_status;
    assert(waitpid(child, &wait_status, 0) == child && WIFEXITED(wait_status));
    return WEXITSTATUS(wait_status);
}

static void test_query_is_refused_until_it_fits(query_function query) {
    rlim_t free_bytes = MEBIBYTE;
    caniwin_status status = run_with_address_limit(query, free_bytes);
    assert(status == CANIWIN_STATUS_TOO_LARGE);
    while (status == CANIWIN_STATUS_TOO_LARGE && free_bytes < 100 * MEBIBYTE) {
        free_bytes += MEBIBYTE;
        status = run_with_address_limit(query, free_bytes);
    }
    assert(status == CANIWIN_STATUS_OK);
}

int main(void) {
    RUN_TEST(test_query_is_refused_until_it_fits(list_totals));
    RUN_TEST(test_query_is_refused_until_it_fits(analyze_long_game));
}
