//! The events that a front end gets from a stress test.

use std::sync::Mutex;
use std::time::Duration;

use super::Finding;
use crate::engine::{
    execute, Action, Cancel, Event, Place, Request, StatementSource, StressOptions, Subject, Target,
};
use crate::process::find_program;

#[test]
fn progress_and_the_first_failure_are_sent_before_the_result() {
    // The Store's alias on Windows may only offer to install Python.
    let python = find_program("python3".as_ref());
    if python.is_none_or(|path| path.iter().any(|part| part == "WindowsApps")) {
        assert!(std::env::var_os("CI").is_none(), "python3 is not installed");
        return eprintln!("skipping: python3 is not installed");
    }
    let folder = tempfile::TempDir::new().unwrap();
    let statement = folder.path().join("a.txt");
    std::fs::write(&statement, "Constraints\n1 <= N <= 9\nN pleases the king.\nInput\nN\n")
        .unwrap();
    let time = Duration::from_secs(100);
    let options = StressOptions { reference: None, time, seed: 1, constraints: vec![], save: None };
    let request = Request {
        action: Action::Stress(options),
        place: Place { named: Some(folder.path().into()), ..Place::default() },
        target: Target {
            subject: Subject::Command("python3 -S -c 'assert int(input()) < 4'".into()),
            statement: Some(StatementSource::new(statement)),
            ..Target::default()
        },
        ..Request::default()
    };
    let (log, runs) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    execute(&request, &Cancel::new().unwrap(), &|event| {
        let entry = match event {
            Event::Searched(counts) => return runs.lock().unwrap().push(counts.runs),
            Event::CounterexampleFound(found) => format!("found, check {:?}", found.rules_to_check),
            Event::StressFinished(_, stress) => {
                let Finding::Counterexample(found) = &stress.finding else { return };
                assert_eq!(runs.lock().unwrap().last(), Some(&stress.counts.runs));
                format!("shrunk to {}", String::from_utf8_lossy(&found.input))
            }
            Event::Finished(fault) => format!("{:?}", fault.map(|fault| fault.message)),
            _ => return,
        };
        log.lock().unwrap().push(entry);
    });
    let log = log.into_inner().unwrap();
    assert_eq!(log, ["found, check [\"N pleases the king.\"]", "shrunk to 4\n", "None"]);
    assert!(runs.into_inner().unwrap().is_sorted());
}
