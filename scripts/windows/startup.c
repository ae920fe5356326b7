/* What a Rust program for MSVC needs from Visual Studio's C library, and MinGW's lacks. */
#include <windows.h>

#define IN_SECTION(name) __attribute__((section(name)))

int main(int count, char **arguments);

/* Rust asks Windows for the arguments itself. */
void mainCRTStartup(void) { ExitProcess(main(0, NULL)); }

/* Thread-local storage. The linker sorts these sections by name, with Rust's own between them. */
IN_SECTION(".tls") char _tls_start = 0;
IN_SECTION(".tls$ZZZ") char _tls_end = 0;
IN_SECTION(".CRT$XLA") const PIMAGE_TLS_CALLBACK before_callbacks = NULL;
IN_SECTION(".CRT$XLZ") const PIMAGE_TLS_CALLBACK after_callbacks = NULL;
ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&_tls_start,
    .EndAddressOfRawData = (ULONG_PTR)&_tls_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&before_callbacks + 1),
};

/* The linker needs these two names, and nothing reads them. */
int _fltused;
void *type_info __asm__("\"??_7type_info@@6B@\"");

/* MinGW's mathematical functions call this on a domain error. Rust ignores errno. */
void __mingw_raise_matherr(void) {}

/* MinGW has the same stack probe under another name. */
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");
