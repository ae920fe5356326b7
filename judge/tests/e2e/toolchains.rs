//! Precompiled headers, crates, encodings, and builds that fail through no fault of the source.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use predicates::str::contains;
use walkdir::WalkDir;

use crate::fixture::{assert_says, eventually, installed, Fixture};

/// With a shared cache of its own, which starts empty.
fn cold_fixture() -> Fixture {
    let fixture = Fixture::new();
    #[cfg(unix)]
    fs::remove_file(fixture.root.join("../cache/judge/shared")).unwrap();
    fixture
}

fn cached(fixture: &Fixture, folder: &str, ending: &str) -> Vec<PathBuf> {
    let files =
        WalkDir::new(fixture.root.join("../cache/judge").join(folder)).into_iter().flatten();
    files
        .map(|file| file.into_path())
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .collect()
}

#[cfg(unix)]
fn script(fixture: &Fixture, name: &str, text: &str) {
    fixture.file(name, format!("#!/bin/sh\n{text}"));
    fs::set_permissions(fixture.root.join(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[cfg(unix)]
fn a_precompiled_header_keeps_the_meaning(compiler: &str) {
    if !installed(&[compiler]) {
        return;
    }
    let fixture = cold_fixture();
    fixture.trust();
    script(
        &fixture,
        compiler,
        &format!("echo \"$@\" >>'{}/calls'; exec {compiler} \"$@\"", fixture.root.display()),
    );
    let build = format!("[\"./{compiler}\", \"-o\", \"{{binary}}\", \"{{source}}\"]");
    fixture.file("judge.toml", format!("[languages.cpp]\nbuild = {build}\ninclude = [\"lib\"]"));
    fixture
        .file("lib/scale", "#pragma once\nconst int scale = 10 * FACTOR;")
        .pair("t/1", "", "20 7");
    let source = |factor: u8, statement: &str| {
        let opening = format!("#pragma GCC optimize(\"O2\")\n#define FACTOR {factor}\n#include <cstdio>\n#include <scale>");
        format!("{opening}\n#undef FACTOR\n#include <scale>\nint main() {{ {statement}; }}")
    };
    let prints = "printf(\"%d %d\", scale, __LINE__)";
    let run = |name: &str, text: String, verdict| {
        let case = fixture.file("calls", "").file(name, text).expect(&["-d", "t", name], verdict);
        let calls = fixture.read("calls");
        let builds: Vec<&str> = calls.lines().filter(|call| call.contains(".cpp")).collect();
        (case, builds.iter().map(|call| call.contains("-include")).collect::<Vec<_>>())
    };
    assert_eq!(run("a.cpp", source(2, prints), "AC").1, [false]);
    eventually("the header is made", || {
        cached(&fixture, "shared", ".gch")
            .iter()
            .any(|header| header.with_file_name("record.json").exists())
    });
    assert_eq!(run("other/b.cpp", source(2, prints), "AC").1, [true]);
    let (case, builds) = run("a.cpp", source(2, "mistake"), "CE");
    assert_says(&case, "a.cpp:7:");
    assert_eq!(builds, [true]);
    assert_eq!(run("a.cpp", source(2, "mistake"), "CE").1, [false; 0], "an error is kept too");
    run("a.cpp", source(3, prints), "WA");
    fixture.file("lib/scale", "#pragma once\nconst int scale = 1;");
    run("other/b.cpp", source(2, prints), "WA");
}

#[cfg(unix)]
#[test]
fn gccs_precompiled_header_is_shared_and_keeps_the_meaning() {
    a_precompiled_header_keeps_the_meaning("g++");
}

#[cfg(unix)]
#[test]
fn clangs_precompiled_header_is_shared_and_keeps_the_meaning() {
    a_precompiled_header_keeps_the_meaning("clang++");
}

#[test]
fn a_build_that_is_told_the_memory_limit_is_one_for_each_limit() {
    let fixture = Fixture::new();
    let build = r#"["sh", "-c", "echo echo {memory_mib} >$0", "{binary}"]"#;
    fixture.file("judge.toml", format!("[languages.toy]\nextensions = [\"toy\"]\nbuild = {build}\nrun = [\"sh\", \"{{binary}}\"]"));
    for memory in ["64", "128"] {
        fixture.file(
            &format!("problems/p{memory}/problem.toml"),
            format!("[limits]\nmemory_mib = {memory}"),
        );
        fixture.pair(&format!("testdata/p{memory}/1"), "", memory);
    }
    fixture.file("a.toy", "").expect(&["-s", "a.toy"], "AC AC");
}

#[cfg(unix)]
#[test]
fn a_damaged_binary_in_the_cache_is_built_again() {
    let fixture = Fixture::new();
    fixture.pair("1", "", "").file("a.c", "int main() {}").expect(&["-d", ".", "a.c"], "AC");
    let damages: [fn(PathBuf) -> std::io::Result<()>; 3] = [
        fs::remove_file,
        |path| fs::write(path, ""),
        |path| fs::set_permissions(path, fs::Permissions::from_mode(0o600)),
    ];
    for damage in damages {
        let binaries = cached(&fixture, "builds", "/program");
        assert!(!binaries.is_empty());
        binaries.into_iter().try_for_each(damage).unwrap();
        fixture.expect(&["-d", ".", "a.c"], "AC");
    }
}

#[cfg(unix)]
#[test]
fn a_compiler_that_fails_for_its_own_reasons_is_no_compile_error() {
    let fixture = Fixture::new();
    fixture.pair("1", "", "").file("a.c", "int main() {}");
    script(&fixture, "killed", "kill -9 $$");
    script(&fixture, "stub", "echo 'No developer tools were found.'; exit 1");
    let mut builds = vec![
        (r#"["./killed"]"#, "SIGKILL"),
        (r#"["./stub"]"#, "No developer tools"),
        (r#"["cc", "--no-such-flag", "{source}"]"#, "no-such-flag"),
    ];
    if cfg!(target_os = "linux") {
        builds.push((
            r#"["cc", "-S", "-o", "/dev/stdout", "{source}", "-wrapper", "./full"]"#,
            "No space left on device",
        ));
        script(&fixture, "full", "exec \"$@\" >/dev/full");
    }
    fixture.trust();
    for (build, cause) in builds {
        fixture.file("judge.toml", format!("[languages.c]\nbuild = {build}"));
        fixture.judge(&["-d", ".", "a.c"]).code(2).stderr(contains(cause));
    }
}

/// A comment in CP949, one in GBK whose last byte is a backslash, and the whole in UTF-16.
fn every_encoding_passes(tool: &str, name: &str, comment: &str, code: &str) {
    if !installed(&[tool]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("1", "", "7").file("part.py", "N = 7").file("part.rs", "pub const N: u8 = 7;");
    let mark = comment.as_bytes();
    let legacy = [mark, b" \xC7\xD1\xB1\xDB\r\n", mark, b" \xD5\x5C\r\n", code.as_bytes()].concat();
    let wide = format!("\u{FEFF}{comment} 한글\r\n{code}");
    for bytes in [legacy, wide.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fixture.file(name, bytes).expect(&["-d", ".", name], "AC");
    }
}

#[test]
fn c_builds_in_any_encoding() {
    let code = "#include <stdio.h>\nint main() { fputs(\"7\", stdout); }";
    every_encoding_passes("gcc", "a.c", "//", code);
}

#[test]
fn rust_builds_in_any_encoding() {
    every_encoding_passes("rustc", "a.rs", "//", "mod part; fn main() { print!(\"{}\", part::N) }");
}

#[test]
fn python_runs_in_any_encoding() {
    every_encoding_passes("python3", "a.py", "#", "import part; print(part.N)");
}

#[test]
fn an_undeclared_encoding_is_guessed_and_named_when_the_answer_is_wrong() {
    if !installed(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("1", "", "안녕하세요");
    let greeting = b"print('\xBE\xC8\xB3\xE7\xC7\xCF\xBC\xBC\xBF\xE4')";
    fixture.file("a.py", greeting).expect(&["-d", ".", "a.py"], "AC");
    // The same two bytes are a letter in several code pages, so the guess can be wrong.
    fixture.pair("1", "", "ЗС").file("a.py", b"print('\xC7\xD1', end='!')");
    fixture.judge(&["-d", ".", "a.py"]).code(1).stdout(contains("save it as UTF-8"));
    fixture.pair("1", "", "한");
    fixture.file("a.py", b"# coding: cp949\nprint('\xC7\xD1')").expect(&["-d", ".", "a.py"], "AC");
}

#[test]
fn javascript_runs_in_any_encoding() {
    every_encoding_passes("node", "a.js", "//", "console.log(7)");
}

#[test]
fn a_lone_rust_file_gets_the_crates_of_its_site() {
    let fixture = cold_fixture();
    let mirror =
        "[source.crates-io]\nreplace-with = \"mine\"\n[source.mine]\ndirectory = \"crates\"";
    fixture.file(".cargo/config.toml", mirror).pair("t/1", "", "7");
    let manifest = "[package]\nname = \"proconio\"\nversion = \"0.5.0\"\nedition = \"2021\"\n[features]\nderive = []";
    fixture.file("crates/proconio/Cargo.toml", manifest);
    fixture.file("crates/proconio/.cargo-checksum.json", "{\"files\": {}}");
    fixture.file(
        "crates/proconio/src/lib.rs",
        "#[macro_export] macro_rules! input { ($name:ident) => { let $name = 7; } }",
    );
    let source = |sum| {
        format!("use proconio::input;\nfn main() {{ input!(n); println!(\"{{}}\", {sum}); }}")
    };
    fixture.file("a.rs", source("n")).expect(&["-d", "t", "a.rs"], "AC");
    fs::remove_dir_all(fixture.root.join("crates/proconio")).unwrap();
    assert_says(&fixture.file("a.rs", source("m")).expect(&["-d", "t", "a.rs"], "CE"), "a.rs:2");

    fixture.file("b.rs", "use itertools::Itertools;\nfn main() {}");
    assert_says(&fixture.expect(&["-d", "t", "b.rs"], "JE"), "cannot build itertools");
    fixture.file("problems/p/problem.toml", "url = \"https://codeforces.com/contest/1/problem/A\"");
    fixture.pair("testdata/p/1", "", "7").file("a.rs", source("n")).expect(&["p", "a.rs"], "CE");
    fixture.expect(&["p", "b.rs"], "CE");
}

#[test]
fn class_is_the_files_name_in_a_language_without_a_main_class() {
    let fixture = Fixture::new();
    fixture.pair("t/1", "", "mine");
    for (language, file) in [("typescript", "mine.ts"), ("go", "mine.go"), ("python", "mine.py")] {
        let entry = format!("[languages.{language}]\nbuild = []\nrun = ['echo', '{{class}}']");
        fixture.trust().file("judge.toml", entry).file(file, "");
        fixture.expect(&["-d", "t", file, "--style", "stdin"], "AC");
    }
}
