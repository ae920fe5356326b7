//! Evaluates an expression of `$((...))`. Its parentheses are already replaced by their values.

use crate::parser::Parser;
use crate::shell::Shell;
use crate::words::{is_in_name, is_name};

/// From the lowest precedence to the highest.
const LEVELS: [&[&str]; 4] =
    [&["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// Returns `None` where `sh` fails too: for a division by zero, or a value that is not a number.
pub fn evaluate(expression: &str, shell: &Shell) -> Option<i64> {
    let mut parser = Parser { rest: expression };
    let value = binary(&mut parser, 0, shell)?;
    if !parser.rest.is_empty() {
        parser.refuse();
    }
    Some(value)
}

fn binary(parser: &mut Parser, level: usize, shell: &Shell) -> Option<i64> {
    let Some(operators) = LEVELS.get(level) else { return operand(parser, shell) };
    let mut left = binary(parser, level + 1, shell)?;
    while let Some(&operator) = operators.iter().find(|operator| parser.take(operator)) {
        let right = binary(parser, level + 1, shell)?;
        left = match operator {
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<=" => (left <= right).into(),
            ">=" => (left >= right).into(),
            "<" => (left < right).into(),
            ">" => (left > right).into(),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left.checked_div(right)?,
            _ => left.checked_rem(right)?,
        };
    }
    Some(left)
}

fn operand(parser: &mut Parser, shell: &Shell) -> Option<i64> {
    parser.take_while(char::is_whitespace);
    if parser.take("-") {
        return operand(parser, shell).map(i64::wrapping_neg);
    }
    let token = parser.take_while(is_in_name);
    if token.is_empty() && !parser.rest.is_empty() {
        parser.refuse();
    }
    parser.take_while(char::is_whitespace);
    let text = if is_name(token) { shell.parameter(token) } else { token.into() };
    match text.trim() {
        "" if is_name(token) => Some(0),
        number if number.len() > 1 && number.starts_with('0') => {
            crate::refuse(format!("the octal or hexadecimal number {number}"))
        }
        number => number.parse().ok(),
    }
}
