// The judge's driver for C++. It includes the solution's file at its end.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <any>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>
#endif
#include <pthread.h>

#ifdef CANIWIN_SANITIZERS
#include <execinfo.h>
#include <sanitizer/asan_interface.h>

// The quarantine is small, so that freed memory does not count against the solution's limit.
extern "C" const char* __asan_default_options() {
    return "detect_leaks=0:quarantine_size_mb=1:malloc_context_size=0:alloc_dealloc_mismatch=0";
}

// Replaces AddressSanitizer's long report with one line in UndefinedBehaviorSanitizer's format.
// The line gives the position of the innermost stack frame that is in the solution's file.
extern "C" void __asan_on_error() {
    constexpr int max_frame_count = 64;
    constexpr const char* file_name = "caniwin_solution.cpp";
    void* frames[max_frame_count];
    int frame_count = backtrace(frames, max_frame_count);

    // A frame has one null-terminated position for each function that is inlined into it.
    std::string positions;
    for (int index = 0; index < frame_count; index++) {
        char frame_positions[8192] = {};
        __sanitizer_symbolize_pc(frames[index], "%s:%l", frame_positions, sizeof frame_positions);
        positions.append(frame_positions, sizeof frame_positions);
    }
    size_t offset = positions.find(file_name);
    const char* position = offset == positions.npos ? file_name : &positions[offset];
    std::fprintf(stderr, "\n%s: runtime error: %s\n", position, __asan_get_report_description());
    std::_Exit(1);
}
#endif

// No file has this name, so a compiler error cannot quote the lines below.
#line 1 "<judge>"

// This code precedes the solution, whose macros may redefine any identifier.
namespace caniwin_driver {
constexpr size_t stack_bytes = 512 << 20;

void answer_case(int m, int total);

// A new object for one case. It may be larger than the stack, so it is constructed in heap storage,
// which is allocated once.
template <class T> struct Instance {
    static inline void* storage = std::allocator<T>().allocate(1);
    T* object = ::new (storage) T();
    T* operator->() { return object; }
    ~Instance() { object->~T(); }
};

template <class T> void send_message(T message) {
    std::ostringstream text;
    text << std::boolalpha << message;
    std::cout.flush();
    std::fprintf(stderr, "\n@caniwin@ %s\n", text.str().c_str());
    std::fflush(stderr);
}

void* answer_cases(void*) {
    // Unbuffered, so that a crash does not lose what the solution printed.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout << std::unitbuf;
    send_message("ready");
    int m, total;
    while (std::scanf("%d %d", &m, &total) == 2) answer_case(m, total);
    return nullptr;
}
}

int main() {
    pthread_attr_t attributes;
    pthread_t thread;
    return pthread_attr_init(&attributes) ||
           pthread_attr_setstacksize(&attributes, caniwin_driver::stack_bytes) ||
           pthread_create(&thread, &attributes, caniwin_driver::answer_cases, nullptr) ||
           pthread_join(thread, nullptr);
}

using namespace std;
#include "caniwin_solution.cpp"
// Competitive programmers often write `#define int long long`.
#undef int

void caniwin_driver::answer_case(int caniwin_m, int caniwin_total) {
    caniwin_driver::send_message(CANIWIN_CALLEE(caniwin_m, caniwin_total));
}
