#!/usr/bin/env bash
# Usage: make-linker.sh RUST FOLDER
# Fills FOLDER with what rustc needs from Visual Studio, so that it can link under Wine: the LLD of
# that Rust for Windows as link.exe, and MinGW's libraries under Microsoft's names.
set -euo pipefail
sources=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
mingw=x86_64-w64-mingw32
library() { "$mingw-gcc" -print-file-name="lib$1.a"; }

mkdir -p "$2"
cp "$1/lib/rustlib/x86_64-pc-windows-msvc/bin/rust-lld.exe" "$2/link.exe"
cd "$2"
for name in kernel32 ntdll userenv ws2_32 dbghelp; do
    cp "$(library "$name")" "$name.lib"
done

"$mingw-gcc" -O1 -c "$sources/startup.c"
printf '%s\n' 'LIBRARY vcruntime140.dll' EXPORTS __CxxFrameHandler3 _CxxThrowException >unwind.def
"$mingw-dlltool" -d unwind.def -l unwind.a
"$mingw-ar" -M <<END
create msvcrt.lib
addmod startup.o
addlib unwind.a
addlib $(library ucrtbase)
addlib $(library mingwex)
addlib $(library gcc)
save
END
