//! Reads all the lines of the constraints, and holds each against the examples.

use super::parser::{Options, Parser, Reading};
use super::scope::{Scope, Term};
use super::tokens::{tokens, Class, Token};
use super::{notation, translate, Line};
use crate::constraints::check;
use crate::constraints::model::{Data, Expr, Kind, Node, Rule};
use crate::constraints::rules::Rules;

/// No constraint is this long, and reading one that is would be slow.
const MOST_TOKENS: usize = 200;

pub struct Reader<'a> {
    pub rules: Rules,
    pub scope: Scope,
    /// The examples, parsed for the layout as it stands.
    pub examples: &'a dyn Fn(&Rules) -> Vec<(usize, Data)>,
    /// What the examples break. Only a contradiction in it matters.
    pub refuted: Vec<(Rule, String)>,
    pub restored: Vec<String>,
}

struct Sentence {
    line: usize,
    tokens: Vec<Token>,
    reading: Option<Result<String, String>>,
    /// How many names were known when it was last tried.
    tried_with: Option<usize>,
}

impl Reader<'_> {
    /// A line may use a name that a later one gives, so unread lines are tried again.
    pub fn read(&mut self, lines: &[String]) -> Vec<Line> {
        let plain: Vec<_> =
            lines.iter().map(|line| translate::english(&notation::plain(line))).collect();
        let has_powers = plain.iter().flat_map(|line| tokens(line)).any(|token| token.is("^"));
        let mut options = Options { lost_superscripts: !has_powers, ..Options::default() };
        let split = |(line, text): (usize, &String)| {
            sentences(text).into_iter().map(move |tokens| Sentence {
                line,
                tokens,
                reading: None,
                tried_with: None,
            })
        };
        let mut all: Vec<_> = plain.iter().enumerate().flat_map(split).collect();
        let mut examples = (self.examples)(&self.rules);
        for round in 0..6 {
            options.has_bounds = round >= 4;
            for sentence in all
                .iter_mut()
                .filter(|each| each.reading.is_none() && each.tokens.len() <= MOST_TOKENS)
            {
                let columns = self.rules.layout.columns.len();
                let names = Some(self.scope.names.len());
                let is_stale = std::mem::replace(&mut sentence.tried_with, names) == names;
                let mut reading = None;
                if !is_stale || round == 4 {
                    reading =
                        Parser::new(&sentence.tokens, &self.scope, &self.rules, options).sentence();
                }
                if reading.is_none() && (round == 1 || round == 3) {
                    reading = self.with_new_names(&sentence.tokens, options);
                }
                let Some(reading) = reading else { continue };
                let text = &lines[sentence.line];
                let mut verdict = self.hold_against(&reading, &mut examples, columns);
                let mut chosen = reading;
                if verdict.iter().any(Option::is_some) {
                    let options = Options { second_reading: true, ..options };
                    if let Some(second) =
                        Parser::new(&sentence.tokens, &self.scope, &self.rules, options).sentence()
                    {
                        let other = self.hold_against(&second, &mut examples, columns);
                        if other.iter().all(Option::is_none) {
                            (chosen, verdict) = (second, other);
                        }
                    }
                }
                sentence.reading = Some(self.accept(chosen, &verdict, text));
            }
        }
        let line = |(index, text): (usize, &String)| {
            let own = all.iter().filter(|sentence| sentence.line == index);
            let readings: Result<Vec<_>, _> = own
                .map(|each| each.reading.clone().unwrap_or(Err("not understood".to_owned())))
                .collect();
            Line { text: text.clone(), reading: readings.map(|all| all.join("; ")) }
        };
        lines.iter().enumerate().map(line).collect()
    }

    /// For each rule, the first example that breaks it.
    fn hold_against(
        &mut self,
        reading: &Reading,
        examples: &mut Vec<(usize, Data)>,
        columns: usize,
    ) -> Vec<Option<usize>> {
        if self.rules.layout.columns.len() > columns {
            let mut rules = self.rules.clone();
            rules.stated.extend(reading.rules.iter().map(|rule| (rule.clone(), String::new())));
            *examples = (self.examples)(&rules);
        }
        let breaker = |rule| {
            examples
                .iter()
                .find(|each| check::breach(&self.rules.layout, &each.1, rule).is_some())
                .map(|each| each.0)
        };
        reading.rules.iter().map(breaker).collect()
    }

    fn accept(
        &mut self,
        reading: Reading,
        breakers: &[Option<usize>],
        text: &str,
    ) -> Result<String, String> {
        let layout = &self.rules.layout;
        let mut parts = Vec::from_iter(
            (!reading.rules.is_empty()).then(|| layout.describe_all(&reading.rules)),
        );
        parts.extend(reading.names.iter().filter_map(|name| {
            Some(format!("{} is {}", name.word, layout.whole(name.term.place()?.node.column()?)))
        }));
        let mut words =
            if parts.is_empty() { "nothing more to check".to_owned() } else { parts.join(", ") };
        let mut restored = Vec::new();
        for each in reading.restored {
            restored.extend((!restored.contains(&each)).then_some(each));
        }
        if !restored.is_empty() {
            words += &format!(" (read {})", restored.join(", "));
        }
        self.restored.extend(restored);
        reading
            .names
            .into_iter()
            .for_each(|name| self.scope.add(&name.word, name.subscripts, name.term));
        for (rule, breaker) in reading.rules.into_iter().zip(breakers) {
            let list = if breaker.is_some() { &mut self.refuted } else { &mut self.rules.stated };
            if !list.iter().any(|each| each.0 == rule) {
                list.push((rule, text.to_owned()));
            }
        }
        breakers
            .iter()
            .flatten()
            .min()
            .map_or(Ok(words), |example| Err(format!("example {} breaks it", example + 1)))
    }

    /// Reads a sentence that brings in a name: `n == nums.length`, or `0 <= u_i == edges[i][0] < n`.
    fn with_new_names(&mut self, tokens: &[Token], options: Options) -> Option<Reading> {
        if self.scope.is_stdin
            || !tokens
                .iter()
                .any(|token| ["==", "number", "length", "count"].iter().any(|word| token.is(word)))
        {
            return None;
        }
        let before = (self.scope.clone(), self.rules.layout.clone());
        for at in 0..tokens.len() {
            let mut parser = Parser::new(tokens, &self.scope, &self.rules, options);
            parser.at = at;
            let is_known = parser.attempt(Parser::reference).is_some()
                || at > 0 && (tokens[at - 1].is(".") || tokens[at - 1].is("["));
            parser.at = at;
            let member = parser.attempt(|parser| {
                let word = parser.new_name().filter(|_| !is_known && parser.eat("=="))?;
                let [term] = &parser.reference()?[..] else { return None };
                parser.define(&word, term.clone())
            });
            let (names, word) = (parser.reading.names, &tokens[at].text);
            let is_short = word.len() == 1
                && (word != "a"
                    || tokens.get(at + 1).is_some_and(|next| next.class == Class::Sign))
                && word != "x";
            let is_equated = [at.wrapping_sub(1), at + 1]
                .iter()
                .any(|&near| tokens.get(near).is_some_and(|token| token.is("==")));
            if member.is_some() {
                names
                    .into_iter()
                    .for_each(|name| self.scope.add(&name.word, name.subscripts, name.term));
            } else if !is_known
                && tokens[at].class == Class::Word
                && (is_short || is_equated || word == "sz")
                && self.rules.layout.columns.len() < 200
            {
                let id = self.rules.layout.add(word.clone(), Kind::Implied, None);
                self.scope.add(word, Vec::new(), Term::of(Node::Scalar(id), Vec::new()));
            }
        }
        let is_tied = |reading: &Reading, id| {
            let ties = |expr: &Expr| self.rules.is_tie(expr) && expr.columns().contains(&id);
            reading
                .rules
                .iter()
                .any(|rule| matches!(rule, Rule::Holds(condition) if ties(&condition.expr)))
        };
        let is_new = self.scope.names.len() > before.0.names.len();
        let reading = is_new
            .then(|| Parser::new(tokens, &self.scope, &self.rules, options).sentence())
            .flatten();
        let reading = reading.filter(|reading| {
            self.rules.layout.ids().skip(before.1.columns.len()).all(|id| is_tied(reading, id))
        });
        if reading.is_none() {
            (self.scope, self.rules.layout) = before;
        }
        reading
    }
}

/// Drops the full stops, and the asides that only say the same again.
fn sentences(line: &str) -> Vec<Vec<Token>> {
    let line = line
        .trim_start_matches(['•', '・'])
        .trim_start_matches("- ")
        .trim_start_matches("* ")
        .replace("n't", " not")
        .replace("cannot", "can not")
        .replace("(s)", "s")
        .replace("and/or", "or");
    let line = line.trim_end();
    // In "consisting of # and ." the stop is a letter.
    let is_letter = ["and .", "or .", ", ."].iter().any(|end| line.ends_with(end));
    let all = tokens(line.strip_suffix(['.', ',', ';']).filter(|_| !is_letter).unwrap_or(line));
    let mut sentences = vec![Vec::new()];
    let mut rest = &all[..];
    while let [token, after @ ..] = rest {
        rest = after;
        let is_aside = match after {
            [word, close, ..] if close.is(")") => word.is("inclusive"),
            [i, dot, e, ..] if dot.is(".") => i.is("i") && e.is("e") || i.is("e") && e.is("g"),
            [excluding, _, quotes, ..] if excluding.is("excluding") => quotes.is("quotes"),
            [zero, _, indexed, ..] => zero.is("0") && indexed.is("indexed"),
            _ => false,
        };
        let starts_anew = after.first().is_some_and(|next| {
            !next.is_glued && next.class == Class::Word && !next.is("and") && !next.is("or")
        });
        match after.iter().position(|each| each.is(")")).filter(|_| token.is("(") && is_aside) {
            Some(close) => rest = &after[close + 1..],
            None if token.is(".") && token.is_glued && starts_anew => sentences.push(Vec::new()),
            None => sentences.last_mut().into_iter().for_each(|last| last.push(token.clone())),
        }
    }
    sentences
}
