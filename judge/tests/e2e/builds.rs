//! Languages, the build cache and Cargo.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

use predicates::str::contains;

use crate::fixture::{assert_says, has_sanitizers, installed, native, Fixture};

const TOOLS: [&str; 6] = ["gcc", "g++", "python3", "javac", "java", "node"];

#[test]
fn every_language_runs_from_an_awkward_path() {
    if !installed(&TOOLS) {
        return;
    }
    let programs = [
        ("rs", "fn main() { println!(\"답\"); }"),
        ("c", "#include <stdio.h>\n#include <math.h>\nint main(int n, char **v) { if (sqrt(n) > 0) puts(\"답\"); }"),
        ("cpp", "#include <iostream>\nint main() { std::cout << \"답\"; }"),
        ("py", "print('답')"),
        ("js", "console.log('답')"),
        ("java", "\u{feff}package a.b;\nclass Other {}\npublic class Boj { public static void main(String[] a) { System.out.println(\"답\"); } }"),
    ];
    let fixture = Fixture::new();
    fixture.pair("1", "", "답");
    // Windows allows no `"` in a name.
    let variable = if cfg!(windows) { "%PATH%" } else { "\"$x\"" };
    for (ending, text) in programs {
        let name = format!("내 '풀이' {variable} {{dir}}/-a, b.{ending}");
        fixture.file(&name, text).expect(&["-d", ".", "-s", &name], "AC");
    }
}

#[test]
fn a_compile_error_is_the_first_one_at_the_users_own_line() {
    if !installed(&TOOLS) {
        return;
    }
    let programs = [
        ("error.rs", "fn main() {\n let unused = 1;\n first();\n second();\n}", "error.rs:3"),
        (
            "error.c",
            "#warning noise\nint main() {\n return first;\n return second;\n}",
            "error.c:3",
        ),
        (
            "error.cpp",
            "#include <algorithm>\nstruct first {} a[2];\nint main() { std::sort(a, a + 2); }",
            "error.cpp:3",
        ),
        ("error.py", "\n\nfirst = )\nsecond = )", "error.py\", line 3"),
        ("error.js", "\n\nfirst = );\nsecond = );", "error.js:3"),
        (
            "error.java",
            "package p;\npublic class Main {\n int a = first;\n int b = second;\n}",
            "error.java:3",
        ),
    ];
    let fixture = Fixture::new();
    fixture.pair("1", "", "").pair("2", "", "");
    for (name, text, place) in programs {
        let case = fixture.file(name, text).expect(&["-d", ".", "-s", name], "CE CE");
        assert_says(&case, place);
        assert_says(&case, "first");
        assert!(
            !case["message"].as_str().unwrap().contains("second") && case["cpu_ms"].is_null(),
            "{case:#}"
        );
    }
}

#[test]
fn editing_or_reverting_a_header_never_runs_the_wrong_binary() {
    if !installed(&["gcc"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.file(
        "judge.toml",
        "[languages.c]\nbuild = [\"gcc\", \"-I\", \"my lib\", \"{source}\", \"-o\", \"{binary}\"]",
    );
    fixture
        .pair("1", "", "1")
        .file("a.c", "#include <stdio.h>\n#include \"outer.h\"\nint main() { printf(\"%d\", N); }");
    fixture.file("my lib/outer.h", "#include \"inner.h\"");
    for (value, verdict) in [(1, "AC"), (2, "WA"), (1, "AC")] {
        fixture
            .file("my lib/inner.h", format!("#define N {value}"))
            .expect(&["-d", ".", "-s", "a.c"], verdict);
    }
    fixture.file("outer.h", "#define N 3").expect(&["-d", ".", "-s", "a.c"], "WA");
}

#[test]
fn a_rust_module_is_part_of_the_build() {
    let fixture = Fixture::new();
    fixture.pair("1", "", "1").file("a.rs", "mod part; fn main() { println!(\"{}\", part::N); }");
    for (value, verdict) in [(1, "AC"), (2, "WA")] {
        fixture
            .file("part.rs", format!("pub const N: u8 = {value};"))
            .expect(&["-d", ".", "-s", "a.rs"], verdict);
    }
}

#[cfg(unix)]
#[test]
fn a_build_is_reused_until_its_text_flags_or_compiler_change() {
    let fixture = Fixture::new();
    let compiler = |version: &str| {
        fixture.file(
            "toyc",
            format!("#!/bin/sh\n# {version}\necho >> builds; sleep 1.5; cp \"$1\" \"$2\""),
        );
        fs::set_permissions(fixture.root.join("toyc"), fs::Permissions::from_mode(0o755)).unwrap();
    };
    fixture.trust();
    let flags = |flag: &str| {
        fixture.file("judge.toml", format!("[languages.toy]\nextensions = [\"toy\"]\nbuild = [\"./toyc\", \"{{source}}\", \"{{binary}}\", \"{flag}\"]\nrun = [\"sh\", \"{{binary}}\"]"))
    };
    let builds_after = |text: &str, verdict| {
        // The build takes longer than a case may.
        fixture.file("a.toy", text).expect(&["-d", ".", "-s", "a.toy", "-t", "0.2"], verdict);
        fixture.read("builds").len()
    };
    compiler("1");
    flags("-O1").pair("1", "", "1");
    assert_eq!(
        [builds_after("echo 1", "AC"), builds_after("echo 2", "WA"), builds_after("echo 1", "AC")],
        [1, 2, 2]
    );
    flags("-O2");
    assert_eq!(builds_after("echo 1", "AC"), 3);
    compiler("2.0");
    assert_eq!(builds_after("echo 1", "AC"), 4);
}

#[test]
fn a_missing_compiler_is_named() {
    let fixture = Fixture::new();
    fixture
        .pair("1", "", "")
        .file("a.cpp", "")
        .file("judge.toml", "[languages.cpp]\nbuild = [\"g++-99\", \"{source}\"]");
    fixture
        .judge(&["-d", ".", "-s", "a.cpp"])
        .code(2)
        .stderr(contains("`g++-99` is not installed"));
}

#[test]
fn a_language_is_overridden_key_by_key() {
    let fixture = Fixture::new();
    fixture.pair("1", "", "100").file("a.py", "echo $1");
    fixture.file(
        "judge.toml",
        "[languages.python]\nrun = [\"sh\", \"{source}\", \"{memory_mib}\"]\ntime_factor = 3",
    );
    fixture
        .judge(&["-d", ".", "-s", "a.py", "--memory-limit", "100"])
        .success()
        .stdout(contains("of 6 s"));
    fixture.file("judge.toml", "[languages.python]\nrn = []");
    fixture
        .judge(&["-d", ".", "-s", "a.py"])
        .code(2)
        .stderr(contains("judge.toml, line 2: unknown field `rn`"));
}

#[test]
fn sanitizers_catch_what_a_plain_build_gets_away_with() {
    if !installed(&["g++"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("1", "", "");
    let programs = [
        ("bounds.cpp", "int a[9][9]; int main(int n, char**) { volatile int x = a[1][-n]; }", "RE"),
        ("overflow.cpp", "int main(int n, char**) { volatile int x = 2147483647 + n; }", "RE"),
        (
            "leak.cpp",
            "int main() { for (int i = 0; i < 9; i++) { int* volatile x = new int; } }",
            "AC",
        ),
        (
            "overflow.rs",
            "fn main() { std::hint::black_box(i32::MAX + std::env::args().count() as i32); }",
            "RE",
        ),
    ];
    for (name, text, verdict) in programs {
        fixture.file(name, text).expect(&["-d", ".", "-s", name], "AC");
        fixture.expect(&["-d", ".", "-s", name, "--sanitize", "--memory-limit", "4"], verdict);
    }
}

#[test]
fn cargo_targets_fail_apart_and_are_never_stale() {
    let fixture = Fixture::new();
    fixture.file(
        "solutions/Cargo.toml",
        "[package]\nname = \"solutions\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[workspace]",
    );
    fixture
        .file("older.rs", "pub const N: u8 = 2;")
        .file("solutions/src/lib.rs", "pub const N: u8 = 1;");
    fixture.file("solutions/src/bin/bad.rs", "fn main() {\n missing() }");
    fixture.file("solutions/src/bin/good.rs", "fn main() { println!(\"{}\", solutions::N) }");
    fixture.pair("testdata/bad/1", "", "1").pair("testdata/good/1", "", "1");
    assert_says(&fixture.expect(&[], "CE AC"), &native("src/bin/bad.rs:2"));
    // Its modification time is before the build, so Cargo alone would not rebuild.
    fs::rename(fixture.root.join("older.rs"), fixture.root.join("solutions/src/lib.rs")).unwrap();
    fixture.expect(&["good"], "WA");
    fixture.file("solutions/src/lib.rs", "pub const N: u8 = 1;").expect(&["good"], "AC");
    fixture.file("solutions/src/lib.rs", "broken").expect(&["good"], "CE");
}

#[test]
fn a_crash_is_summed_up_by_its_place_and_its_cause() {
    if !installed(&["g++"]) || !has_sanitizers() {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("1", "", "");
    let programs = [
        ("a.rs", "fn main() {\n panic!(\"no route\") }", "a.rs:2:2: no route"),
        (
            "index.cpp",
            "#include <vector>\nint main(int n, char**) { return std::vector<int>(1)[n]; }",
            "index.cpp:2: Assertion '",
        ),
        (
            "freed.cpp",
            "int main() { int* volatile x = new int; delete x;\n return *x; }",
            "freed.cpp:2: heap-use-after-free",
        ),
    ];
    for (name, text, message) in programs {
        let arguments = ["-d", ".", "-s", name, "--sanitize"];
        assert_says(&fixture.file(name, text).expect(&arguments, "RE"), message);
    }
}
