//! Asks the person at the terminal a question.

use std::io::{self, BufRead, BufReader, IsTerminal};

use super::terminal::print;
use crate::engine::Cancel;

/// True only if a person answers yes. Without a terminal, the answer is no.
pub fn ask(question: &str, cancel: &Cancel) -> bool {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return false;
    }
    print::warning(format!("{question} Type y or n, then Enter."));
    let mut answer = String::new();
    BufReader::new(cancel.stdin()).read_line(&mut answer).is_ok()
        && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
