//! What a source file declares, in terms that are the same for every language.

use std::collections::HashMap;

use super::Type;

#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// Top-level functions and the methods of top-level classes, in the file's order.
    pub functions: Vec<Declared>,
    /// Names that the file uses without importing them, and that only LeetCode supplies.
    pub unimported: Vec<String>,
    /// Whether nothing enforces the types, so that examples may overrule them.
    pub types_are_hints: bool,
}

impl Declarations {
    /// For a language in which a later definition replaces an earlier one of the same name. Each
    /// keeps its place, since the function that is tried again and again is the solution.
    pub fn with_last_definitions(self) -> Self {
        let key = |each: &Declared| (each.owner.clone(), each.name.clone());
        let latest: HashMap<_, _> = self.functions.iter().map(|each| (key(each), each)).collect();
        let last = |each: &Declared| latest[&key(each)].clone();
        Self { functions: self.functions.iter().map(last).collect(), ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Declared {
    /// A constructor has the name of its class.
    pub name: String,
    pub owner: Option<String>,
    pub is_constructor: bool,
    /// Without `self`.
    pub parameters: Vec<(String, Written)>,
    /// How many of the last of them have a default.
    pub optional: usize,
    pub returns: Written,
    pub is_public: bool,
    /// Whether another function of the file mentions it, as a helper is mentioned.
    pub is_called: bool,
    pub line: usize,
}

/// A type as a file gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Written {
    Known(Type),
    #[default]
    Untyped,
    /// One that cases have no form for, by its name.
    Foreign(String),
}

impl From<Type> for Written {
    fn from(kind: Type) -> Self {
        Self::Known(kind)
    }
}

impl Written {
    pub fn known(&self) -> Option<&Type> {
        match self {
            Self::Known(kind) => Some(kind),
            _ => None,
        }
    }
}

/// Whether two names are one in different languages' styles, as `twoSum` and `two_sum` are.
pub(super) fn same_name(one: &str, other: &str) -> bool {
    folded(one) == folded(other)
}

/// A name without its style: in lower case, and without underscores.
pub(super) fn folded(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}

pub(super) fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut name = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let starts_word = letter.is_ascii_uppercase()
            && index > 0
            && letters[index - 1] != '_'
            && (!letters[index - 1].is_ascii_uppercase()
                || letters.get(index + 1).is_some_and(char::is_ascii_lowercase));
        name.extend(starts_word.then_some('_'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
