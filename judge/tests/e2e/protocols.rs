//! The protocols of checkers, interactors and validators, and what they may not do to a case.

use predicates::str::contains;

use crate::fixture::{assert_says, installed, Fixture};

fn with_checker(script: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.pair("t/1", "1 2\n", "3\n").file("helper.sh", script);
    fixture
}

fn checked_by<'a>(protocol: &'a str, solution: &'a str) -> [&'a str; 8] {
    ["-d", "t", "-c", solution, "--checker", "helper.sh", "--protocol", protocol]
}

#[test]
fn a_checker_of_another_protocol_is_never_taken_to_accept() {
    for (script, advice) in [
        ("echo 0.0", "--protocol cms"),
        ("echo 1.0", "--protocol cms"),
        ("echo WRONG", "--protocol sio2"),
        ("printf 'OK\\nnearly\\n50\\n'", "--protocol sio2"),
        ("echo 'Wrong answer' >&2", "testlib"),
    ] {
        assert_says(&with_checker(script).expect(&checked_by("testlib", "echo 4"), "JE"), advice);
    }
    assert_says(&with_checker("true").expect(&checked_by("cms", "echo 4"), "JE"), "cms");
    with_checker("true").expect(&checked_by("sio2", "echo 4"), "JE");
    with_checker("true").expect(&checked_by("kattis", "echo 4"), "JE");
}

#[test]
fn cms_and_sio2_checkers_answer_on_stdout() {
    let cms = with_checker("[ $(cat \"$2\") = 3 ] && cat \"$3\"; echo translate:remark >&2");
    cms.expect(&checked_by("cms", "echo 1.0"), "AC");
    assert_says(&cms.expect(&checked_by("cms", "echo 0"), "WA"), "checker: remark");
    assert_says(&cms.expect(&checked_by("cms", "echo 0.25"), "WA"), "25%");
    let sio2 = with_checker("[ $(cat \"$3\") = 3 ] && tr , '\\n' < \"$2\"");
    sio2.expect(&checked_by("sio2", "echo OK"), "AC");
    assert_says(&sio2.expect(&checked_by("sio2", "echo WRONG,far"), "WA"), "far");
    assert_says(&sio2.expect(&checked_by("sio2", "echo OK,near,40"), "WA"), "40%");
}

#[test]
fn testlibs_partial_verdicts_are_no_pass() {
    for (script, verdict) in [
        ("echo 'partially correct (0) so so' >&2", "WA"),
        ("echo 'partially correct (50) half' >&2; exit 50", "WA"),
        ("echo 'points 0.5 half' >&2; exit 7", "JE"),
    ] {
        with_checker(script).expect(&checked_by("testlib", "echo 4"), verdict);
    }
}

#[test]
fn a_kattis_checker_gets_its_next_pass() {
    let fixture = with_checker(
        "read said
        if [ ! -e \"$3/seen\" ]; then touch \"$3/seen\"; echo again > \"$3/nextpass.in\"; exit 42; fi
        [ \"$said\" = \"$(cat \"$1\")\" ] && exit 42; exit 43",
    );
    fixture.expect(&checked_by("kattis", "cat"), "AC");
    fixture.expect(&checked_by("kattis", "echo 1 2"), "WA");
    fixture.expect(&checked_by("kattis", "grep -v again"), "RE");
    let endless = with_checker("echo again > \"$3/nextpass.in\"; exit 42");
    assert_says(&endless.expect(&checked_by("kattis", "cat"), "JE"), "passes");
}

#[cfg(unix)]
#[test]
fn a_helper_that_writes_to_the_case_is_at_fault_and_harms_nothing() {
    for (role, protocol, script) in [
        ("--interactor", "kattis", "echo 9 > \"$2\""),
        ("--interactor", "testlib", "echo 9 > \"$1\""),
        ("--checker", "kattis", "echo 9 > \"$2\"; exit 42"),
        ("--checker", "testlib", "cp \"$2\" \"$3\""),
        ("--checker", "cms", "rm \"$1\"; echo 1"),
    ] {
        let fixture = with_checker(script);
        let arguments = ["-d", "t", "-c", "echo 4", role, "helper.sh", "--protocol", protocol];
        assert_says(&fixture.expect(&arguments, "JE"), "wrote to its copy");
        assert_eq!([fixture.read("t/1.in"), fixture.read("t/1.out")], ["1 2\n", "3\n"]);
    }
    let fixture = Fixture::with_sum();
    fixture.file("problems/sum/validate.sh", "echo 9 > /dev/stdin; true").judge(&["audit"]);
    assert_eq!(fixture.read("testdata/sum/1.in"), "1 2\n");
}

#[test]
fn a_command_talks_to_an_interactor_that_sees_no_byte_order_mark() {
    let fixture = with_checker(
        "cat \"$1\"; read said; [ \"$said\" = \"$(cat \"$2\")\" ] && exit 42; exit 43",
    );
    fixture.file("t/1.ans", "\u{feff}1 2\n");
    fixture.expect(
        &["-d", "t", "-c", "head -n 1", "--interactor", "helper.sh", "--protocol", "kattis"],
        "AC",
    );
}

#[test]
fn a_kattis_interactor_hears_of_no_end_before_the_solution_has_ended() {
    let fixture = with_checker("read said || exit 43; exit 42");
    fixture.file("a.sh", "exec >&-; sleep 0.5; exit 1");
    fixture.expect(&["-d", "t", "a.sh", "--interactor", "helper.sh", "--protocol", "kattis"], "RE");
}

#[test]
fn a_functions_checker_gets_the_canonical_arguments() {
    let fixture = Fixture::new();
    let function = "[function]\nname = \"twice\"\nparameters = [\"x: int\"]\nreturns = \"int\"";
    fixture.file("problems/p/problem.toml", function).pair("testdata/p/1", "Input: x = 2\n", "4\n");
    fixture.file("problems/p/check.sh", "[ \"$(cat \"$1\")\" = 2 ] || exit 3");
    fixture.expect(&["p", "-c", "echo 4"], "AC");
}

#[test]
fn a_validator_that_fails_by_itself_is_blamed_and_not_the_input() {
    let fixture = Fixture::with_sum();
    for script in ["./no-such-command", "exit 42"] {
        fixture.file("problems/sum/validate.sh", script);
        fixture.judge(&["audit"]).code(2).stderr(contains("validate.sh exited with status"));
    }
    if installed(&["python3"]) {
        let fixture = Fixture::with_sum();
        fixture.file("problems/sum/validate.py", "oops");
        fixture.judge(&["audit"]).code(2).stderr(contains("validate.py died of its own error"));
        fixture.file("problems/sum/validate.py", "raise RuntimeError('too large')");
        fixture.judge(&["audit"]).code(2).stderr(contains("1.in is invalid"));
    }
}

#[test]
fn a_difference_of_letter_case_is_named_and_can_be_allowed() {
    let fixture = Fixture::with_sum();
    fixture.pair("testdata/sum/1", "", "YES 1\n").pair("testdata/sum/2", "", "YES 2\n");
    assert_says(&fixture.expect(&["-c", "echo yes 1"], "WA WA"), "differs only in letter case");
    assert!(!fixture.json(&["-c", "echo yes 1"])["cases"][1].to_string().contains("letter case"));
    fixture.expect(&["-c", "echo yes  1", "--compare", "caseless"], "AC WA");
    fixture.manifest("[check]\ncompare = \"caseless\"\ntolerance = 0.1");
    fixture.expect(&["-c", "echo Yes 1.05"], "AC WA");
}

#[test]
fn named_files_stand_in_for_stdin_and_stdout() {
    let fixture = Fixture::with_sum();
    fixture.manifest("[files]\ninput = \"sum.in\"\noutput = \"sum.out\"");
    assert_says(&fixture.expect(&[], "WA WA"), "reads sum.in and writes sum.out");
    fixture.file("a.sh", "read a b < sum.in; echo noise; : > sum.in; echo $((a + b)) > sum.out");
    fixture.expect(&["sum", "-c", "sh a.sh"], "AC AC");
    assert!(!fixture.has("sum.out") && fixture.read("testdata/sum/1.in") == "1 2\n");
    fixture.file("a.sh", "head -c 20000 /dev/zero > sum.out");
    fixture.expect(&["sum", "-s", "a.sh", "--output-limit", "0.01"], "OLE OLE");
    fixture
        .manifest("[files]\noutput = \"../sum.out\"")
        .judge(&[])
        .code(2)
        .stderr(contains("plain file name"));
}

#[cfg(target_os = "linux")]
#[test]
fn cases_named_in_another_encoding_do_not_clash() {
    use std::os::unix::ffi::OsStrExt;

    let fixture = Fixture::new();
    for name in [&b"\xB0\xA1.in"[..], b"\xB0\xA1.out", b"\xB0\xA2.in", b"\xB0\xA2.out"] {
        std::fs::write(fixture.root.join(std::ffi::OsStr::from_bytes(name)), &name[..2]).unwrap();
    }
    fixture.expect(&["-d", ".", "-c", "cat"], "AC AC");
}
