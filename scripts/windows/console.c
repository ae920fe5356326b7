/* Runs a command with a hidden console, as if a terminal had started it. Without one, Wine gives
 * each judged program a console process of its own, which keeps that program's pipes open. */
#include <string.h>
#include <windows.h>

int main(void) {
    /* The command follows the first `--`. */
    wchar_t *command = wcsstr(GetCommandLineW(), L" -- ");
    STARTUPINFOW startup = {
        .cb = sizeof startup,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION started;
    DWORD status = 1;
    if (command && CreateProcessW(NULL, command + 4, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL,
                                  &startup, &started)) {
        WaitForSingleObject(started.hProcess, INFINITE);
        GetExitCodeProcess(started.hProcess, &status);
    }
    return (int)status;
}
