//! Examples of a function in a table: a column for each parameter and the answer last, or the same
//! with a row for each.

use super::{Example, Found};
use crate::statement::literal;
use crate::statement::page::{self, Line, Mark};
use crate::statement::phrases::Phrase;

const OPENERS: [char; 5] = ['[', '{', '"', '\'', '“'];

struct Table {
    /// The parameters' names, and then the answer's.
    names: Vec<String>,
    rows: Vec<Vec<String>>,
    /// How many more rows there are, which do not fit the names.
    unread: usize,
}

pub fn read(lines: &[Line]) -> Found {
    let mut found = Found::default();
    let mut first_names = None;
    for at in (0..lines.len()).filter(|&at| lines[at].mark == Some(Mark::Table)) {
        let rows = rows(&lines[at + 1..]);
        let sideways = with_names_in_rows(&rows);
        let tables =
            if sideways.is_empty() { Vec::from_iter(with_header(&rows)) } else { sideways };
        for table in tables {
            // An explanation may have a table too, with other columns.
            if *first_names.get_or_insert_with(|| table.names.clone()) == table.names {
                found.headed += table.rows.len() + table.unread;
                examples(&table).into_iter().for_each(|example| found.add(at, example));
            }
        }
    }
    found
}

/// The rows up to the next heading. A row may start with the label of an output.
fn rows(lines: &[Line]) -> Vec<String> {
    let section = lines.iter().take_while(|line| match line.mark {
        Some(Mark::Output) => !line.rest().is_empty(),
        mark => mark.is_none_or(|mark| mark == Mark::Break),
    });
    let is_rule =
        |text: &str| text.contains("--") && text.chars().all(|sign| "|-: ".contains(sign));
    whole_rows(
        section.map(|line| line.text.trim()).filter(|text| !text.is_empty() && !is_rule(text)),
    )
}

fn with_header(texts: &[String]) -> Option<Table> {
    let (at, names) = texts.iter().enumerate().find_map(|(at, text)| Some((at, header(text)?)))?;
    let is_row = |cells: &Vec<String>| {
        cells.len() == names.len()
            && cells.iter().any(|cell| is_value(cell) || cell.starts_with(char::is_numeric))
    };
    // Where spaces separate the cells, only the first misfit shows the end of the table.
    let header_separator = separator(&texts[at]);
    let is_in_table = |text: &&String| {
        let is_separated = header_separator != ' ' && separator(text) == header_separator;
        is_row(&cells(text)) || (is_separated && header(text).is_none())
    };
    let all = texts[at + 1..].iter().take_while(is_in_table).map(|text| cells(text));
    let (rows, unread): (Vec<_>, Vec<_>) = all.partition(is_row);
    (!rows.is_empty()).then_some(Table { names, rows, unread: unread.len() })
}

/// Tables whose rows each start with a name, and end at the row of the answer.
fn with_names_in_rows(texts: &[String]) -> Vec<Table> {
    let is_named = |row: &Vec<String>| {
        row.len() > 1
            && !is_value(&row[0])
            && row[1..].iter().all(|cell| is_value(&ungrouped(cell)))
    };
    let is_answer = |row: &Vec<String>| Phrase::AnswerColumn.lists(&row[0]);
    let named: Vec<Vec<String>> = texts.iter().map(|text| cells(text)).filter(is_named).collect();
    let table = |lines: &[Vec<String>]| {
        let width = lines.last().filter(|last| is_answer(last))?.len();
        let column = |at: usize| lines.iter().map(|line| line[at].clone()).collect();
        (lines.len() > 1 && lines.iter().all(|line| line.len() == width)).then(|| Table {
            names: lines.iter().map(|line| name(&line[0])).collect(),
            rows: (1..width).map(column).collect(),
            unread: 0,
        })
    };
    named.split_inclusive(is_answer).filter_map(table).collect()
}

fn examples(Table { names, rows, .. }: &Table) -> Vec<Example> {
    let has_words = |column: usize| rows.iter().any(|row| !is_value(&ungrouped(&row[column])));
    let has_words: Vec<bool> = (0..names.len()).map(has_words).collect();
    let value = |row: &[String], column: usize| {
        match ungrouped(&row[column]) {
            // Some tables leave the quotes off their strings, also off those that are all digits.
            cell if !has_words[column] || cell.starts_with(OPENERS) => format!("{cell}\n"),
            _ => format!("{}\n", serde_json::Value::from(row[column].as_str())),
        }
    };
    let names = &names[..names.len() - 1];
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

/// The names in a row that heads a table.
fn header(text: &str) -> Option<Vec<String>> {
    let names: Vec<String> = cells(text).iter().map(|cell| name(cell)).collect();
    let is_name = |name: &String| {
        name.contains(char::is_alphabetic)
            && !is_value(name)
            && name.chars().all(|letter| letter.is_alphanumeric() || "_ ".contains(letter))
    };
    // With only spaces between the cells, a short sentence looks like a header too.
    let is_table = separator(text) != ' '
        || Phrase::AnswerColumn.lists(names.last()?)
        || names.iter().all(|name| name.is_ascii());
    (names.len() > 1 && names.iter().all(is_name) && is_table).then_some(names)
}

/// A cell may describe a parameter and name it too, as `개수(n)` and `n(개수)` do.
fn name(cell: &str) -> String {
    let cell = cell.trim_matches(['[', ']', '*']);
    let parts = cell.strip_suffix(')').and_then(|cell| cell.split_once('('));
    let name = parts.map_or(cell, |(outer, inner)| if outer.is_ascii() { outer } else { inner });
    name.trim().to_owned()
}

/// Editors turn the tabs between cells into spaces, so any space outside a value separates two.
fn separator(text: &str) -> char {
    let has = |sign: char| literal::outside_strings(text).any(|(_, letter)| letter == sign);
    ['|', '\t'].into_iter().find(|&sign| has(sign)).unwrap_or(' ')
}

fn cells(text: &str) -> Vec<String> {
    let separator = separator(text);
    let cell = |cell: &str| page::unescape(cell.replace("<br>", " ").trim_matches('`'));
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
