// Reads pairs of `m total`, and prints `m total 0|1` for each, using the C++ solution in docs/judge.md.
#include <iostream>
#include <vector>
using namespace std;
#include "solution.cpp"

int main() {
    int m, total;
    while (cin >> m >> total) {
        cout << m << ' ' << total << ' ' << Solution().canIWin(m, total) << '\n';
    }
}
