//! Packages and contests in zips, and zips that must be refused.

use std::io::Write;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::fixture::{Fixture, SUM};

/// A content that starts with `->` makes a link.
fn zip(entries: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (name, content) in entries {
        let content = content.as_ref();
        let (mode, content) =
            content.strip_prefix(b"->").map_or((0o100_644, content), |target| (0o120_777, target));
        let file = archive
            .new_file(rawzip::path::EntryPath::verbatim(name.as_bytes()))
            .unix_permissions(mode);
        let (mut entry, config) =
            file.compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut writer = config
            .wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(content).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// Makes the index state this size for every entry.
fn stating(size: u32, mut zip: Vec<u8>) -> Vec<u8> {
    for start in 0..zip.len() - 28 {
        if zip[start..].starts_with(b"PK\x01\x02") {
            zip[start + 24..start + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn a_zip_is_judged_as_its_folder_is() {
    let fixture = Fixture::new();
    let package = zip(&[
        ("p/problem.yaml", ""),
        ("p/data/secret/2.in", "->../sample/1.in"),
        ("p/data/secret/2.ans", "yes"),
        ("p/data/secret/again", "->../sample"),
        ("p/data/sample/1.in", "YES"),
        ("p\\data\\sample\\1.ans", "Yes"),
        ("p/generators/tools.sh", "->../submodule/tools.sh"),
        ("__MACOSX/p/._problem.yaml", ""),
    ]);
    fixture.file("p.zip", package).expect(&["-d", "p.zip", "-c", "cat"], "AC AC AC");
    fixture
        .judge(&["-d", "p.zip", "-c", "cat"])
        .stdout(contains("ICPC package (legacy) p.zip: 3 cases"));
    fixture
        .file("p.zip", zip(&[("01", "a"), ("01.a", "b")]))
        .expect(&["-d", "p.zip", "-c", "cat"], "WA");
    assert!(!fixture.has("p"));
}

#[test]
fn a_file_in_a_zip_is_shown_and_named_by_its_place_there() {
    let fixture = Fixture::new();
    fixture.file("p.zip", zip(&[("p/t/1.in", "1 2"), ("p/t/1.out", "4"), ("p/a.sh", SUM)]));
    fixture.judge(&["-d", "p.zip", "p.zip/a.sh"]).code(1).stdout(contains("input (p.zip/t/1.in)"));
    fixture.judge(&["p.zip/a.sh", "--input", "p.zip/t/1.in"]).success().stdout("3\n");
    fixture.file("q.zip", zip(&[("problem.yaml", "type: submit-answer"), ("data/1.in", "")]));
    assert_eq!(
        fixture.json(&["-d", "q.zip", "-c", "cat"])["errors"][0]["path"],
        "q.zip/problem.yaml"
    );
}

#[test]
fn a_zip_of_too_many_files_is_refused() {
    let mut bytes = zip(&[("1.in", "")]);
    let find = |mark: &[u8]| bytes.windows(4).position(|window| window == mark).unwrap();
    let (index, end) = (find(b"PK\x01\x02"), find(b"PK\x05\x06"));
    // The index lists its one entry again and again. The count at its end is only a hint.
    let (records, mut trailer) = (bytes[index..end].repeat(200_001), bytes[end..].to_vec());
    trailer[12..16].copy_from_slice(&(records.len() as u32).to_le_bytes());
    bytes.truncate(index);
    let fixture = Fixture::new();
    fixture.file("p.zip", [bytes, records, trailer].concat());
    fixture.judge(&["-d", "p.zip", "-c", "cat"]).code(2).stderr(contains("200000 files"));
}

#[test]
fn a_contests_problems_are_picked_by_name() {
    let fixture = Fixture::new();
    let contest = zip(&[
        ("c/A/problem.yaml", ""),
        ("c/A/data/secret/1.in", "1 2"),
        ("c/A/data/secret/1.ans", "3"),
        ("c/A/submissions/accepted/a.sh", SUM),
        ("c/B/problem.yaml", ""),
        ("c/B/data/secret/1.in", "1 2"),
        ("c/B/data/secret/1.ans", "2"),
    ]);
    fixture.file("c.zip", contest).file("mine.sh", SUM).file("b.sh", SUM);
    fixture.judge(&["-d", "c.zip", "mine.sh"]).code(2).stderr(contains("-d c.zip/B"));
    fixture.expect(&["-d", "c.zip/A", "mine.sh"], "AC");
    fixture.expect(&["-d", "c.zip/c/B", "mine.sh"], "WA");
    fixture.expect(&["-d", "c.zip", "a", "mine.sh"], "AC");
    fixture.expect(&["-d", "c.zip", "b.sh"], "WA");
    fixture
        .judge(&["audit", "-d", "c.zip"])
        .success()
        .stdout(contains("c.zip/A: 1 case").and(contains("c.zip/B: 1 case")));
}

#[test]
fn a_contests_zip_may_hold_a_zip_for_each_problem_within_the_bounds_of_one() {
    let fixture = Fixture::new();
    let problem =
        |answer| zip(&[("problem.yaml", ""), ("data/1.in", "1 2"), ("data/1.ans", answer)]);
    fixture.file("c.zip", zip(&[("A.zip", problem("2")), ("B.zip", problem("3"))]));
    fixture
        .file("b.sh", SUM)
        .judge(&["-d", "c.zip", "b.sh"])
        .success()
        .stdout(contains("c.zip/B.zip"));
    fixture.judge(&["list", "c.zip"]).code(2).stderr(contains("goes after -d"));
    let large = stating(1 << 30, problem("3"));
    fixture.file("c.zip", zip(&[("A.zip", &large), ("B.zip", &large)]));
    fixture.judge(&["list", "-d", "c.zip"]).code(2).stderr(contains("more than 4 GiB"));
}

#[test]
fn a_zip_that_reaches_outside_or_is_too_large_is_refused() {
    let fixture = Fixture::new();
    let (root, kept) =
        (fixture.root.display().to_string(), fixture.root.join("kept").display().to_string());
    fixture.file("kept", "mine");
    let whole = zip(&[("1.in", "1 2"), ("1.out", "3")]);
    for (bytes, cause) in [
        (zip(&[("../../../../../../../work/kept", "x")]), "outside"),
        (zip(&[(&format!("/{}", kept.trim_start_matches('/')), "x")]), "outside"),
        (
            zip(&[
                ("door", format!("->/{}", root.trim_start_matches('/')).as_str()),
                ("door/kept", "x"),
            ]),
            "outside",
        ),
        (zip(&[("1.in", "->../../elsewhere")]), "outside"),
        (zip(&[("a/loop", "->.")]), "link"),
        (zip(&[("a", "->b"), ("b", "->a")]), "link"),
        (stating(3 << 30, whole.clone()), "more than 4 GiB"),
        (stating(1, whole.clone()), "1.in"),
        (whole[..whole.len() / 2].to_vec(), "the zip is incomplete or damaged"),
    ] {
        fixture
            .file("p.zip", bytes)
            .judge(&["-d", "p.zip", "-c", "cat"])
            .code(2)
            .stderr(contains(cause));
        assert_eq!(fixture.read("kept"), "mine");
    }
}

#[test]
fn names_in_a_code_page_and_a_root_entry_are_read() {
    // The second byte of the last Japanese character is that of a backslash.
    for (encoding, name) in [(encoding_rs::SHIFT_JIS, "性能"), (encoding_rs::EUC_KR, "예제입력")]
    {
        let raw = encoding.encode(name).0;
        let mark = "Q".repeat(raw.len());
        let (input, output) = (format!("{mark}.in"), format!("{mark}.out"));
        let mut bytes = zip(&[("/", ""), (&input, "3"), (&output, "4")]);
        while let Some(at) = bytes.windows(raw.len()).position(|part| part == mark.as_bytes()) {
            bytes[at..at + raw.len()].copy_from_slice(&raw);
        }
        let case = Fixture::new().file("t.zip", bytes).expect(&["-d", "t.zip", "-c", "cat"], "WA");
        assert_eq!(case["case"], name);
    }
}

#[test]
fn a_name_that_is_too_long_is_shortened_and_a_repeated_one_is_refused() {
    let (fixture, long) = (Fixture::new(), "가".repeat(100));
    fixture.file("t.zip", zip(&[(&format!("{long}.in"), "3"), (&format!("{long}.out"), "3")]));
    fixture.expect(&["-d", "t.zip", "-c", "cat"], "AC");
    fixture.file("t.zip", zip(&[("1.in", "3"), ("1.out", "3"), ("1.in", "4")]));
    fixture.judge(&["-d", "t.zip", "-c", "cat"]).code(2).stderr(contains("two different files"));
}
