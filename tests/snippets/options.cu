#include <unistd.h>

#include <cstdio>
#include <string>
#include <vector>

#include "bench.cuh"

void check() { std::puts("check"); }
void bench() { hello::report_row({"a\\b", "2 × 3", 1.23456789, "", 0, 0, 137438953472.0}); }
void ones() { std::puts("ones"); }
void profile() { std::puts("profile"); }

void start_with(std::vector<std::string> words) {
    words.insert(words.begin(), "program");
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    const int status =
        hello::bench_main(int(argv.size()), argv.data(), check, bench, {{"--ones", ones}, {"--profile", profile}});
    std::printf("status %d\n", status);
    std::fflush(stdout);
}

int main() {
    dup2(STDOUT_FILENO, STDERR_FILENO);  // so that the messages are compared too
    start_with({});
    start_with({"--bench"});
    start_with({"--ones"});
    start_with({"--profile"});
    start_with({"--bnech"});
    start_with({"--bench", "--profile"});
    hello::bench_needs("CUB");
}
