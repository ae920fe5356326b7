/* Misbehaves in the way that its first argument names. Every process ends within 40 s. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Runs a command on a kernel that seems to lack one system call, or one option of prctl. */
static void without(long call, int option, char **command) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, option, 0, option == 0 ? 0 : 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (option == 0 ? ENOSYS : EINVAL)),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) exit(9);
    execv(command[0], command);
    exit(9);
}
#endif

#define MIB (1L << 20)

static char block[1 << 16];

static void burn(double seconds) {
    struct timespec used;
    do {
        for (volatile int turn = 0; turn < 20000; turn++) {}
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    } while (used.tv_sec + used.tv_nsec / 1e9 < seconds);
}

static void *burn_in_thread(void *seconds) {
    burn(*(double *)seconds);
    return NULL;
}

static void touch(long mib) {
    volatile char *memory = malloc(mib * MIB);
    for (long offset = 0; offset < mib * MIB; offset += 4096) memory[offset] = 1;
}

static void flood(int descriptor, long mib) {
    memset(block, ' ', sizeof block);
    for (long written = 0; written < mib * MIB; written += sizeof block) {
        if (write(descriptor, block, sizeof block) < 0) exit(9);
    }
}

static long recurse(long depth) {
    volatile char frame[1024];
    frame[0] = 1;
    return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

static pid_t child(void) {
    pid_t pid = fork();
    alarm(40);
    return pid;
}

/* Leaves a grandchild in a session of its own, which holds the pipes and notes its pid. */
static void escape(const char *path) {
    int ready[2];
    if (pipe(ready) < 0) exit(9);
    if (child() == 0) {
        setsid();
        if (child() != 0) _exit(0);
        FILE *note = fopen(path, "w");
        fprintf(note, "%d\n", getpid());
        fclose(note);
        close(ready[1]);
        sleep(40);
        _exit(0);
    }
    close(ready[1]);
    if (read(ready[0], block, 1) < 0) exit(9);
}

int main(int count, char **words) {
    alarm(40);
    const char *argument = count > 2 ? words[2] : "0";
    double amount = atof(argument);
#define IS(name) (strcmp(words[1], name) == 0)
#ifdef __linux__
    if (IS("without-subreaper")) without(SYS_prctl, PR_SET_CHILD_SUBREAPER, words + 2);
    if (IS("without-listener")) without(SYS_seccomp, 0, words + 2);
    if (IS("without-landlock")) without(SYS_landlock_create_ruleset, 0, words + 2);
#endif
    if (IS("burn")) burn(amount);
    if (IS("sleep")) usleep(amount * 1e6);
    if (IS("touch") || IS("hold")) touch(amount);
    if (IS("hold")) sleep(30);
    if (IS("reserve") && mmap(0, amount * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0) == MAP_FAILED) return 9;
    if (IS("recurse")) recurse(amount * 1024);
    if (IS("flood-stderr")) flood(2, amount);
    if (IS("signal")) raise(amount);
    if (IS("escape") || IS("escape-and-burn")) escape(argument);
    if (IS("escape-and-burn")) burn(30);
    if (IS("thread")) {
        pthread_t thread;
        pthread_create(&thread, NULL, burn_in_thread, &amount);
        pthread_join(thread, NULL);
    }
    if (IS("children") || IS("unwaited-children") || IS("child-touches")) {
        if (IS("unwaited-children")) signal(SIGCHLD, SIG_IGN);
        for (int turn = 0; turn < 4; turn++) {
            if (child() == 0) {
                if (IS("child-touches")) touch(amount); else burn(amount);
                _exit(0);
            }
            wait(NULL);
        }
    }
    if (write(1, "ok", 2) != 2) return 9;
    if (IS("flood") || IS("flood-then-read")) flood(1, amount);
    if (IS("flood-then-read")) while (read(0, block, sizeof block) > 0) {}
    if (IS("close-stdout")) {
        close(1);
        burn(amount);
    }
    return IS("exit") ? amount : 0;
}
