//! A problem's statement for the page: its markup, its formulas, and how its rules were read.

use std::path::Path;

use anyhow::{ensure, Context, Result};
use pulldown_cmark::Options;
use serde_json::{json, Value};

use super::sanitize::sanitize;
use super::scope::Scope;
use super::view;
use crate::engine::edit::statement::RulesSource;
use crate::engine::inspect::statement_file;
use crate::engine::reading::{self, Reading};
use crate::files::{self, shown};
use crate::load::statement::LARGEST;
use crate::model::Problem;

const LONGEST_FORMULA: usize = 2000;
const MOST_FORMULAS: usize = 2000;
/// A formula's own macros could expand without end.
const DEFINITIONS: [&str; 4] = ["def", "\\let", "command", "futurelet"];

pub fn view(scope: &Scope, problem: &Problem) -> Result<Value> {
    let markup = statement_file(problem).map(|path| markup(scope, &path)).transpose()?;
    let source = RulesSource::of(problem)?
        .filter(|source| !source.path.exists() || scope.ensure_visible(&source.path).is_ok())
        .map(|RulesSource { path, text, version, .. }| {
            json!({ "path": scope.name(&path), "text": text, "version": version })
        });
    let Reading { problem, constraints, generated, .. } = reading::of_problem(problem);
    let rules = problem.constraints.as_ref().map(|_| {
        let lines = constraints.iter().flat_map(|each| each.lines()).map(|line| {
            let (Ok(reading) | Err(reading)) = &line.reading;
            json!({ "text": line.text, "reading": reading, "isChecked": line.reading.is_ok() })
        });
        let mut notes = Vec::from_iter(constraints.iter().flat_map(|each| each.notes()).cloned());
        notes.extend(
            generated.as_ref().err().map(|error| format!("no input can be made: {error:#}")),
        );
        json!({ "lines": Value::from_iter(lines), "notes": notes })
    });
    Ok(json!({
        "markup": markup,
        "rules": rules,
        "source": source,
        "signature": problem.running.interface.as_ref().map(ToString::to_string),
        "generated": generated.ok().as_deref().map(view::bytes),
        "evidence": problem.checking.evidence,
    }))
}

fn read(scope: &Scope, path: &Path) -> Result<Vec<u8>> {
    scope.ensure_visible(path)?;
    let bytes = files::head(&mut files::open(path)?, LARGEST.0 + 1)?;
    ensure!(bytes.len() as u64 <= LARGEST.0, "{} is too large to show", shown(path));
    Ok(bytes)
}

/// HTML, or else plain text whose line breaks matter.
fn markup(scope: &Scope, path: &Path) -> Result<Value> {
    let text = files::text::decode(&read(scope, path)?).into_owned();
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_markdown =
        |line: &str| ["# ", "## ", "### ", "```"].iter().any(|sign| line.starts_with(sign));
    let (key, text) = match &*ending {
        "html" | "htm" => ("html", text),
        "txt" if text.trim_start().starts_with('<') => ("html", text),
        "txt" if !text.lines().any(is_markdown) => ("text", text),
        _ => {
            let (options, mut html) =
                (Options::ENABLE_MATH | Options::ENABLE_TABLES, String::new());
            pulldown_cmark::html::push_html(
                &mut html,
                pulldown_cmark::Parser::new_ext(&text, options),
            );
            ("html", html)
        }
    };
    let text = if key == "html" { sanitize(&text)? } else { text };
    Ok(json!({ "path": scope.name(path), key: text }))
}

/// An image beside the statement, with one character for each byte.
pub fn picture(scope: &Scope, problem: &Problem, name: &str) -> Result<Value> {
    let statement = statement_file(problem).context("the problem has no statement")?;
    let path = statement.with_file_name("").join(name);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let kind = match &*ending {
        "svg" => "svg+xml",
        "jpg" | "jpeg" => "jpeg",
        "png" | "gif" | "webp" => &ending,
        _ => anyhow::bail!("{name} is not an image"),
    };
    let bytes: String = read(scope, &path)?.into_iter().map(char::from).collect();
    Ok(json!({ "type": format!("image/{kind}"), "bytes": bytes }))
}

/// The MathML of each TeX source, or null for one that cannot be read.
pub fn formulas(sources: &Value) -> Value {
    let sources = sources.as_array().into_iter().flatten().take(MOST_FORMULAS);
    json!({ "formulas": Value::from_iter(sources.map(|source| mathml(source.as_str()?))) })
}

fn mathml(tex: &str) -> Option<String> {
    if tex.len() > LONGEST_FORMULA || DEFINITIONS.iter().any(|word| tex.contains(word)) {
        return None;
    }
    let (storage, mut mathml) = (pulldown_latex::Storage::new(), String::new());
    let parser = pulldown_latex::Parser::new(tex, &storage);
    pulldown_latex::push_mathml(&mut mathml, parser, Default::default()).ok()?;
    (!mathml.contains("<merror")).then_some(mathml)
}
