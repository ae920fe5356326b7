//! `--watch`.

use std::fs;

use crate::fixture::{column, eventually, Fixture, SUM};

#[cfg(unix)]
#[test]
fn saving_a_solution_or_a_case_judges_again() {
    let fixture = Fixture::with_sum();
    fixture.file("mine.sh", "echo 3");
    let mut judge = fixture.start(&["sum", "-s", "mine.sh", "--watch", "--format", "json"]);
    let shows = |verdicts: &str| {
        eventually(verdicts, || {
            let last = fixture
                .read("../stdout")
                .lines()
                .last()
                .and_then(|line| serde_json::from_str(line).ok());
            last.is_some_and(|document| column(&document, "verdict") == verdicts)
        });
    };
    shows("AC WA");
    // As an editor saves: twice, because a watch on the file itself would survive only once.
    for (text, verdicts) in [("echo 30", "WA AC"), (SUM, "AC AC")] {
        fixture.file(".draft", text);
        fs::rename(fixture.root.join(".draft"), fixture.root.join("mine.sh")).unwrap();
        shows(verdicts);
    }
    fixture.pair("testdata/sum/more/3", "1 1", "5");
    shows("AC AC WA");
    judge.signal("INT");
    assert_eq!(judge.status(), Some(130));
}

fn rounds(fixture: &Fixture) -> Vec<String> {
    let documents = fs::read_to_string(fixture.root.with_file_name("stdout")).unwrap();
    let documents = documents.lines().filter_map(|line| serde_json::from_str(line).ok());
    documents.map(|document| column(&document, "verdict")).collect()
}

#[test]
fn watching_outlasts_a_folder_that_is_removed_and_made_again() {
    let fixture = Fixture::new();
    fixture.pair("t/1", "1 2", "3").file("mine/deep/a.sh", "echo 0");
    let _judge = fixture.start(&["-d", "t", "mine/deep/a.sh", "--watch", "--format", "json"]);
    let shows = |verdicts: &str| {
        eventually(verdicts, || rounds(&fixture).last().is_some_and(|last| last == verdicts))
    };
    shows("WA");
    fs::remove_dir_all(fixture.root.join("mine")).unwrap();
    shows("");
    fixture.file("mine/deep/a.sh", SUM);
    shows("AC");
    // The current folder goes too. Windows lets nobody remove that of a running program.
    let folders = if cfg!(windows) { &["t", "mine"][..] } else { &[""] };
    folders.iter().for_each(|name| fs::remove_dir_all(fixture.root.join(name)).unwrap());
    shows("");
    fixture.pair("t/1", "1 2", "3").file("mine/deep/a.sh", "exit 1");
    shows("RE");
}

#[test]
fn a_file_that_the_program_writes_starts_no_round() {
    let fixture = Fixture::new();
    let program = |answer| format!("echo >>log; echo >debug.out; mkdir -p d$$; echo {answer}");
    fixture.pair("1", "", "3").file("s.sh", program(0));
    let _judge = fixture.start(&["-d", ".", "-c", "sh s.sh", "--watch", "--format", "json"]);
    eventually("a round", || !rounds(&fixture).is_empty());
    std::thread::sleep(std::time::Duration::from_millis(400));
    fixture.file(".draft", program(3));
    fs::rename(fixture.root.join(".draft"), fixture.root.join("s.sh")).unwrap();
    eventually("another", || rounds(&fixture).contains(&"AC".to_owned()));
    std::thread::sleep(std::time::Duration::from_millis(400));
    assert_eq!(rounds(&fixture), ["WA", "AC"]);
}
