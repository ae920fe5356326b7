//! The values that a statement describes, and the names and nouns by which it refers to them.

use super::formula::{self, Name};
use super::pieces;
use super::role::{Role, Tag};
use super::tagging::OR;
use crate::statement::input::picture::Guess;

#[derive(Clone, Debug, Default)]
pub struct Value {
    /// The statement's name for it, as `Name::key` gives it. It is empty if there is none.
    pub key: String,
    pub stem: String,
    /// A name that no other value has. The input format and the rules use it.
    pub name: String,
    /// What the prose calls it, and later what the examples show it to be.
    pub kind: Option<Guess>,
    /// Whether the prose calls it a number, even if it has too many digits for one.
    pub is_number: bool,
    /// How many there are along the line, if it is a row.
    pub count: Option<String>,
    /// The subscript of a row's first element, if it is not 1.
    pub first: Option<i64>,
    /// The words that describe it.
    pub nouns: Vec<String>,
    pub sentence: usize,
    /// The values of one phrase, such as "two integers n and m", have the same group.
    pub group: usize,
    pub is_indexed: bool,
    /// Its name may be a mere mention.
    pub is_doubtful: bool,
    /// It is "the number of" something.
    pub is_amount: bool,
    pub counts_tests: bool,
    /// It is the number or index of a thing, such as a city.
    pub is_position: bool,
    /// For a function's list, the value that stands for its elements.
    pub element: Option<usize>,
    pub place: Place,
}

/// Where a value stands in the layout that the examples confirmed.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// Values on the same lines have the same run.
    pub run: usize,
    /// How often its line repeats.
    pub times: Option<String>,
    /// How many subscripts it has.
    pub depth: usize,
    pub is_in_query: bool,
    /// Whether it says how often something repeats.
    pub is_count: bool,
    /// The characters that the examples have in it.
    pub letters: Vec<char>,
    /// Its first few different words in the examples.
    pub words: Vec<String>,
    /// The earlier number that is its length in every example.
    pub length: Option<String>,
}

impl Place {
    /// The size of its alphabet, if it is one string and each example has every letter once.
    pub fn permuted_letters(&self) -> Option<usize> {
        let has_all = |word: &String| {
            word.chars().count() == self.letters.len()
                && self.letters.iter().all(|&letter| word.contains(letter))
        };
        (self.depth == 0 && self.letters.len() > 2 && self.words.iter().all(has_all))
            .then_some(self.letters.len())
    }
}

impl Value {
    pub fn describe(&mut self, tag: &Tag) {
        self.is_amount |= matches!(tag.role, Role::Amount | Role::Tests);
        self.counts_tests |= tag.role == Role::Tests;
        self.is_position |= tag.role == Role::Position;
        if matches!(
            tag.role,
            Role::Noun
                | Role::Type
                | Role::Length
                | Role::Position
                | Role::Pair
                | Role::Amount
                | Role::Tests
        ) {
            self.nouns.push(tag.word.clone());
        }
    }

    pub fn absorb(&mut self, words: Value) {
        self.is_amount |= words.is_amount;
        self.counts_tests |= words.counts_tests;
        self.is_position |= words.is_position;
        self.nouns.extend(words.nouns);
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Some(Guess::Word | Guess::Line))
    }

    pub fn has_letters(&self) -> bool {
        self.is_text() || self.kind == Some(Guess::Char)
    }

    /// Nouns match whatever their endings are.
    pub fn has_noun(&self, noun: &str) -> bool {
        let stem = |word: &str| {
            word.trim_end_matches(['s', 'e', 'i', 'y', '들', '이', '도', '가', '과', '로', '나'])
                .replace("vertic", "vertex")
        };
        let noun = stem(noun);
        self.nouns.iter().any(|own| stem(own) == noun)
    }

    /// Gives it the statement's name, with a number added if another value has that name.
    pub fn take_name(&mut self, name: &Name, others: &[Value]) {
        (self.key, self.stem) = (name.key(), name.stem.to_owned());
        self.is_indexed |= name.subscript.contains(['i', 'j']);
        // The notation of input formats reserves these words.
        let is_reserved = crate::statement::input::picture::is_reserved(&self.key);
        let base = if is_reserved { "v" } else { &self.key };
        let mut names =
            std::iter::once(base.to_owned()).chain((2..).map(|number| format!("{base}{number}")));
        self.name = names
            .find(|name| others.iter().all(|other| !other.name.eq_ignore_ascii_case(name)))
            .unwrap_or_default();
    }
}

/// The innermost elements of a function's list, or else the value itself.
pub fn leaf(values: &[Value], id: usize) -> usize {
    values[id].element.map_or(id, |element| leaf(values, element))
}

/// The values that a name may stand for. `x_i` stands for both `x_1` and `x_2`.
pub fn candidates(values: &[Value], name: &Name) -> Vec<usize> {
    let key = name.key();
    let flattened = key.strip_suffix("ij").or(key.strip_suffix(['i', 'j'])).unwrap_or(&key);
    let tests: [&dyn Fn(&Value) -> bool; 5] = [
        &|value| {
            value.key == key
                && (value.is_indexed || value.count.is_some()) != name.subscript.is_empty()
        },
        &|value| value.key == key,
        &|value| {
            value.key == name.stem
                && (value.count.is_some() || value.place.depth > 0 || value.is_text())
        },
        &|value| value.stem == flattened || value.key == format!("{key}i"),
        &|value| value.key.eq_ignore_ascii_case(&key),
    ];
    tests
        .iter()
        .map(|test| {
            Vec::from_iter(
                (0..values.len()).filter(|&id| !values[id].key.is_empty() && test(&values[id])),
            )
        })
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

/// Writes `nm` as `n*m`, if it is no name but each of its letters is.
pub fn with_products(values: &[Value], text: &str) -> String {
    let mut text = text.to_owned();
    for name in formula::names(&text.clone()).iter().rev() {
        let letters: Vec<_> = name.stem.split_inclusive(|_| true).collect();
        let is_known = |letter: &&str| values.iter().any(|value| value.key == *letter);
        if candidates(values, name).is_empty() && letters.iter().all(is_known) {
            text.replace_range(
                name.span.start..name.span.start + name.stem.len(),
                &letters.join("*"),
            );
        }
    }
    text
}

/// A count such as `2*k_i`, with the unique names of the latest values.
pub fn count_text(values: &[Value], text: &str) -> Option<String> {
    let mut text = with_products(values, text);
    for name in formula::names(&text.clone()).iter().rev() {
        let id = candidates(values, name).into_iter().rfind(|&id| values[id].count.is_none())?;
        text.replace_range(name.span.clone(), &values[id].name);
    }
    if pieces::bracketed(&text) == Some(text.len()) {
        text = text[1..text.len() - 1].to_owned();
    }
    // `n+2-3+1` is `n`.
    let mut offset = 0i64;
    while let Some((at, term)) = text
        .rfind(['+', '-'])
        .and_then(|at| Some((at, text[at..].parse::<i32>().ok()?)))
        .filter(|(at, _)| *at > 0)
    {
        offset += i64::from(term);
        text.truncate(at);
    }
    text = match text.parse::<i32>() {
        Ok(number) => (i64::from(number) + offset).to_string(),
        Err(_) if offset == 0 => text,
        Err(_) => format!("{text}{offset:+}"),
    };
    (text.len() < 40 && !text.contains(['|', ',', '$', '.'])).then_some(text)
}

/// Rewrites a formula with the unique names. A name that several values have means the one that
/// `sentence` is about, or else each of them in a formula of its own. With no `sentence`, the
/// formula stands apart from the description of the input.
pub fn rewrite(values: &[Value], text: &str, sentence: Option<usize>) -> Option<Vec<String>> {
    let text = with_products(values, text);
    let names: Vec<_> = formula::names(&text).into_iter().filter(|name| !name.is_index()).collect();
    let has_index = names.len() < formula::names(&text).len();
    if names.is_empty() {
        return Some(vec![text]);
    }
    let meanings = |name: &Name| {
        let mut all = candidates(values, name);
        let latest =
            all.iter().map(|&id| &values[id]).rfind(|value| Some(value.sentence) <= sentence);
        if let Some(latest) =
            latest.filter(|latest| !latest.place.is_in_query || Some(latest.sentence) == sentence)
        {
            all.retain(|&id| {
                values[id].sentence == latest.sentence || values[id].key != latest.key
            });
        }
        (!all.is_empty()).then_some(all)
    };
    let meanings = names.iter().map(meanings).collect::<Option<Vec<_>>>()?;
    let widest = meanings.iter().max_by_key(|all| all.len()).cloned().unwrap_or_default();
    let mut formulas = Vec::new();
    'copies: for (copy, &lead) in widest.iter().enumerate() {
        let mut formula = text.clone();
        for (name, all) in names.iter().zip(&meanings).rev() {
            let beside = all.iter().find(|&&id| values[id].place.run == values[lead].place.run);
            let value = match all[..] {
                _ if all.len() == widest.len() && !values[lead].place.is_in_query => {
                    &values[all[copy]]
                }
                [id] if !values[id].place.is_in_query => &values[id],
                _ => match beside {
                    Some(&id) => &values[id],
                    None => continue 'copies,
                },
            };
            let parts: Vec<_> = name.subscript.split(',').filter(|part| !part.is_empty()).collect();
            let is_general = |part: &&str| {
                part.chars().all(|letter| letter.is_ascii_alphabetic())
                    && !values.iter().any(|other| other.place.is_count && other.key == *part)
            };
            let varies = has_index
                || names
                    .iter()
                    .any(|other| other.stem == name.stem && other.subscript != name.subscript);
            let is_element =
                name.key() != value.key && value.key == name.stem && !parts.iter().all(is_general);
            let keeps = (is_element || varies && value.key == name.stem)
                && !parts.is_empty()
                && (value.place.depth > 0 || value.is_text());
            let subscript = if keeps { format!("_{{{}}}", name.subscript) } else { String::new() };
            formula.replace_range(name.span.clone(), &format!("{}{subscript}", value.name));
        }
        formulas.push(formula.replace(OR, "or"));
    }
    (!formulas.is_empty()).then_some(formulas)
}
