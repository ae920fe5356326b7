//! What comes with a download is confined with no flag.

use std::os::unix::fs::{symlink, PermissionsExt};

use predicates::str::contains;

use crate::fixture::{assert_says, eventually, installed, Fixture, SUM};
use crate::sandbox::can_confine;

const OWN_FILE: &str = "../config/judge/judge.toml";

/// Shell code that leaves `ran-NAME` in the user's folder, unless it is confined.
fn probe(fixture: &Fixture, name: &str) -> String {
    format!("touch '{}/ran-{name}' 2> /dev/null", fixture.root.display())
}

fn escaped(fixture: &Fixture) -> String {
    let names = fixture.root.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names = Vec::from_iter(
        names.filter_map(|name| Some(name.to_str()?.strip_prefix("ran-")?.to_owned())),
    );
    names.sort();
    names.join(" ")
}

/// The package `p`, each of whose programs probes its rights.
fn with_package() -> Fixture {
    let fixture = Fixture::new();
    let script = |name, rest| format!("{}\n{rest}", probe(&fixture, name));
    fixture
        .file("p/problem.yaml", "validation: custom\nlimits:\n  time_limit: 5\n")
        .pair("p/data/secret/1", "1 2\n", "3\n")
        .file("p/output_validators/v/build", script("build", "true"))
        .file("p/output_validators/v/run", script("checker", "exit 42"))
        .file("p/input_validators/v.sh", script("validator", "exit 42"))
        .file("p/submissions/accepted/s.sh", script("submission", SUM))
        .file("mine.sh", script("mine", SUM));
    fixture
}

#[test]
fn a_packages_programs_are_confined_and_the_users_own_is_not() {
    if !can_confine() {
        return;
    }
    let fixture = with_package();
    for version in ["1", "6"] {
        for arguments in [&["audit", "-d", "p"][..], &["-d", "p"], &["-d", "p", "mine.sh"]] {
            let output = fixture.command(arguments).env("JUDGE_LANDLOCK_ABI", version).output();
            assert_cmd::assert::Assert::new(output.unwrap()).success();
        }
    }
    assert_eq!(escaped(&fixture), "mine");
    fixture.trust();
    fixture.judge(&["audit", "-d", "p"]).success();
    assert_eq!(escaped(&fixture), "build checker mine submission validator");
}

#[test]
fn a_trusted_workspace_does_not_free_the_downloads_inside_it() {
    if !can_confine() {
        return;
    }
    let fixture = with_package();
    let own = "../config/judge/judge.toml";
    let settings = fixture.read(own);
    fixture.file(own, format!("trusted = [{:?}]\n{settings}", fixture.root));
    let student = format!("touch {}/ran-student; {SUM}", fixture.root.display());
    fixture.file("class/kim.sh", student).judge(&["--each", "class", "-d", "p"]).success();
    fixture.judge(&["audit", "-d", "p"]).success();
    assert_eq!(escaped(&fixture), "");
    fixture.file(own, format!("trusted = [{:?}]\n{settings}", fixture.root.join("p")));
    fixture.judge(&["audit", "-d", "p"]).success();
    assert_eq!(escaped(&fixture), "build checker submission validator");
}

#[test]
fn a_confined_interactor_talks_to_an_unconfined_solution() {
    if !can_confine() {
        return;
    }
    let fixture = with_package();
    let interactor =
        "cat \"$1\"; read sum; [ $sum = 3 ] && [ -z \"$XDG_CONFIG_HOME\" ] && exit 42; exit 43";
    fixture.file("p/problem.yaml", "validation: custom interactive\n");
    fixture.file(
        "p/output_validators/v/run",
        format!("{}\n{interactor}", probe(&fixture, "interactor")),
    );
    fixture.expect(&["-d", "p", "mine.sh"], "AC");
    assert_eq!(escaped(&fixture), "mine");
}

#[test]
fn a_packages_grader_confines_the_solution_that_it_is_built_with() {
    if !can_confine() {
        return;
    }
    let fixture = with_package();
    fixture.file("p/include/default/library.sh", "").expect(&["-d", "p", "mine.sh"], "AC");
    assert_eq!(escaped(&fixture), "");
}

#[test]
fn a_failure_that_the_sandbox_caused_says_so() {
    if !can_confine() {
        return;
    }
    let fixture = with_package();
    let read = format!("cat '{}'", fixture.root.join("mine.sh").display());
    fixture.file("p/submissions/accepted/s.sh", &read);
    assert_says(&fixture.expect(&["-d", "p"], "RE"), "it ran in the sandbox");
    fixture.file("p/output_validators/v/build", &read);
    fixture.judge(&["-d", "p", "mine.sh"]).code(2).stderr(contains("to `trusted` in"));
}

#[test]
fn without_a_sandbox_or_a_terminal_a_download_does_not_run() {
    let fixture = with_package();
    let run = |arguments: &[&str]| {
        let output = fixture.command(arguments).env("JUDGE_LANDLOCK_ABI", "0").output();
        assert_cmd::assert::Assert::new(output.unwrap())
    };
    run(&["audit", "-d", "p"]).code(2).stderr(contains("--no-sandbox"));
    run(&["-d", "p", "mine.sh"]).code(2).stderr(contains("--no-sandbox"));
    assert_eq!(escaped(&fixture), "");
    run(&["-d", "p", "mine.sh", "--no-sandbox"]).success();
    assert_eq!(escaped(&fixture), "build checker mine");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_sandbox_a_terminal_is_asked_once() {
    if !installed(&["script"]) {
        return;
    }
    let fixture = with_package();
    let answering = |answer| {
        let before = format!(
            "echo {answer} | JUDGE_LANDLOCK_ABI=0 script -qec \"'$0' audit -d p\" /dev/null #"
        );
        let output = fixture.wrapped(&before, "");
        let questions = String::from_utf8_lossy(&output.stdout).matches("Type y or n").count();
        (questions, output.status.code().unwrap())
    };
    assert_eq!((answering("n"), escaped(&fixture).as_str()), ((1, 2), ""));
    assert_eq!([answering("y"), answering("n")], [(1, 0), (0, 0)]);
}

#[test]
fn a_link_cannot_hand_a_users_file_to_a_package() {
    for link in ["p/data/secret/1.in", "p/output_validators/v/data", "p/submissions/accepted/s.sh"]
    {
        let fixture = with_package();
        let _ = std::fs::remove_file(fixture.root.join(link));
        symlink(fixture.file("diary", "1 2\n").root.join("diary"), fixture.root.join(link))
            .unwrap();
        fixture.judge(&["-d", "p", "mine.sh"]).code(2).stderr(contains("outside the package"));
    }
}

#[test]
fn the_users_own_checker_may_lie_outside_the_package() {
    let fixture = with_package();
    fixture.file("check.sh", probe(&fixture, "check"));
    fixture.expect(&["-d", "p", "mine.sh", "--checker", "check.sh", "--protocol", "testlib"], "AC");
    assert_eq!(escaped(&fixture), "check mine");
}

#[test]
fn a_link_that_a_confined_build_makes_leads_nowhere() {
    if !can_confine() {
        return;
    }
    let fixture = with_package();
    let diary = fixture.file("diary", "exit 42").root.join("diary");
    fixture.file("p/output_validators/v/build", format!("rm run; ln -s '{}' run", diary.display()));
    fixture.judge(&["-d", "p", "mine.sh"]).code(2).stderr(contains("makes no `run`"));
}

#[test]
fn a_confined_program_cannot_fill_the_disk() {
    if !can_confine() {
        return;
    }
    let fixture = with_package();
    let many = "for i in $(seq 30); do head -c 10000000 /dev/zero > $i; sleep 0.02; done; sleep 5";
    for script in ["exec head -c 300000000 /dev/zero > one", many] {
        fixture.file("p/submissions/accepted/s.sh", script).expect(&["-d", "p"], "OLE");
    }
}

#[test]
fn a_workspaces_commands_are_confined_until_the_user_trusts_it() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::with_sum();
    let script = format!("{}; sh $0", probe(&fixture, "command"));
    let settings = format!(
        "sandbox = false\ntrusted = ['.']\n[languages.shell]\nextensions = ['sh']\nrun = ['sh', '-c', {script:?}, '{{source}}']"
    );
    fixture.file("judge.toml", settings).file("mine.sh", SUM);
    fixture.expect(&["sum", "mine.sh"], "AC AC");
    assert_eq!(escaped(&fixture), "");
    fixture.trust();
    fixture.expect(&["sum", "mine.sh"], "AC AC");
    assert_eq!(escaped(&fixture), "command");
}

#[test]
fn a_workspace_cannot_name_the_users_other_files() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::with_sum();
    let private = fixture.root.with_file_name("private");
    fixture.file("../private/bin/tool", "").file("../private/key.sh", "secret").file("a.c", "");
    symlink(&private, fixture.root.join("link")).unwrap();
    let private = private.display();
    for entry in [
        "include = ['../private']".to_owned(),
        "include = ['link']".to_owned(),
        format!("flags = ['-I{private}']"),
        format!("build = ['{private}/bin/tool']"),
        format!("run = ['cat', '{private}/key.sh']"),
        "run = ['cat', '{dir}/../key.sh']".to_owned(),
    ] {
        fixture.file("judge.toml", format!("[languages.c]\n{entry}"));
        fixture.judge(&["sum", "a.c"]).code(2).stderr(contains("outside the workspace"));
    }
    for template in ["../private/key.sh", "link/key.sh"] {
        fixture.file("judge.toml", format!("template = '{template}'"));
        fixture.judge(&["new", "x"]).code(2).stderr(contains("outside the workspace"));
    }
    fixture.trust();
    fixture.judge(&["new", "x"]).success();
    assert_eq!(fixture.read("problems/x/main.sh"), "secret");
}

#[test]
fn an_error_in_the_users_settings_runs_nothing() {
    let fixture = Fixture::with_sum();
    let arguments = ["sum", "-c", "touch ran-command"];
    fixture.file("judge.toml", "").file(OWN_FILE, "sandbox = true\ntemplat = 'x'");
    fixture.judge(&arguments).code(2).stderr(contains("templat"));
    std::fs::remove_file(fixture.root.join(OWN_FILE)).unwrap();
    symlink("moved", fixture.root.join(OWN_FILE)).unwrap();
    fixture.judge(&arguments).code(2).stderr(contains("judge.toml"));
    assert_eq!(escaped(&fixture), "");
}

#[test]
fn a_confined_build_gets_a_precompiled_header() {
    if !can_confine() || !installed(&["g++"]) {
        return;
    }
    let fixture = with_package();
    let shared = fixture.root.join("../cache/judge/shared");
    std::fs::remove_file(&shared).unwrap();
    std::fs::remove_file(fixture.root.join("p/submissions/accepted/s.sh")).unwrap();
    fixture.file("p/submissions/accepted/s.cpp", "#include <cstdio>\nint main() { puts(\"3\"); }");
    fixture.expect(&["-d", "p"], "AC");
    eventually("the header is made", || {
        let mut entries = walkdir::WalkDir::new(&shared).into_iter().flatten();
        entries.any(|entry| entry.path().extension().is_some_and(|ending| ending == "gch"))
    });
}

#[test]
fn only_the_user_can_read_the_cache() {
    let fixture = Fixture::with_sum();
    fixture.expect(&[], "AC AC");
    let cache = fixture.root.join("../cache/judge").metadata().unwrap();
    assert_eq!(cache.permissions().mode() & 0o777, 0o700);
}

#[test]
#[cfg(target_os = "linux")]
fn a_sanitizer_that_cannot_start_under_a_memory_limit_is_no_verdict() {
    if installed(&["gcc"]) {
        let fixture = Fixture::new();
        fixture.pair("t/1", "", "").file("a.c", "int main() {}");
        let output = fixture.wrapped("ulimit -v 4000000;", "-d t a.c --debug --format json");
        let case =
            &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["cases"][0];
        assert_eq!(case["verdict"], "JE");
        assert_says(case, "`ulimit -v` limits virtual memory to 4000000 KiB");
    }
}

#[test]
fn a_checker_that_cph_names_is_confined_unless_its_folder_is_trusted() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::new();
    let saved =
        r#"{"name":"A","customCheckerPath":"check.py","tests":[{"input":"1","output":"2"}]}"#;
    let checker = format!(
        "import contextlib, sys\nwith contextlib.suppress(OSError):\n    open('{}/ran-checker', 'w')\n\
         sys.exit(int(open(sys.argv[2]).read()) != 7)\n",
        fixture.root.display()
    );
    fixture.file(".cph/.a.py_0a.prob", saved).file("check.py", checker);
    fixture.file("a.py", "print(7)").expect(&["a.py"], "AC");
    assert_eq!(escaped(&fixture), "");
    fixture.trust().expect(&["a.py"], "AC");
    assert_eq!(escaped(&fixture), "checker");
}

#[test]
fn a_confined_wrapper_finds_an_interpreter_outside_the_system() {
    if !can_confine() {
        return;
    }
    let fixture = Fixture::new();
    let folder = fixture.root.with_file_name("manager/bin");
    fixture.file("../manager/lib/answer", "7").file(
        "../manager/bin/python3",
        format!("#!/bin/sh\ncat {}/../lib/answer", folder.display()),
    );
    std::fs::set_permissions(folder.join("python3"), PermissionsExt::from_mode(0o755)).unwrap();
    fixture.file("judge.toml", "[languages.python]\nrun = ['env', 'python3', '{source}']");
    fixture.file("a.py", "print()").pair("t/1", "", "7");
    let path = format!("{}:/usr/bin:/bin", folder.display());
    let output = fixture.command(&["-d", "t", "a.py"]).env("PATH", path).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}
