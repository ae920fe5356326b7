//! What differs between the sites' compilers and libraries and those on the user's machine.

use crate::fixture::{assert_says, has_sanitizers, installed, Fixture};

const LIBCXX: &str = "[languages.cpp]\nbuild = [\"clang++\", \"-stdlib=libc++\", \"-std=gnu++20\", \"-o\", \"{binary}\", \"{source}\"]";

/// The cases in `t` give 1 and 2, and want 3. Those of the problem `p` call `add`.
fn sum() -> Fixture {
    let fixture = Fixture::new();
    let manifest =
        "[function]\nname = \"add\"\nparameters = [\"a: int\", \"b: int\"]\nreturns = \"int\"";
    fixture.file("problems/p/problem.toml", manifest).pair("testdata/p/1", "1\n2\n", "3\n");
    fixture.pair("t/1", "1 2\n", "3\n");
    fixture
}

#[test]
fn cpp23_is_built_where_the_compiler_can_and_its_names_stay_free() {
    if !installed(&["g++"]) {
        return;
    }
    let fixture = sum();
    let source = "#include <string>\nint add(int a, int b) { return std::string(\"abc\").contains(\"b\") ? a + b : 0; }";
    fixture.file("a.cpp", source).expect(&["p", "-s", "a.cpp"], "AC");
    let source = "#include <cstdio>\n#include <utility>\nusing namespace std;\nint unreachable = 3;\nint main() { printf(\"%d\", unreachable); }";
    fixture.file("b.cpp", source).expect(&["-d", "t", "-s", "b.cpp"], "AC");
    let source = "#include <vector>\nint main() { return std::vector<int>().contains(1); }";
    fixture.file("c.cpp", source).expect(&["-d", "t", "-s", "c.cpp"], "CE");
}

#[test]
fn libcxx_gets_the_header_and_the_bounds_checks_of_libstdcxx() {
    if !installed(&["clang++"]) {
        return;
    }
    let fixture = sum();
    fixture.file("judge.toml", LIBCXX);
    let source =
        "int add(int a, int b) { mt19937 random(1); return __gcd(a, b) + __lg(4 + random() % 2); }";
    fixture.file("a.cpp", source).expect(&["p", "-s", "a.cpp"], "AC");
    let source =
        "#include <array>\n#include <cstdio>\nstruct { std::array<int, 2> a; int b = 3; } s;
        int main() { int i; scanf(\"%d %d\", &i, &i); printf(\"%d\", s.a[i]); }";
    let case =
        fixture.file("b.cpp", source).expect(&["-d", "t", "-s", "b.cpp", "--sanitize"], "RE");
    assert_says(&case, "b.cpp:4");
}

#[test]
fn a_segmentation_fault_suggests_the_sanitizers_unless_they_are_on() {
    if !installed(&["gcc"]) || !has_sanitizers() {
        return;
    }
    let fixture = sum();
    fixture.file("a.c", "int* volatile place;\nint main(void) { return *place; }");
    assert!(fixture.screen(&["-d", "t", "-s", "a.c"]).contains("again with --sanitize"));
    let screen = fixture.screen(&["-d", "t", "-s", "a.c", "--sanitize"]);
    assert!(screen.contains("a.c:2") && !screen.contains("again with --sanitize"), "{screen}");
}

#[test]
fn a_crate_that_leetcode_has_is_named_as_missing_and_a_misspelled_one_is_an_error() {
    let fixture = sum();
    let add = "fn add(a: i32, b: i32) -> i32 { a + b }";
    fixture
        .file("a.rs", format!("use rand::Rng;\n{add}"))
        .file("b.rs", format!("use rnad::Rng;\n{add}"));
    assert_says(&fixture.expect(&["p", "-s", "a.rs"], "JE"), "the crate `rand`");
    fixture.expect(&["p", "-s", "b.rs"], "CE");
}
