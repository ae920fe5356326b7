// Adds two numbers, after doing what its argument names. Every fault ends by itself.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int descend(int depth) {
    volatile char frame[1000];
    frame[0] = 1;
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

// Starts this program again, detached, with another argument.
static void start(const char* argument) {
    wchar_t path[MAX_PATH], line[64];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    GetModuleFileNameW(NULL, path, MAX_PATH);
    wsprintfW(line, L"faults %S", argument);
    if (!CreateProcessW(path, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &process)) exit(9);
}

int main(int count, char** words) {
    const char* fault = count > 1 ? words[1] : "";
#define IS(name) (strcmp(fault, name) == 0)
    volatile int zero = 0;
    if (IS("exit")) return -1;
    if (IS("null")) *(volatile int*)(size_t)zero = 1;
    if (IS("divide")) return count / zero;
    if (IS("deep")) descend(100000);
    if (IS("spin")) for (DWORD started = GetTickCount(); GetTickCount() - started < 60000;) {}
    if (IS("flood")) for (int line = 0; line < 5000000; line++) puts("0123456789");
    if (IS("hog")) {
        volatile char* memory = malloc(200 << 20);
        for (int place = 0; place < 200 << 20; place += 4096) memory[place] = 1;
        Sleep(60000);
    }
    // A tree whose middle process ends at once. The last one sets the event when it is running.
    if (IS("child")) return start("orphan"), 0;
    if (IS("orphan") || IS("tree") || IS("tree-and-wait")) {
        HANDLE running = CreateEventW(NULL, TRUE, FALSE, L"judge-orphan");
        if (IS("orphan")) SetEvent(running);
        else start("child");
        if (WaitForSingleObject(running, 60000) != WAIT_OBJECT_0) return 8;
        if (!IS("tree")) Sleep(120000);
    }
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 7;
    printf("%lld\n", a + b + IS("wrong"));
}
