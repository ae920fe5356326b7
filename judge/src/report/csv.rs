//! Results as CSV (RFC 4180), in the form that spreadsheets open correctly.

use super::row::Row;
use super::score;

/// Without the byte-order mark, Excel reads the file in the system's code page.
const HEADER: &str =
    "\u{FEFF}solution,problem,verdict,passed,cases,score,max_score,cpu_ms,memory_kib\r\n";

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Csv(String);

impl Default for Csv {
    fn default() -> Self {
        Self(HEADER.to_owned())
    }
}

impl Csv {
    pub fn add(&mut self, row: &Row) {
        let number = |value: Option<f64>| value.map(|value| score::rounded(value).to_string());
        let cells = [
            text(&row.solution),
            text(&row.problem),
            row.verdict.code().to_owned(),
            row.passed.to_string(),
            row.cases.to_string(),
            number(row.score).unwrap_or_default(),
            number(row.max_score).unwrap_or_default(),
            number(row.cpu.map(|cpu| cpu.as_micros() as f64 / 1000.0)).unwrap_or_default(),
            row.memory.map(|memory| memory.kib().to_string()).unwrap_or_default(),
        ];
        self.0 += &cells.join(",");
        self.0 += "\r\n";
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

/// A cell that stays text. In some countries a spreadsheet also splits a line at `;`, whatever the
/// quotes say, so a formula after that sign is disarmed too.
fn text(name: &str) -> String {
    let disarm = |part: &str| {
        let start = part.trim_start_matches(|first: char| first.is_whitespace() || first == '"');
        format!("{}{part}", if start.starts_with(FORMULA_SIGNS) { "'" } else { "" })
    };
    let cell = super::escape::line(name).split(';').map(disarm).collect::<Vec<_>>().join(";");
    match cell.contains([',', ';', '"']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell,
    }
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn no_name_becomes_a_formula_or_leaves_its_cell() {
        for (name, cell) in [
            ("김철수/a.py", "김철수/a.py"),
            ("=1+1", "'=1+1"),
            (" @x", "' @x"),
            ("-a", "'-a"),
            ("a;+1", "\"a;'+1\""),
            ("a,\"b\"", "\"a,\"\"b\"\"\""),
            ("\t=1\r\n", "\\t=1\\r\\n"),
        ] {
            assert_eq!(text(name), cell);
        }
    }
}
