//! Drives the engine as a front end does, with several requests in one process.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use super::*;
use crate::grade::{BuildOptions, Entry, Pair};
use crate::load::folder::discover;
use crate::model::Problem;

/// On Windows it is the example `sh`, which `cargo test` builds.
fn shell() -> PathBuf {
    let beside_tests = || std::env::current_exe().unwrap().with_file_name("../examples/sh.exe");
    if cfg!(windows) {
        beside_tests()
    } else {
        "sh".into()
    }
}

/// A folder with one case, whose answer is `ok`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("cases")).unwrap();
        folder.write("cases/1.in", "go\n");
        folder.write("cases/1.out", "ok\n");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// A request to judge a shell script, which runs in this folder.
    fn run(&self, script: &str, seconds: f64) -> Request {
        let (shell, folder) = (shell(), self.0.path().display());
        let line = format!("'{}' -c 'cd \"$0\"; {script}' '{folder}'", shell.display());
        Request {
            action: Action::Run(RunOptions::default()),
            place: Place { named: Some(self.path("")), sandbox: Some(false), ..Place::default() },
            target: Target {
                subject: Subject::Command(line),
                directory: Some(self.path("cases")),
                ..Target::default()
            },
            overrides: Overrides {
                time_limit: Some(Duration::from_secs_f64(seconds)),
                ..Overrides::default()
            },
            ..Request::default()
        }
    }
}

/// A front end that keeps a word for each event of a run.
struct Client {
    cancel: Cancel,
    log: Mutex<Vec<String>>,
}

const PASSED: &str = "resolved, building, built, case 1 AC, pair AC, complete, finished";

impl Client {
    fn new() -> Self {
        Self { cancel: Cancel::new().unwrap(), log: Mutex::default() }
    }

    fn execute(&self, request: &Request) -> String {
        execute(request, &self.cancel, &|event| {
            let word = match event {
                Event::Resolved(_) => "resolved".to_owned(),
                Event::Building(_) => "building".to_owned(),
                Event::Built(..) => "built".to_owned(),
                Event::CaseFinished(_, case, judgement) => {
                    format!("case {} {}", case.name, judgement.verdict().code())
                }
                Event::PairFinished(run) => {
                    let codes = run.results.iter().map(|each| each.judgement.verdict().code());
                    ["pair"].into_iter().chain(codes).collect::<Vec<_>>().join(" ")
                }
                Event::RunFinished(run) if run.interrupted => format!("{} left out", run.left_out),
                Event::RunFinished(run) if run.faults.is_empty() => "complete".to_owned(),
                Event::RunFinished(run) => run.faults[0].to_string(),
                Event::Finished(fault) => fault.map_or("finished".into(), |fault| fault.message),
                _ => return,
            };
            self.log.lock().unwrap().push(word);
        });
        self.log()
    }

    fn log(&self) -> String {
        self.log.lock().unwrap().join(", ")
    }
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(50), "never happened: {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

fn is_alive(pid_file: &Path) -> bool {
    let line = format!("kill -0 {}", fs::read_to_string(pid_file).unwrap());
    Command::new(shell()).args(["-c", &line]).output().unwrap().status.success()
}

#[test]
fn cancelling_one_request_stops_its_program_and_no_other_request() {
    let folder = Folder::new();
    let endless = folder.run("echo $$ > draft; mv draft pid; sleep 60; touch woke", 60.0);
    let waiting = folder.run("until [ -e cancelled ]; do sleep 0.02; done; echo ok", 30.0);
    let (first, second) = (Client::new(), Client::new());
    thread::scope(|scope| {
        let cancelled = scope.spawn(|| first.execute(&endless));
        wait_until("the first program starts", || folder.path("pid").exists());
        let other = scope.spawn(|| second.execute(&waiting));
        wait_until("the second request is under way", || second.log().contains("built"));
        assert!(is_alive(&folder.path("pid")));
        first.cancel.cancel();
        assert_eq!(
            cancelled.join().unwrap(),
            "resolved, building, built, pair, 1 left out, finished"
        );
        assert!(!is_alive(&folder.path("pid")) && !folder.path("woke").exists());
        folder.write("cancelled", "");
        assert_eq!(other.join().unwrap(), PASSED);
    });
    assert_eq!(Client::new().execute(&folder.run("echo ok", 30.0)), PASSED);
}

#[test]
fn a_case_that_another_request_slows_down_runs_again_alone() {
    if thread::available_parallelism().is_ok_and(|cores| cores == NonZeroUsize::MIN) {
        return eprintln!("skipping: two programs never run at once on one core");
    }
    let folder = Folder::new();
    // The neighbour stays for a while after the first attempt, so a retry that does not wait fails.
    let neighbour = folder.run(
        "touch busy; until [ -s pid ]; do sleep 0.02; done; \
         while kill -0 $(cat pid); do sleep 0.02; done; sleep 0.3; rm busy; echo ok",
        30.0,
    );
    let sensitive = folder.run("[ -e busy ] && echo $$ > pid && while :; do :; done; echo ok", 0.3);
    thread::scope(|scope| {
        let other = scope.spawn(|| Client::new().execute(&neighbour));
        wait_until("the neighbour starts", || folder.path("busy").exists());
        assert_eq!(Client::new().execute(&sensitive), PASSED);
        assert!(folder.path("pid").exists());
        assert_eq!(other.join().unwrap(), PASSED);
    });
}

#[test]
fn the_loop_delivers_thousands_of_results_in_order_and_holds_few_at_once() {
    let folder = Folder::new();
    let workspace = Workspace::open(&folder.path("")).unwrap();
    let (made, mut delivered) = (AtomicUsize::new(0), 0);
    let work = |_: &mut Judge, index: usize| {
        made.fetch_add(1, SeqCst);
        // The other cores run ahead of a slow pair.
        thread::sleep(Duration::from_millis(if index.is_multiple_of(1000) { 50 } else { 0 }));
        Some(index)
    };
    let mut judge = Judge::new(&workspace, None, None, &(), &Cancel::new().unwrap());
    pairs::each(&mut judge, "", 3000, &work, &mut |index| {
        assert_eq!(index, delivered);
        assert!(made.load(SeqCst) - delivered <= 128);
        delivered += 1;
    });
    assert_eq!(delivered, 3000);
}

#[test]
fn what_one_solution_implies_does_not_reach_another() {
    let folder = Folder::new();
    folder.write("cases/1.in", "n = 2\n");
    folder.write("cases/1.out", "1\n");
    let workspace = Workspace::open(&folder.path("")).unwrap();
    let problem =
        Arc::new(Problem { cases: discover(&folder.path("cases")), ..Problem::default() });
    let tolerance = |name: &str, result: &str| {
        let text = format!(
            "class Solution:\n    def {name}(self, n: int) -> {result}:\n        return 1\n"
        );
        let entry = Entry::Source(folder.write(&format!("{name}.py"), &text));
        let pair = Pair::new(&workspace, &problem, entry, BuildOptions::default());
        assert!(pair.problem.running.interface.as_ref().unwrap().to_string().contains(name));
        pair.problem.checking.judging.comparison().unwrap().tolerance()
    };
    assert_eq!(tolerance("average", "float"), Some(1e-5));
    assert_eq!(tolerance("count", "int"), None);
    assert!(problem.running.interface.is_none());
}
