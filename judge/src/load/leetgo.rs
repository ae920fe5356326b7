//! The cases that leetgo saves beside a solution: `input:`, an argument a line, `output:`, the answer.

use std::path::Path;

use anyhow::Result;

use super::extracted;
use crate::files;
use crate::model::{Origin, OriginKind, Problem, SITES};
use crate::statement::Statement;

pub fn load(source: &Path) -> Result<Option<Problem>> {
    let path = source.with_file_name("testcases.txt");
    if !path.is_file() {
        return Ok(None);
    }
    let cases = parse(&files::read_text(&path)?);
    if cases.is_empty() {
        return Ok(None);
    }
    let pairs: Vec<_> =
        cases.iter().map(|(input, output)| (input.as_str(), output.as_deref())).collect();
    // The statement says how to compare.
    let question = source.with_file_name("question.md");
    let described = if question.is_file() {
        Statement::read(&question)?.settings()
    } else {
        Problem::default()
    };
    Ok(Some(Problem {
        cases: extracted::cases("case", &pairs)?,
        origin: Some(Origin { kind: OriginKind::Leetgo, path }),
        site: SITES.iter().find(|site| site.has_leetgo),
        ..described
    }))
}

/// Each case's input, and its expected output if it has one.
fn parse(text: &str) -> Vec<(String, Option<String>)> {
    let mut cases: Vec<(String, Option<String>)> = Vec::new();
    let mut in_output = false;
    for mut line in text.lines().map(str::trim) {
        let (label, rest) = line.split_once(':').unwrap_or_default();
        if label.eq_ignore_ascii_case("input") {
            cases.push(Default::default());
            (in_output, line) = (false, rest.trim());
        } else if label.eq_ignore_ascii_case("output") {
            (in_output, line) = (true, rest.trim());
        }
        if let Some((input, output)) = cases.last_mut().filter(|_| !line.is_empty()) {
            let text = if in_output { output.get_or_insert_default() } else { input };
            text.extend([line, "\n"]);
        }
    }
    cases.retain(|(input, output)| !input.is_empty() || output.is_some());
    cases
}
