//! When two numbers count as the same.

use crate::model::Tokens;

/// Whether the error is within a tolerance, absolutely or relative to `expected`.
pub fn same_number(expected: &[u8], actual: &[u8], rules: Tokens) -> bool {
    if rules.absolute.or(rules.relative).is_none() {
        return false;
    }
    // `1e+09` may stand for any real number near it, so it does not count as whole.
    let expects_integer = rules.exact_integers
        && expected.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-')
        && !actual.iter().any(|byte| byte.eq_ignore_ascii_case(&b'e'));
    let is_same_integer = actual.split(|&byte| byte == b'.').next() == Some(expected);
    let (Some(expected), Some(actual)) = (number(expected), number(actual)) else { return false };
    if !expected.is_finite() || !actual.is_finite() {
        let is_same = expected == actual || (expected.is_nan() && actual.is_nan());
        return is_same && !rules.only_finite_numbers;
    }
    if expects_integer && actual.fract() == 0.0 {
        // Large integers that differ may round to the same double.
        return is_same_integer || (expected == actual && actual.abs() < 2_f64.powi(53));
    }
    let allowed = rules.absolute.unwrap_or(0.0).max(rules.relative.unwrap_or(0.0) * expected.abs());
    // Decimals round on their way into binary, which must not push an error of exactly
    // the tolerance over the edge.
    let rounding = (expected.abs().max(actual.abs()) + 2.0 * allowed) * f64::EPSILON;
    (expected - actual).abs() <= allowed + rounding.min(allowed)
}

fn number(token: &[u8]) -> Option<f64> {
    let number: f64 = std::str::from_utf8(token).ok()?.parse().ok()?;
    let overflowed = number.is_infinite() && token.iter().any(u8::is_ascii_digit);
    (!overflowed).then_some(number)
}
