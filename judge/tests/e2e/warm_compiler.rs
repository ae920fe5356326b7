//! The Java compiler that `--watch` keeps running.

use std::fs;

use serde_json::Value;

use crate::fixture::{column, installed, Fixture};

fn program(answer: &str) -> String {
    format!("public class Main {{\n    public static void main(String[] words) {{\n        System.out.println({answer});\n    }}\n}}\n")
}

/// The ids of the compilers that belong to this fixture.
#[cfg(target_os = "linux")]
fn compilers(fixture: &Fixture) -> Vec<std::ffi::OsString> {
    let home = fixture.root.parent().unwrap().to_str().unwrap();
    let is_own = |process: &fs::DirEntry| {
        let read = |name| {
            String::from_utf8_lossy(&fs::read(process.path().join(name)).unwrap_or_default())
                .into_owned()
        };
        read("cmdline").ends_with("\0JudgeCompiler\0") && read("environ").contains(home)
    };
    fs::read_dir("/proc").unwrap().flatten().filter(is_own).map(|each| each.file_name()).collect()
}

#[test]
fn one_compiler_serves_every_save_as_a_new_one_would_and_ends_with_the_judge() {
    if !installed(&["javac", "java"]) {
        return;
    }
    let (fixture, cold) = (Fixture::new(), Fixture::new());
    let versions = [
        (program("Helper.VALUE") + "class Helper { static int VALUE = 3; }\n", "AC"),
        // The class of the build before must be forgotten.
        (program("\"é\" + Helper.VALUE"), "CE"),
        (program("4"), "WA"),
    ];
    for each in [&fixture, &cold] {
        each.pair("tests/1", "", "3\n").file("Main.java", &versions[0].0);
    }
    let mut judge = fixture.start(&["Main.java", "--watch", "--format", "json"]);
    #[cfg(target_os = "linux")]
    let mut seen = std::collections::BTreeSet::new();
    for (round, (text, verdict)) in versions.iter().enumerate() {
        if round > 0 {
            fixture.file(".draft", text);
            fs::rename(fixture.root.join(".draft"), fixture.root.join("Main.java")).unwrap();
        }
        let expected = cold.file("Main.java", text).expect(&["Main.java"], verdict);
        let document =
            || serde_json::from_str::<Value>(fixture.read("../stdout").lines().nth(round)?).ok();
        // A busy machine may need minutes for the first JVMs.
        for _ in 0..2400 {
            if document().is_none() {
                std::thread::sleep(std::time::Duration::from_millis(100));
            }
        }
        let document = document().expect("the round never ended");
        assert_eq!(column(&document, "verdict"), *verdict);
        assert_eq!(document["cases"][0]["message"], expected["message"]);
        #[cfg(target_os = "linux")]
        seen.extend(compilers(&fixture));
    }
    judge.0.kill().unwrap();
    #[cfg(target_os = "linux")]
    {
        assert_eq!(seen.len(), 1);
        crate::fixture::eventually("the compiler ends", || compilers(&fixture).is_empty());
    }
}
