//! The built-in ways to compare an output with the expected one.

use serde::Deserialize;

use crate::interface::Order;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Comparison {
    #[default]
    Lines,
    Tokens(Tokens),
    Exact,
}

/// What may differ between two texts of the same tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tokens {
    /// A number within either tolerance is right.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    /// `inf` and `nan` are compared as words, so `inf` does not match `Infinity`.
    pub only_finite_numbers: bool,
    /// The tolerance is for real numbers only: one whole number never passes for another.
    pub exact_integers: bool,
    /// ASCII letters may be in either case.
    pub ignores_case: bool,
    pub spacing: Spacing,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Any,
    /// Each token must be on its line.
    WithinLines,
    Same,
}

impl Tokens {
    pub const PLAIN: Self = Self {
        absolute: None,
        relative: None,
        only_finite_numbers: false,
        exact_integers: false,
        ignores_case: false,
        spacing: Spacing::Any,
        order: Order::Kept,
    };
}

impl Comparison {
    pub const NAMES: [&str; 5] = ["lines", "tokens", "caseless", "unordered", "exact"];
    pub const TOKENS: Self = Self::Tokens(Tokens::PLAIN);
    pub const CASELESS: Self = Self::Tokens(Tokens { ignores_case: true, ..Tokens::PLAIN });

    /// Compares tokens, and takes numbers within this absolute or relative error.
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        let (absolute, relative) = (Some(tolerance), Some(tolerance));
        Self::Tokens(Tokens {
            absolute,
            relative,
            ignores_case: self.ignores_case(),
            order: self.order(),
            ..Tokens::PLAIN
        })
    }

    /// Narrows the tolerance to absolute errors, or to numbers that are not whole.
    pub fn with_scope(self, absolute_only: bool, exact_integers: bool) -> Self {
        let Self::Tokens(tokens) = self else { return self };
        let relative = tokens.relative.filter(|_| !absolute_only);
        Self::Tokens(Tokens { relative, exact_integers, ..tokens })
    }

    /// Compares tokens, and lets the elements of an answer or the lines of an output move.
    pub fn with_order(self, order: Order) -> Self {
        match self {
            _ if order == Order::Kept => self,
            Self::Tokens(tokens) => Self::Tokens(Tokens { order, ..tokens }),
            _ => Self::Tokens(Tokens { order, ..Tokens::PLAIN }),
        }
    }

    pub fn order(self) -> Order {
        let Self::Tokens(tokens) = self else { return Order::Kept };
        tokens.order
    }

    pub fn tolerance(self) -> Option<f64> {
        let Self::Tokens(tokens) = self else { return None };
        tokens.absolute.or(tokens.relative)
    }

    pub fn ignores_case(self) -> bool {
        matches!(self, Self::Tokens(Tokens { ignores_case: true, .. }))
    }
}

impl TryFrom<String> for Comparison {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.as_str() {
            "lines" => Ok(Self::Lines),
            "tokens" => Ok(Self::TOKENS),
            "caseless" => Ok(Self::CASELESS),
            "unordered" => Ok(Self::TOKENS.with_order(Order::Any)),
            "exact" => Ok(Self::Exact),
            _ => Err(format!("unknown comparison `{name}`: use {}", Self::NAMES.join(", "))),
        }
    }
}

pub fn tolerance(tolerance: f64) -> Result<f64, String> {
    if !(tolerance.is_finite() && tolerance >= 0.0) {
        return Err("a tolerance is a number that is not negative".into());
    }
    Ok(tolerance)
}
