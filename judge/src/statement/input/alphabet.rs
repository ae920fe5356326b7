//! Reads which values a cell may take: an alphabet, or a list of choices.

use super::ambiguity::Ambiguity;
use super::comparison::{either, Clauses};
use super::parser::Parser;
use super::scope::{Term, Value};
use super::tokens::Class;
use crate::constraints::model::{Expr, Kind, Op, Rule, Spelling};

/// Each has its letters as pairs of a first and a last one.
const CLASSES: [(&str, &str); 11] = [
    ("<lowercase>", "az"),
    ("<uppercase>", "AZ"),
    ("<letters>", "azAZ"),
    ("<digits>", "09"),
    ("alphanumeric", "azAZ09"),
    ("binary", "01"),
    ("<spaces>", "  "),
    ("<printable>", " ~"),
    ("<round_brackets>", "()"),
    ("square bracket", "[[]]"),
    ("symbol", "!/:@[`{~"),
];

impl Parser<'_> {
    pub fn alphabet(&mut self, subjects: &[Term]) -> Option<()> {
        let leaves = self.all_leaves(subjects);
        self.are_letters(&leaves).then_some(())?;
        let is_whole =
            subjects.iter().all(|term| term.expr().is_none()) && !self.mentions("<lists_letters>");
        let as_words = |parser: &mut Self| {
            parser.words(subjects).filter(|()| !parser.takes_other(Ambiguity::WordsOrLetters))
        };
        if is_whole && self.attempt(as_words).is_some() {
            return Some(());
        }
        let (mut letters, mut end) = (Vec::new(), None);
        // A class that is followed at once by examples means only those: "the digits 1 to 5".
        let mut class: Option<(usize, &str)> = None;
        let mut depth = 0;
        loop {
            if let Some(listed) = self.past_fillers(Self::listed_letters) {
                letters.truncate(class.take().map_or(letters.len(), |(start, _)| start));
                letters.extend(listed);
            } else if let Some(ends) = self.choose(&CLASSES) {
                // As in "letters (lowercase only)".
                letters.truncate(
                    class
                        .filter(|&(_, ends)| ends == "azAZ")
                        .map_or(letters.len(), |(start, _)| start),
                );
                class = Some((letters.len(), ends));
                letters.extend(
                    ends.as_bytes().chunks(2).flat_map(|pair| pair[0]..=pair[1]).map(i64::from),
                );
            } else if self.say(",|and|or|/") {
                class = None;
                continue;
            } else if self.say("(|[|{") {
                depth += 1;
                continue;
            } else if depth > 0 && self.say(")|]|}") {
                depth -= 1;
            } else if class.is_some() && self.say("<character>") {
            } else if self.say("<character_description>") || self.say(":|range") {
                continue;
            } else {
                break;
            }
            end = Some((self.at, letters.len())).filter(|_| depth == 0).or(end);
        }
        let (at, count) = end?;
        letters.truncate(count);
        self.at = at;
        // In "letters and exactly one '*'" the star is a letter too.
        let start = self.at;
        if let Some(Value::Text(counted)) = self.attempt(|parser| {
            parser.need("and").and_then(|()| parser.how_often()).and_then(|_| parser.counted())
        }) {
            letters.extend(counted.chars().map(|letter| letter as i64));
        }
        self.at = start;
        if is_whole
            && self.tokens.iter().any(|token| token.is("letter") || token.is("digit"))
            && !self.mentions("string")
            && self.mentions("is")
            && self.scope.conventions.has_one_letter_strings
        {
            self.require_that(&self.lengths(subjects)?, "==", &[Term::number(1)])?;
        }
        self.one_of(&leaves, letters)
    }

    /// `'a'`, `"+-*/"`, `'a' to 'f'`, `['a', 'f']` after "range", `1-9`, and AtCoder's bare `#`.
    fn listed_letters(&mut self) -> Option<Vec<i64>> {
        let is_range = self.at > 0 && self.tokens[self.at - 1].is("range") && self.eat("[");
        let first = self.letters_token()?;
        let last = self.attempt(|parser| {
            let signs = if is_range { &[","][..] } else { &["to", "through", "-", "~", "…"] };
            signs.iter().any(|sign| parser.eat(sign)).then_some(())?;
            parser.letters_token().filter(|_| !is_range || parser.eat("]"))
        });
        match (&first[..], last.as_deref()) {
            (&[first], Some(&[last])) if first < last && last - first < 256 => {
                Some((first..=last).collect())
            }
            (_, None) if !is_range => Some(first),
            _ => None,
        }
    }

    fn letters_token(&mut self) -> Option<Vec<i64>> {
        let token = self.peek()?;
        let is_listed = |next: &super::tokens::Token| {
            [",", "and", "or", "-", "to"].iter().any(|sign| next.is(sign))
        };
        let is_letter = match token.class {
            Class::Quoted => true,
            Class::Number => token.text.len() == 1,
            Class::Word => {
                token.text.len() == 1
                    && self.tokens.get(self.at + 1).is_none_or(is_listed)
                    && (self.scope.conventions.omits_quotes || !self.scope.has(&token.text))
            }
            Class::Sign => {
                self.scope.conventions.omits_quotes
                    && token.text.is_ascii()
                    && token.text.len() == 1
                    && !token.is(",")
                    && self.tokens.get(self.at + 1).is_none_or(is_listed)
            }
        };
        self.at += 1;
        Some(token.text.chars().map(|letter| letter as i64).collect::<Vec<_>>())
            .filter(|all| is_letter && !all.is_empty())
    }

    /// A string that is one of a few, as in `op is "add" or "remove"`.
    fn words(&mut self, subjects: &[Term]) -> Option<()> {
        self.say("<one_of_words>");
        let word = |parser: &mut Self| {
            let is_shouted =
                |text: &str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_uppercase());
            let token = parser
                .peek()
                .filter(|token| token.class == Class::Quoted || is_shouted(&token.text))?;
            parser.at += 1;
            Some(token.text.clone())
        };
        let mut words = vec![self.past_fillers(word)?];
        while let Some(next) = self
            .attempt(|parser| parser.say("<choice_joint>").then(|| parser.past_fillers(word))?)
        {
            words.push(next);
        }
        self.say("]|}?");
        self.one_of_words(subjects, &words)
    }

    fn one_of_words(&mut self, subjects: &[Term], words: &[String]) -> Option<()> {
        let letters = words.iter().map(|word| Some(word.parse::<char>().ok()? as i64)).collect();
        let Some(letters) = letters else {
            return self.all_spelled(subjects, &Spelling::OneOf(words.to_vec()));
        };
        let lengths = self.lengths(&self.texts(subjects)).filter(|_| self.are_texts(subjects))?;
        self.require_that(&lengths, "==", &[Term::number(1)])?;
        self.one_of(&self.all_leaves(subjects), letters)
    }

    /// A string is one of the words. If an example is not, or if it is no string, they list its letters.
    pub fn words_or_letters(&mut self, subjects: &[Term], words: &[String]) -> Option<()> {
        let leaves = Some(self.all_leaves(subjects)).filter(|leaves| self.are_letters(leaves))?;
        if self.are_texts(subjects) && !self.takes_other(Ambiguity::WordsOrLetters) {
            return self.one_of_words(subjects, words);
        }
        self.one_of(&leaves, words.concat().chars().map(|letter| letter as i64).collect())
    }

    /// Numbers, as in "0, 1 or 2" and "-1 or a valid index".
    pub fn choices(&mut self, subjects: &[Term]) -> Option<()> {
        let leaves = self.all_leaves(subjects);
        leaves.iter().all(|leaf| leaf.kind(self.layout) != Some(Kind::Char)).then_some(())?;
        self.say("<one_of_numbers>");
        let is_set = self.say("{");
        let (mut clauses, mut constants) = (None::<Clauses>, Some(Vec::new()));
        while let Some(next) = self.attempt(|parser| {
            (clauses.is_none() || parser.say("<choice_joint>")).then(|| parser.say("<either>"))?;
            if parser.say("valid index") {
                let [holder] = &parser.subjects()?[..] else { return None };
                let ends = [
                    parser.compare(&[Term::number(0)], "<=", &leaves)?,
                    parser.compare(&leaves, "<", &[holder.length(parser.layout)?])?,
                ];
                constants = None;
                return Some(ends.concat());
            }
            if let Some(range) = parser
                .attempt(|parser| parser.say("integer?").then(|| parser.range(&leaves))?)
                .filter(|_| !is_set)
            {
                constants = None;
                return Some(range);
            }
            let value = parser
                .past_fillers(Self::expression)
                .filter(|value| value.iter().all(|term| term.expr().is_some()))?;
            let clauses = parser.compare(&leaves, "==", &value)?;
            let number = value[0].expr()?.as_number().and_then(|number| i64::try_from(number).ok());
            constants =
                constants.take().zip(number).map(|(all, number)| [all, vec![number]].concat());
            Some(clauses)
        }) {
            clauses = Some(match (&clauses, &constants) {
                (Some(before), None) => either(before, &next)?,
                (Some(before), Some(_)) => either(before, &next).unwrap_or(next),
                (None, _) => next,
            });
        }
        (!is_set || self.say("}")).then_some(())?;
        match constants.filter(|all| all.len() > 1) {
            Some(constants) => self.one_of(&leaves, constants),
            None => self.require(clauses?),
        }
    }

    /// Each of the `values` is a number or arithmetic.
    pub fn equal_to_any(&mut self, leaves: &[Term], values: &[Vec<Term>]) -> Option<()> {
        let constant = |value: &Vec<Term>| i64::try_from(value[0].expr()?.as_number()?).ok();
        if let Some(constants) = values.iter().map(constant).collect() {
            return self.one_of(leaves, constants);
        }
        let mut clauses = self.compare(leaves, "==", values.first()?)?;
        for value in &values[1..] {
            clauses = either(&clauses, &self.compare(leaves, "==", value)?)?;
        }
        self.require(clauses)
    }

    pub fn one_of(&mut self, leaves: &[Term], mut values: Vec<i64>) -> Option<()> {
        values.sort_unstable();
        values.dedup();
        for leaf in leaves {
            let expr = leaf.expr().filter(|_| leaf.kind(self.layout) != Some(Kind::Real))?;
            if let Some(cell) = expr.as_cell().filter(|cell| cell.is_general()) {
                self.add(Rule::Among { column: cell.column, values: values.clone() });
                continue;
            }
            let stretch = |run: &[i64]| {
                let [low, high] = [run[0], run[run.len() - 1]].map(|end| Expr::Number(end.into()));
                match run.len() {
                    1 => expr.clone().apply(Op::Equal, low),
                    _ => low
                        .apply(Op::AtMost, expr.clone())
                        .apply(Op::And, expr.clone().apply(Op::AtMost, high)),
                }
            };
            let any = values
                .chunk_by(|a, b| b - 1 == *a)
                .map(stretch)
                .reduce(|all, next| all.apply(Op::Or, next))?;
            self.require(vec![(any, Vec::new())])?;
        }
        Some(())
    }
}
