//! Examples of a function as Programmers prints them: a column a parameter, and the answer last.

use super::lines::{self, Line};
use super::marks::Mark;
use super::{literal, Example};

const ANSWER_COLUMNS: [&str; 5] = ["result", "return", "answer", "결과", "리턴"];
const OPENERS: [char; 5] = ['[', '{', '"', '\'', '“'];

pub fn read(lines: &[Line]) -> Vec<Example> {
    let tables = (0..lines.len()).filter(|&at| lines[at].mark == Some(Mark::Table));
    tables
        .map(|at| table(&lines[at + 1..]))
        .find(|examples| !examples.is_empty())
        .unwrap_or_default()
}

fn table(lines: &[Line]) -> Vec<Example> {
    let section = lines.iter().take_while(|line| line.mark.is_none_or(|mark| mark == Mark::Break));
    let is_rule =
        |text: &str| text.contains("--") && text.chars().all(|sign| "|-: ".contains(sign));
    let texts = section.map(Line::rest).filter(|text| !text.is_empty() && !is_rule(text));
    let mut rows = whole_rows(texts).into_iter().map(|text| cells(&text));
    let Some(header) = rows.find_map(|cells| header(&cells)) else { return Vec::new() };
    let is_row = |cells: &Vec<String>| {
        cells.len() == header.len()
            && cells.iter().any(|cell| is_value(cell) || cell.starts_with(char::is_numeric))
    };
    let rows: Vec<Vec<String>> = rows.take_while(is_row).collect();
    let value = |row: &[String], column: usize| {
        let has_words = rows.iter().any(|row| !is_value(&ungrouped(&row[column])));
        match ungrouped(&row[column]) {
            // Some tables leave the quotes off their strings, also off those that are all digits.
            cell if !has_words || cell.starts_with(OPENERS) => format!("{cell}\n"),
            _ => format!("{}\n", serde_json::Value::from(row[column].as_str())),
        }
    };
    let names = &header[..header.len() - 1];
    // Old problems head a column with a Korean word, which names no parameter.
    let is_named = names.iter().all(|name| name.is_ascii());
    let example = |row: &Vec<String>| {
        let argument = |(column, name): (usize, &String)| match is_named {
            true => format!("{name} = {}", value(row, column)),
            false => value(row, column),
        };
        Example {
            input: names.iter().enumerate().map(argument).collect(),
            output: value(row, names.len()),
        }
    };
    rows.iter().map(example).collect()
}

/// A copy breaks a row where a cell's list runs over several lines.
fn whole_rows<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    let mut open = 0;
    for line in lines {
        match rows.last_mut().filter(|_| open > 0) {
            Some(row) => row.push_str(line),
            None => rows.push(line.to_owned()),
        }
        for (_, letter) in literal::outside_strings(line) {
            open = (open + i64::from(letter == '[') - i64::from(letter == ']')).max(0);
        }
    }
    rows
}

fn header(cells: &[String]) -> Option<Vec<String>> {
    let names: Vec<String> =
        cells.iter().map(|cell| cell.trim_matches(['[', ']', '*']).to_owned()).collect();
    let is_name = |name: &String| {
        !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    let last = names.last()?.to_lowercase();
    let ends_in_answer =
        ANSWER_COLUMNS.contains(&last.as_str()) || names.iter().all(|name| name.is_ascii());
    (names.len() > 1 && names.iter().all(is_name) && ends_in_answer).then_some(names)
}

/// Editors turn the tabs between cells into spaces, so any space outside a value separates two.
fn cells(text: &str) -> Vec<String> {
    let has = |sign: char| literal::outside_strings(text).any(|(_, letter)| letter == sign);
    let separator = ['|', '\t'].into_iter().find(|&sign| has(sign)).unwrap_or(' ');
    let cell = |cell: &str| lines::unescape(cell.replace("<br>", " ").trim_matches('`'));
    literal::split(text, |letter| letter == separator).into_iter().map(cell).collect()
}

fn is_value(cell: &str) -> bool {
    cell.starts_with(OPENERS)
        || cell.parse::<f64>().is_ok()
        || ["true", "false"].iter().any(|truth| cell.eq_ignore_ascii_case(truth))
}

/// Some tables group the digits of their numbers.
fn ungrouped(cell: &str) -> String {
    let digits = cell.replace(',', "");
    let is_grouped = cell.split(',').skip(1).all(|group| group.len() == 3);
    Some(digits)
        .filter(|digits| is_grouped && digits.parse::<i64>().is_ok())
        .unwrap_or_else(|| cell.to_owned())
}
