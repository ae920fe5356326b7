//! Limits and measurement.

use serde_json::Value;

use crate::fixture::{assert_says, column, fault, installed, Fixture};

#[cfg(unix)]
#[track_caller]
fn judge(behaviour: &str, options: &[&str], verdict: &str) -> Value {
    let fixture = Fixture::new();
    fixture.pair("1", "", "ok\n");
    fixture.expect(&[&["-d", ".", "-c", &fault(behaviour)], options].concat(), verdict)
}

fn mib(case: &Value) -> f64 {
    case["memory_kib"].as_f64().unwrap() / 1024.0
}

fn cpu_ms(case: &Value) -> f64 {
    case["cpu_ms"].as_f64().unwrap()
}

#[cfg(unix)]
#[test]
fn memory_is_the_solutions_own() {
    let (trivial, large) = (judge("nothing", &[], "AC"), judge("touch 40", &[], "AC"));
    assert!(mib(&trivial) < 4.0, "{trivial}");
    assert!((40.0..44.0).contains(&mib(&large)), "{large}");
}

#[cfg(unix)]
#[test]
fn one_cases_memory_and_time_do_not_leak_into_the_next() {
    let fixture = Fixture::new();
    fixture.pair("1", "touch 100", "ok").pair("2", "burn 0.3", "ok").pair("3", "nothing", "ok");
    fixture.file("run.sh", format!("exec {}", fault("$(cat)")));
    let last = &fixture.json(&["-d", ".", "-s", "run.sh", "-j", "1"])["cases"][2];
    assert!(last["verdict"] == "AC" && mib(last) < 20.0 && cpu_ms(last) < 200.0, "{last}");
}

#[cfg(unix)]
#[test]
fn cpu_time_is_within_five_percent() {
    let case = judge("burn 0.3", &[], "AC");
    assert!((285.0..315.0).contains(&cpu_ms(&case)), "{case}");
}

#[cfg(unix)]
#[test]
fn an_endless_loop_is_stopped_while_it_runs() {
    let case = judge("burn 30", &["-t", "0.2"], "TLE");
    assert!(cpu_ms(&case) < 5000.0, "{case}");
}

#[cfg(unix)]
#[test]
fn threads_and_children_count_toward_the_time_limit() {
    judge("thread 0.6", &["-t", "0.3"], "TLE");
    judge("children 0.15", &["-t", "0.4"], "TLE");
    assert!(cpu_ms(&judge("children 0.05", &[], "AC")) >= 200.0);
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn children_that_nobody_waits_for_count_too() {
    judge("unwaited-children 0.4", &["-t", "0.5"], "TLE");
}

#[cfg(unix)]
#[test]
fn sleeping_is_allowed_up_to_the_backstop() {
    judge("sleep 0.4", &["-t", "0.2"], "AC");
    assert_says(&judge("sleep 30", &["-t", "0.2"], "TLE"), "blocked");
}

#[cfg(unix)]
#[test]
fn a_memory_hog_is_stopped_while_it_runs() {
    judge("hold 200", &["--memory-limit", "64"], "MLE");
    judge("touch 70", &["--memory-limit", "64"], "MLE");
    judge("child-touches 70", &["--memory-limit", "64"], "MLE");
}

#[cfg(unix)]
#[test]
fn reserving_memory_is_not_using_it() {
    judge("reserve 2048", &[], "AC");
}

#[cfg(unix)]
#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    judge("recurse 40", &["--memory-limit", "64"], "AC");
    let fixture = Fixture::new();
    fixture.pair("1", "", "ok");
    let endless = fixture.json(&["-d", ".", "-c", &fault("recurse 1000"), "--memory-limit", "32"]);
    assert!(["RE", "MLE"].contains(&endless["cases"][0]["verdict"].as_str().unwrap()), "{endless}");
}

#[cfg(unix)]
#[test]
fn an_output_flood_is_stopped() {
    judge("flood 2000", &["--output-limit", "1"], "OLE");
    judge("flood 1", &["--output-limit", "1"], "OLE");
    judge("flood 1", &["--output-limit", "1.01"], "AC");
}

#[cfg(unix)]
#[test]
fn stderr_is_no_failure_however_much_there_is() {
    judge("flood-stderr 100", &["--output-limit", "1"], "AC");
}

#[cfg(unix)]
#[test]
fn a_large_input_cannot_deadlock() {
    let fixture = Fixture::new();
    fixture.pair("1", vec![b'7'; 20 << 20], "ok");
    for behaviour in ["nothing", "flood-then-read 20"] {
        fixture.expect(&["-d", ".", "-c", &fault(behaviour)], "AC");
    }
}

#[cfg(unix)]
#[test]
fn closing_stdout_does_not_end_the_case() {
    judge("close-stdout 0.05", &[], "AC");
    judge("close-stdout 30", &["-t", "0.2"], "TLE");
}

#[cfg(unix)]
#[test]
fn a_crash_is_named_in_words_and_wins_over_right_output() {
    assert_says(&judge("exit 3", &[], "RE"), "exited with status 3");
    assert_says(&judge("signal 11", &[], "RE"), "segmentation fault");
    assert_says(&judge("signal 13", &[], "RE"), "SIGPIPE");
}

#[test]
fn a_broken_limit_wins_over_a_crash() {
    let fixture = Fixture::new();
    fixture.pair("1", "", "ok").file("run.sh", "head -c 3000 /dev/zero; exit 1");
    fixture.expect(&["-d", ".", "-s", "run.sh", "--output-limit", "0.002"], "OLE");
}

#[cfg(unix)]
#[test]
fn load_causes_no_false_time_limit_and_a_close_pass_is_flagged() {
    let fixture = Fixture::new();
    let cores = std::thread::available_parallelism().unwrap().get().min(4);
    for case in 0..cores {
        fixture.pair(&case.to_string(), "", "ok");
    }
    // Enough that a case waits far longer than the wall-clock backstop.
    let burner = shlex::split(&fault("burn 30")).unwrap();
    let mut rivals: Vec<_> = (0..8 * cores)
        .map(|_| std::process::Command::new(&burner[0]).args(&burner[1..]).spawn().unwrap())
        .collect();
    let document = fixture.json(&["-d", ".", "-c", &fault("burn 0.245"), "-t", "0.3", "-j", "8"]);
    for rival in &mut rivals {
        let _ = rival.kill().and_then(|()| rival.wait());
    }
    assert_eq!(column(&document, "verdict"), vec!["AC"; cores].join(" "), "{document:#}");
    assert_says(&document["cases"][0], "close to the time limit");
}

#[test]
fn managed_runtimes_start_under_the_limit_and_their_hogs_are_mle() {
    if !installed(&["javac", "java", "node", "python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("1", "150", "ok").pair("2", "600", "ok");
    fixture.file("a.py", "data = b'x' * (int(input()) << 20)\nprint('ok')");
    fixture.file(
        "a.js",
        "Buffer.alloc(Number(require('fs').readFileSync(0)) << 20, 1); console.log('ok')",
    );
    fixture.file(
        "a.java",
        "public class Main { public static void main(String[] a) {
            byte[] data = new byte[new java.util.Scanner(System.in).nextInt() << 20];
            for (int i = 0; i < 500; i++) data[i] = (byte) new int[250000].length;
            System.out.println(\"ok\"); } }",
    );
    for source in ["a.py", "a.js", "a.java"] {
        fixture.expect(&["-d", ".", "-s", source, "-t", "10"], "AC MLE");
    }
}

#[cfg(unix)]
#[test]
fn the_judge_stays_small_whatever_the_size_of_a_case() {
    let fixture = Fixture::new();
    let long = vec![b'7'; 100 << 20];
    fixture.pair("big/1", &long, &long).pair("big/2", &long, "8").pair("1", "", "");
    // An outer judge measures the inner one.
    let inner = format!(
        "{:?} -d big -c cat --output-limit 200 -t 20 -e 0.1 > report; true",
        env!("CARGO_BIN_EXE_judge")
    );
    fixture.file("inner.sh", inner);
    let case = fixture.expect(&["-d", ".", "--case", "1", "-c", "sh inner.sh", "-t", "100"], "AC");
    assert!(fixture.read("report").contains("1 of 2 cases passed, 1 WA"));
    assert!(mib(&case) < 64.0, "{case}");
}

#[test]
fn javas_old_garbage_is_collected_before_it_breaks_the_limit() {
    if !installed(&["javac", "java"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.pair("1", "", "").file(
        "Main.java",
        "public class Main { public static void main(String[] a) {
            int[][] queue = new int[10000][];
            for (int i = 0; i < 300000; i++) queue[i % queue.length] = new int[1000]; } }",
    );
    fixture.expect(&["-d", ".", "-s", "Main.java", "-t", "20"], "AC");
}

#[cfg(unix)]
#[test]
fn running_out_of_time_beside_other_cases_is_checked_alone() {
    let fixture = Fixture::new();
    // A third case could find both cores free, and would then need no second run.
    for name in ["1", "2"] {
        fixture.pair(name, name, "");
    }
    // Notes each run, and is slow in as many of a case's runs as its argument says.
    let script = format!(
        "read name; echo $name >> runs; [ $(grep -c $name runs) -gt $1 ] || {}",
        fault("burn 5")
    );
    fixture.file("slow.sh", script);
    let has_two_cores = std::thread::available_parallelism().unwrap().get() > 1;
    let alone = ("TLE TLE", 2);
    for (jobs, slow_runs, in_parallel) in
        [("1", 1, alone), ("2", 1, ("AC AC", 4)), ("2", 9, ("TLE TLE", 3))]
    {
        let (verdicts, runs) = if has_two_cores { in_parallel } else { alone };
        let command = format!("sh slow.sh {slow_runs}");
        fixture.file("runs", "");
        fixture.expect(&["-d", ".", "-c", &command, "-t", "0.3", "-j", jobs], verdicts);
        assert_eq!(fixture.read("runs").lines().count(), runs);
    }
}
