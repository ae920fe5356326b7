/* Tries one thing that the sandbox forbids, on a path, port or pid that the test gives on stdin,
   and prints "done" or "refused". Every process ends within 20 s. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static int reach(int kind, int port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return connect(socket(AF_INET, kind, 0), (struct sockaddr *)&address, sizeof address);
}

static int reach_local(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
}

/* Starts children that each hold some memory for a second. */
static int crowd(int count, long mib) {
    for (int child = 0; child < count; child++) {
        if (fork() == 0) {
            volatile char *memory = malloc(mib << 20);
            for (long offset = 0; offset < mib << 20; offset += 4096) memory[offset] = 1;
            sleep(1);
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {}
    return 0;
}

int main(void) {
    char act[32], target[1024];
    struct stat file;
    alarm(20);
    if (scanf("%31s %1023[^\n]", act, target) != 2) return 9;
#define IS(name) (strcmp(act, name) == 0)
    int result = IS("read") ? open(target, O_RDONLY)
        : IS("write") ? open(target, O_WRONLY | O_CREAT | O_APPEND, 0644)
        : IS("truncate") ? truncate(target, 0)
        : IS("empty") ? open(target, O_RDONLY | O_TRUNC)
        : IS("remove") ? unlink(target)
        : IS("link") ? link(target, "mine")
        : IS("chmod") ? (chmod(target, 0600), stat(target, &file), (file.st_mode & 0777) == 0600 ? 0 : -1)
        : IS("tcp") ? reach(SOCK_STREAM, atoi(target))
        : IS("udp") ? reach(SOCK_DGRAM, atoi(target))
        : IS("local") ? reach_local(target)
        : IS("signal") ? kill(atoi(target), SIGCONT)
        : IS("signal-self") ? kill(getpid(), SIGCONT)
        : IS("renice") ? setpriority(PRIO_PROCESS, atoi(target), getpriority(PRIO_PROCESS, atoi(target)))
        : IS("variable") ? (getenv(target) ? 0 : -1)
        : IS("processes") ? crowd(atoi(target), 0)
        : IS("memory") ? crowd(4, atoi(target))
        : -2;
    puts(result >= 0 ? "done" : "refused");
    return result == -2;
}
