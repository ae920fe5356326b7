//! Reads all the lines of the constraints, and checks each one against the examples.

use anyhow::{bail, Context, Result};

use super::ambiguity::Alternatives;
use super::parser::{Meaning, Options, Parser};
use super::promises::{Claim, Promise};
use super::scope::Scope;
use super::tokens::{tokens, Class, Token};
use super::{notation, phrases, without_repeats, Examples, Outline};
use crate::constraints::check;
use crate::constraints::format::Format;
use crate::constraints::model::Data;
use crate::constraints::rules::{Rules, Stated};
use crate::constraints::Line;

/// No constraint is this long, and reading one that is would be slow.
const MOST_TOKENS: usize = 200;

const NOTHING: &str = "nothing more to check";

/// One pass over the sentences that are still unread.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Step {
    KnownNames,
    /// Also reads sentences that define a name, such as `n == nums.length`.
    NewNames,
    /// Also reads what depends on the bounds, such as "the graph is a tree".
    WithBounds,
    /// Also takes an undefined `n` for the length of the only sequence.
    GuessedLength,
}

/// A line may use a name that a later line defines, so the first two steps run twice.
const STEPS: [Step; 6] = [
    Step::KnownNames,
    Step::NewNames,
    Step::KnownNames,
    Step::NewNames,
    Step::WithBounds,
    Step::GuessedLength,
];

/// A line of text, and the promises that were found in it.
pub struct Source {
    pub text: String,
    pub promises: Vec<Promise>,
}

pub struct LineReader<'a> {
    pub rules: Rules,
    pub scope: Scope,
    pub format: Format,
    examples: &'a Examples,
    /// The lines were typed and not copied from a page, so no superscript was lost.
    is_typed: bool,
    /// The rules that an example breaks.
    pub refuted: Vec<Stated>,
    /// The powers that were restored, such as `105 as 10^5`.
    pub restored: Vec<String>,
    pub notes: Vec<String>,
}

struct Sentence<'a> {
    line: usize,
    promise: &'a Promise,
    /// One sentence of the statement's own words, or the notation in a claim.
    tokens: Vec<Token>,
    reading: Option<Result<String, String>>,
    /// How many names were known when it was last tried.
    tried_with: Option<usize>,
}

/// A meaning, and for each of its rules the first example that breaks it.
struct Checked {
    meaning: Meaning,
    breakers: Vec<Option<usize>>,
}

impl<'a> LineReader<'a> {
    pub fn new(Outline { rules, scope, format }: Outline, examples: &'a Examples) -> Self {
        Self {
            rules,
            scope,
            format,
            examples,
            is_typed: false,
            refuted: Vec::new(),
            restored: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Each example that fits the format, with its index.
    pub fn parse_examples(&self, rules: &Rules) -> Vec<(usize, Data)> {
        let each = self.examples.iter().enumerate().flat_map(|(index, text)| {
            self.format.parse(&rules.layout, text).into_iter().flatten().map(move |mut data| {
                rules.derive_implied(&mut data);
                (index, data)
            })
        });
        each.collect()
    }

    pub fn example_data(&self) -> Vec<Data> {
        self.parse_examples(&self.rules).into_iter().map(|(_, data)| data).collect()
    }

    pub fn read(&mut self, sources: &[Source]) -> Vec<Line> {
        let mut all = Vec::new();
        for (line, source) in sources.iter().enumerate() {
            for promise in &source.promises {
                promise.declare(&mut self.scope);
                let parts = match promise.claim() {
                    Some(Claim::Words(text)) => {
                        sentences(&phrases::english(&notation::plain(text)))
                    }
                    claim => vec![claim.map(Claim::notation).unwrap_or_default()],
                };
                all.extend(parts.into_iter().map(|tokens| Sentence {
                    line,
                    promise,
                    tokens,
                    reading: None,
                    tried_with: None,
                }));
            }
        }
        let has_powers =
            all.iter().flat_map(|sentence| &sentence.tokens).any(|token| token.is("^"));
        let mut examples = self.parse_examples(&self.rules);
        for step in STEPS {
            let options = Options {
                lost_superscripts: !has_powers && !self.is_typed,
                has_bounds: step >= Step::WithBounds,
                ..Options::default()
            };
            for sentence in all
                .iter_mut()
                .filter(|each| each.reading.is_none() && each.tokens.len() <= MOST_TOKENS)
            {
                let columns = self.rules.layout.columns.len();
                let Some(meaning) = self.meaning_at(step, sentence, options) else { continue };
                if self.rules.layout.columns.len() > columns {
                    let mut rules = self.rules.clone();
                    rules.add(meaning.rules.iter().cloned(), "");
                    examples = self.parse_examples(&rules);
                }
                let mut checked = self.resolve(sentence, options, meaning, &examples);
                let is_refuted = checked.breakers.iter().any(Option::is_some);
                if is_refuted && matches!(sentence.promise, Promise::Likely(_)) {
                    checked = Checked { meaning: Meaning::default(), breakers: Vec::new() };
                }
                sentence.reading = Some(self.accept(checked, &sources[sentence.line].text));
            }
        }
        let line = |(index, source): (usize, &Source)| {
            let own = all.iter().filter(|sentence| sentence.line == index);
            let readings: Result<Vec<_>, _> = own
                .map(|each| each.reading.clone().unwrap_or_else(|| Err(each.promise.why_unread())))
                .collect();
            Line { text: source.text.clone(), reading: readings.map(joined) }
        };
        sources.iter().enumerate().map(line).collect()
    }

    /// Reads lines that the user added after those of the statement. No example can refute them.
    pub fn read_added(&mut self, sources: &[Source]) -> Result<Vec<Line>> {
        // A contradiction in the statement itself must not be blamed on these lines.
        self.rules.bounds(self.rules.open_ranges())?;
        let examples = std::mem::take(&mut self.examples);
        self.is_typed = true;
        let lines = self.read(sources);
        self.examples = examples;
        if let Some(Line { text, .. }) = lines.iter().find(|line| line.reading.is_err()) {
            bail!(
                "cannot read --constraint `{text}`; `judge list --statement FILE` shows the input's \
                 names, and docs/constraints.md lists the forms of a rule"
            );
        }
        let ranges = self.rules.bounds(self.rules.open_ranges());
        ranges.context("--constraint leaves no valid input")?;
        Ok(lines)
    }

    fn meaning_at(
        &mut self,
        step: Step,
        sentence: &mut Sentence,
        options: Options,
    ) -> Option<Meaning> {
        let names = Some(self.scope.names.len());
        let has_new_names = std::mem::replace(&mut sentence.tried_with, names) != names;
        let is_worth_trying = has_new_names || step == Step::WithBounds;
        is_worth_trying.then(|| self.meaning(sentence, options)).flatten().or_else(|| match step {
            Step::NewNames => self.with_new_names(sentence.promise, &sentence.tokens, options),
            Step::GuessedLength => {
                self.with_guessed_length(sentence.promise, &sentence.tokens, options)
            }
            Step::KnownNames | Step::WithBounds => None,
        })
    }

    fn meaning(&self, sentence: &Sentence, options: Options) -> Option<Meaning> {
        sentence.promise.meaning(Parser::new(&sentence.tokens, &self.scope, &self.rules, options))
    }

    /// If an example breaks the usual meaning, looks for another one that all examples obey.
    fn resolve(
        &self,
        sentence: &Sentence,
        options: Options,
        usual: Meaning,
        examples: &[(usize, Data)],
    ) -> Checked {
        let checked = |meaning: Meaning| {
            let breaker = |rule| {
                examples
                    .iter()
                    .find(|(_, data)| check::breach(&self.rules.layout, data, rule).is_some())
                    .map(|&(index, _)| index)
            };
            Checked { breakers: meaning.rules.iter().map(breaker).collect(), meaning }
        };
        let is_obeyed = |checked: &Checked| checked.breakers.iter().all(Option::is_none);
        let usual = checked(usual);
        if is_obeyed(&usual) {
            return usual;
        }
        let ambiguities = &usual.meaning.ambiguities;
        let others = ambiguities
            .iter()
            .copied()
            .map(Alternatives::One)
            .chain((ambiguities.len() > 1).then_some(Alternatives::All));
        let other = others
            .filter_map(|alternatives| self.meaning(sentence, Options { alternatives, ..options }))
            .map(checked)
            .find(is_obeyed);
        other.unwrap_or(usual)
    }

    /// Adds a meaning's rules and names. Returns it in words, or else the example that breaks it.
    fn accept(
        &mut self,
        Checked { meaning, breakers }: Checked,
        line: &str,
    ) -> Result<String, String> {
        let Meaning { rules, names, restored, notes, .. } = meaning;
        let layout = &self.rules.layout;
        let mut parts = Vec::from_iter((!rules.is_empty()).then(|| layout.describe_all(&rules)));
        parts.extend(names.iter().filter_map(|name| {
            Some(format!("{} is {}", name.word, layout.whole(name.term.place()?.node.column()?)))
        }));
        let mut words = if parts.is_empty() { NOTHING.to_owned() } else { parts.join(", ") };
        let restored = without_repeats(restored);
        if !restored.is_empty() {
            words += &format!(" (read {})", restored.join(", "));
        }
        self.restored.extend(restored.into_iter().filter(|each| each.contains('^')));
        self.notes.extend(notes);
        names.into_iter().for_each(|name| self.scope.add(&name.word, name.subscripts, name.term));
        for (rule, breaker) in rules.into_iter().zip(&breakers) {
            let list = if breaker.is_some() { &mut self.refuted } else { &mut self.rules.stated };
            if !list.iter().any(|each| each.rule == rule) {
                list.push(Stated { rule, line: line.to_owned() });
            }
        }
        breakers
            .iter()
            .flatten()
            .min()
            .map_or(Ok(words), |example| Err(format!("example {} breaks it", example + 1)))
    }
}

/// Splits a line into sentences. Drops the full stops, and asides such as "(inclusive)".
fn sentences(line: &str) -> Vec<Vec<Token>> {
    let line = line
        .trim_start_matches(['•', '・'])
        .trim_start_matches("- ")
        .trim_start_matches("* ")
        .replace("n't", " not")
        .replace("cannot", "can not")
        .replace("and/or", "or");
    // The `(s)` of "value(s)" is a plural, and that of `len(s)` an argument.
    let is_call = ["len(s)", "sum(s)", "abs(s)"].iter().any(|call| line.contains(call));
    let line = if is_call { line } else { line.replace("(s)", "s") };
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
        match (token.is("(") && is_aside)
            .then(|| after.iter().position(|each| each.is(")")))
            .flatten()
        {
            Some(close) => rest = &after[close + 1..],
            None if token.is(".") && token.is_glued && starts_anew => sentences.push(Vec::new()),
            None => sentences.last_mut().into_iter().for_each(|last| last.push(token.clone())),
        }
    }
    sentences
}

/// The readings of one line's promises, each once.
fn joined(readings: Vec<String>) -> String {
    let rules = without_repeats(readings.into_iter().filter(|each| each != NOTHING).collect());
    if rules.is_empty() {
        NOTHING.to_owned()
    } else {
        rules.join("; ")
    }
}
