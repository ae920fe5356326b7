#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int tests;
    std::cin >> tests;
    while (tests-- > 0) {
        int count;
        std::cin >> count;
        std::vector<int> numbers(count);
        for (int& number : numbers) {
            std::cin >> number;
        }
        std::sort(numbers.begin(), numbers.end());
        std::cout << numbers.back() - numbers.front() << '\n';
    }
}
