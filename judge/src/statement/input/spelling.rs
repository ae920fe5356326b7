//! Reads rules on the text of a string: its spaces, its format, or a range of strings.

use super::parser::Parser;
use super::scope::Term;
use super::tokens::Class;
use crate::constraints::model::{Expr, Field, Kind, Op, Rule, Spelling};

const SPELLINGS: [(&str, Spelling); 5] = [
    ("<trimmed>", Spelling::Trimmed),
    ("<no_leading_zero>", Spelling::NoLeadingZero),
    ("<single_spaces>", Spelling::SingleSpaces),
    ("<balanced>", Spelling::Balanced),
    ("<palindrome>", Spelling::Palindrome),
];
/// The most letters that one field of a format may have.
const LONGEST_FIELD: usize = 1000;

impl Parser<'_> {
    pub fn spelling(&mut self, subjects: &[Term]) -> Option<()> {
        let spelling = self
            .choose(&SPELLINGS)
            .or_else(|| self.attempt(Self::text_range))
            .or_else(|| self.format())?;
        if spelling == Spelling::NoLeadingZero {
            self.say("<except_zero>");
        }
        self.all_spelled(subjects, &spelling)
    }

    pub fn all_spelled(&mut self, subjects: &[Term], spelling: &Spelling) -> Option<()> {
        let is_whole_text =
            matches!(spelling, Spelling::Between(..) | Spelling::Fields(_) | Spelling::OneOf(_));
        (!is_whole_text || self.are_texts(subjects)).then_some(())?;
        subjects.iter().try_for_each(|term| self.spelled(term, spelling))
    }

    pub fn are_texts(&self, subjects: &[Term]) -> bool {
        self.texts(subjects).iter().all(|term| term.expr().is_none())
    }

    /// `in the range ["A", "CV"]`. A range of single letters is an alphabet.
    fn text_range(&mut self) -> Option<Spelling> {
        self.need("<range>")?;
        let close = self.open_bracket("[");
        let first = self.take(Class::Quoted)?.text.clone();
        [",", "and", "to"].iter().any(|joint| self.eat(joint)).then_some(())?;
        let last = self.take(Class::Quoted)?.text.clone();
        (last.len() > 1 && close.is_none_or(|close| self.eat(close)))
            .then_some(Spelling::Between(first, last))
    }

    /// `in the format "HH:MM"`. Without quotes, the format is the rest of the sentence.
    fn format(&mut self) -> Option<Spelling> {
        self.say("<format>");
        let template =
            self.past_fillers(|parser| parser.take(Class::Quoted)).map(|token| token.text.clone());
        let template = template.unwrap_or_else(|| {
            let rest = (self.at..self.tokens.len()).skip_while(|&at| self.is_filler(at));
            let text: String = rest.map(|at| self.tokens[at].text.as_str()).collect();
            self.at = self.tokens.len();
            text.trim_end_matches("format").replace('{', "(")
        });
        self.say("format");
        of_template(&template)
    }

    pub fn spelled(&mut self, term: &Term, spelling: &Spelling) -> Option<()> {
        for leaf in term.leaves(self.layout) {
            let letter = leaf.expr()?.as_cell().filter(|cell| cell.is_general())?.column;
            let length = self.layout[letter].parent()?;
            if self.layout[letter].kind != Kind::Char {
                // A number held as a list of its digits.
                let mut first = self.layout.every(letter);
                *first.at.last_mut().filter(|_| *spelling == Spelling::NoLeadingZero)? =
                    Expr::Number(0);
                let is_zero = leaf.length(self.layout)?.expr()?.apply(Op::Equal, Expr::Number(1));
                self.require(vec![(
                    is_zero.apply(Op::Or, Expr::Cell(first).apply(Op::Differs, Expr::Number(0))),
                    Vec::new(),
                )])?;
                continue;
            }
            if *spelling == Spelling::Balanced {
                self.require_remainder(&[leaf.length(self.layout)?], &[Term::number(2)], 0)?;
            }
            self.add(Rule::Spelled { length, letter, spelling: spelling.clone() });
        }
        Some(())
    }
}

/// Parses a format such as `YYYY.MM.DD` or `HH:MM {0000..9999} {IN|OUT}`.
pub fn of_template(template: &str) -> Option<Spelling> {
    let (mut fields, mut rest, upper) = (Vec::new(), template, template.to_ascii_uppercase());
    let mut has_field = false;
    while let Some(first) = rest.chars().next() {
        let at = template.len() - rest.len();
        let length = match first {
            '{' => rest.find('}')? + 1,
            _ if first.is_alphabetic() => {
                rest.find(|letter: char| !letter.is_alphabetic()).unwrap_or(rest.len())
            }
            _ => first.len_utf8(),
        };
        let is_minute = upper[..at].contains("HH") || upper[at + length..].starts_with(":SS");
        let field = match &upper[at..at + length] {
            "HH" => Some(Field::number(0..=23, 2)),
            "MM" if !is_minute => Some(Field::number(1..=12, 2)),
            "MM" | "SS" => Some(Field::number(0..=59, 2)),
            // Every month has 28 days, and statements usually allow these years.
            "DD" => Some(Field::Number { allowed: 1..=31, made: 1..=28, width: 2 }),
            "YYYY" => Some(Field::Number { allowed: 0..=9999, made: 2000..=2020, width: 4 }),
            _ if first == '{' => Some(braced(&rest[1..length - 1])?),
            // A word such as `name` stands for something that the format does not define.
            _ if first.is_alphabetic() && !template.contains('{') => return None,
            _ => None,
        };
        has_field |= field.is_some();
        fields.push(field.unwrap_or_else(|| Field::Word(vec![rest[..length].to_owned()])));
        rest = &rest[length..];
    }
    has_field.then_some(Spelling::Fields(fields))
}

/// What stands between braces: `IN|OUT`, `001..100` or `a-z:1..10`.
fn braced(text: &str) -> Option<Field> {
    let Some((low, high)) = text.rsplit_once("..") else {
        return text
            .contains('|')
            .then(|| Field::Word(text.split('|').map(str::to_owned).collect()));
    };
    let Some((letters, low)) = low.rsplit_once(':') else {
        let width = if low.len() == high.len() { low.len() } else { 1 };
        let allowed = low.parse().ok()?..=high.parse().ok()?;
        return (!allowed.is_empty()).then(|| Field::number(allowed, width));
    };
    let (letters, mut alphabet) = (Vec::from_iter(letters.chars()), Vec::new());
    let mut rest = &letters[..];
    while let [first, '-', last, after @ ..] | [first @ last, after @ ..] = rest {
        alphabet.extend((*first..=*last).take(256));
        rest = after;
    }
    let length = low.parse().ok()?..=high.parse().ok().filter(|&high| high <= LONGEST_FIELD)?;
    (!alphabet.is_empty() && !length.is_empty()).then_some(Field::Letters { alphabet, length })
}
