//! What a statement says about itself: its title, address and limits.

use super::page::{Line, Mark};
use super::phrases::Phrase;

/// A title, an address and limits come before this many lines of a site's menus have passed.
const TOP: usize = 120;
/// How the names of units start, and their sizes.
const PARTS_OF_SECONDS: [(&str, f64); 2] = [("ms", 1e-3), ("milli", 1e-3)];
const MIB: [(&str, f64); 8] = [
    ("mb", 1.0),
    ("mib", 1.0),
    ("mega", 1.0),
    ("mebi", 1.0),
    ("мега", 1.0),
    ("gb", 1024.0),
    ("gib", 1024.0),
    ("kb", 1.0 / 1024.0),
];

#[derive(Debug, Default)]
pub struct Header {
    pub title: Option<String>,
    pub url: Option<String>,
    pub seconds: Option<f64>,
    pub memory_mib: Option<f64>,
    /// The page says that slow languages get no extra time.
    pub refuses_extra_time: bool,
}

/// The problem's own text starts at line `start`. Its address may stand before that.
pub fn read(lines: &[Line], start: usize) -> Header {
    let top = |from: usize| -> Vec<&Line> {
        lines[from..].iter().filter(|line| !line.is_blank() && !line.is_data).take(TOP).collect()
    };
    let own = top(start);
    let text = own.iter().map(|line| line.text.to_lowercase()).collect::<Vec<_>>().join("\n");
    let seconds = Phrase::Seconds.words().map(|unit| (unit, 1.0));
    let time_units: Vec<_> = PARTS_OF_SECONDS.into_iter().chain(seconds).collect();
    Header {
        title: title(&own),
        url: top(0).iter().find_map(|line| url(&line.text)),
        seconds: quantity(&text, Phrase::TimeLimit, &time_units),
        memory_mib: quantity(&text, Phrase::MemoryLimit, &MIB),
        refuses_extra_time: Phrase::NoExtraTime.words().any(|words| text.contains(words)),
    }
}

/// Whether the text starts with a problem's number or letter, as `12. Name` and `B - Name` do.
pub fn is_numbered(text: &str) -> bool {
    let number = text.split_once(". ").into_iter().chain(text.split_once(" - "));
    number.into_iter().any(|(number, _)| {
        let digits = number.trim_end_matches(|unit: char| !unit.is_ascii());
        number.len() <= 2 || digits.parse::<u32>().is_ok()
    })
}

/// A line such as `12. Name` or `B - Name`, a first heading, or a first line that is no sentence.
fn title(top: &[&Line]) -> Option<String> {
    let before_text = top.iter().take_while(|line| {
        !line.rest().ends_with(['.', '。'])
            && line.mark.is_none_or(|mark| matches!(mark, Mark::Heading | Mark::Break))
    });
    let named: Vec<(&Line, String)> = before_text
        .map(|line| (*line, line.prose()))
        .map(|(line, text)| match text.strip_prefix('[').and_then(|link| link.split_once("](")) {
            Some((label, _)) => (line, label.to_owned()),
            None => (line, text),
        })
        .filter(|(_, text)| {
            text.contains(char::is_alphabetic)
                && text.chars().count() <= 80
                && !text.contains([':', '：', '\t', '='])
                && !text.starts_with('!')
        })
        .collect();
    let found = named.iter().find(|(line, text)| is_numbered(text) || line.text.starts_with("# "));
    let first = named.first().filter(|(line, _)| {
        top.iter()
            .find(|line| !line.rest().is_empty())
            .is_some_and(|first| std::ptr::eq(*first, *line))
    });
    found.or(first).map(|(_, text)| text.trim_end_matches("Editorial").trim().to_owned())
}

/// Only a problem's address counts, not a picture's or a definition's.
fn url(line: &str) -> Option<String> {
    let address = line[line.find("https://")?..].split([' ', ')', '>', '"', '\t', ']']).next()?;
    let is_problem = ["/problem/", "/problems/", "/tasks/", "/lessons/"]
        .iter()
        .any(|part| address.contains(part));
    let is_link_in_text = line.trim_end().ends_with(['.', '。']);
    (is_problem && !is_link_in_text && !address.ends_with(".png")).then(|| address.to_owned())
}

/// The first number with one of these units soon after a label. A row of labels may stand above a
/// row of values.
fn quantity(text: &str, labels: Phrase, units: &[(&str, f64)]) -> Option<f64> {
    let (after, reach) = labels.words().find_map(|label| {
        Some((&text[text.find(label)? + label.len()..], if label.is_ascii() { 20 } else { 400 }))
    })?;
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
    let mut starts = after.match_indices(is_digit).map(|(at, _)| at).take_while(|&at| at <= reach);
    starts.find_map(|at| {
        let unit = after[at..].trim_start_matches(is_digit);
        let number: f64 = after[at..after.len() - unit.len()].parse().ok()?;
        let (_, factor) = units.iter().find(|(name, _)| unit.trim_start().starts_with(name))?;
        Some(number * factor)
    })
}
