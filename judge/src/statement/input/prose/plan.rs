//! A candidate layout: whether the examples follow it line by line, and its text as an input format.

use super::formula::{evaluate, names};

/// An example as lines of words. Blank lines are left out.
pub type Sample<'a> = Vec<Vec<&'a str>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    /// Arithmetic on the names of earlier fields.
    Of(String),
    /// To the end of the line for a row, and to the end of the file for lines.
    ToEnd,
    /// Up to a line with these words.
    Until(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Extent {
    #[default]
    Word,
    Row(Count),
    /// One word with this many characters.
    Letters(String),
    RestOfLine,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub name: String,
    /// The proposed value that it stands for. Several fields may share one that has no name.
    pub value: Option<usize>,
    pub extent: Extent,
    /// The subscript of a row's first element, if it is not 1.
    pub first: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub times: Option<Count>,
    pub lines: Vec<Vec<Field>>,
    /// If there are any, each round is the one of the lines that starts with its word.
    pub query_words: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub runs: Vec<Run>,
    /// The first run of a test case, and how many cases there are.
    pub cases: Option<(usize, Count)>,
}

/// The latest value of each field that is a number.
pub type Numbers<'a> = Vec<(&'a str, i64)>;

/// Reads one example by a plan.
pub struct Cursor<'a, 'v> {
    pub rest: &'a [Vec<&'a str>],
    numbers: Numbers<'a>,
    visit: &'v mut dyn FnMut(&Field, &[&str], &Numbers),
}

impl Plan {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.runs.iter().flat_map(|run| run.lines.iter().flatten())
    }

    /// Whether some count has this name in it.
    pub fn counts_by(&self, name: &str) -> bool {
        let has = |text: &str| {
            names(text).iter().any(|found| {
                text[found.span.start..].split(|sign: char| !sign.is_alphanumeric()).next()
                    == Some(name)
            })
        };
        let uses = |count: &Count| matches!(count, Count::Of(text) if has(text));
        self.cases.iter().any(|(_, count)| uses(count))
            || self.runs.iter().filter_map(|run| run.times.as_ref()).any(uses)
            || self.fields().any(|field| match &field.extent {
                Extent::Row(count) => uses(count),
                Extent::Letters(text) => has(text),
                _ => false,
            })
    }

    /// What the size of the input depends on. Plans that agree in this differ only in names.
    pub fn sizes(&self) -> Vec<&Count> {
        let rows = self.fields().filter_map(|field| {
            if let Extent::Row(count) = &field.extent {
                Some(count)
            } else {
                None
            }
        });
        let all = self
            .cases
            .iter()
            .map(|(_, count)| count)
            .chain(self.runs.iter().filter_map(|run| run.times.as_ref()))
            .chain(rows);
        all.filter(|count| !matches!(count, Count::Of(text) if names(text).is_empty())).collect()
    }

    /// Returns the lines that are left. Unless `is_whole`, only the first test case is read.
    pub fn read<'a>(
        &'a self,
        sample: &'a Sample,
        is_whole: bool,
        visit: &mut dyn FnMut(&Field, &[&str], &Numbers),
    ) -> Option<&'a [Vec<&'a str>]> {
        let mut cursor = Cursor { rest: sample, numbers: Vec::new(), visit };
        let (head, case) =
            self.runs.split_at(self.cases.as_ref().map_or(self.runs.len(), |(start, _)| *start));
        cursor.runs(head)?;
        match &self.cases {
            Some((_, count)) if is_whole => {
                cursor.repeat(count, &mut |cursor| cursor.runs(case))?
            }
            _ => cursor.runs(case)?,
        }
        Some(cursor.rest)
    }

    /// The lines of the input format, in the notation of `picture`.
    pub fn picture(&self) -> Vec<String> {
        let (mut lines, mut queries) = (Vec::new(), Vec::new());
        for (index, run) in self.runs.iter().enumerate() {
            if let Some((_, count)) = self.cases.as_ref().filter(|(start, _)| *start == index) {
                lines.extend(repeated(count, "tests", 1, &|row| vec![subscripted("case", row)]));
                lines.push(String::new());
            }
            let round =
                |row: &str| run.lines.iter().map(|line| line_text(line, row)).collect::<Vec<_>>();
            let total =
                format!("lines{}", if index == 0 { String::new() } else { index.to_string() });
            match &run.times {
                None => lines.extend(round("")),
                Some(count) if run.query_words.is_empty() => {
                    let first = run.lines[0]
                        .iter()
                        .find(|field| field.extent == Extent::Word)
                        .and_then(|field| field.first);
                    lines.extend(repeated(count, &total, first.unwrap_or(1), &round));
                }
                Some(count) => {
                    lines
                        .extend(repeated(count, &total, 1, &|row| vec![subscripted("query", row)]));
                    queries.push(String::new());
                    queries.extend(
                        run.query_words
                            .iter()
                            .zip(round(""))
                            .map(|(word, line)| format!("\"{word}\" {line}")),
                    );
                }
            }
        }
        lines.into_iter().chain(queries).collect()
    }
}

/// The subscript of the last of `count` elements.
fn last_subscript(count: &str, first: i64) -> String {
    match (first, count.strip_suffix("-1"), count.strip_suffix("+1")) {
        (2, Some(last), _) | (0, _, Some(last)) => last.to_owned(),
        (1, ..) => count.to_owned(),
        _ => format!("{count}{:+}", first - 1),
    }
}

fn repeated(
    count: &Count,
    total: &str,
    first: i64,
    round: &dyn Fn(&str) -> Vec<String>,
) -> Vec<String> {
    let (last, end) = match count {
        Count::Of(count) => (last_subscript(count, first), None),
        Count::ToEnd => (total.to_owned(), Some("until EOF".to_owned())),
        Count::Until(words) => (total.to_owned(), Some(format!("until \"{words}\""))),
    };
    [round(&first.to_string()), vec![":".to_owned()], round(&last), Vec::from_iter(end)].concat()
}

fn subscripted(name: &str, subscript: &str) -> String {
    match subscript.len() {
        0 => name.to_owned(),
        1 => format!("{name}_{subscript}"),
        _ => format!("{name}_{{{subscript}}}"),
    }
}

fn line_text(fields: &[Field], row: &str) -> String {
    let item = |name: &str, column: &str| {
        let subscripts: Vec<_> =
            [row, column].into_iter().filter(|each| !each.is_empty()).collect();
        subscripted(name, &subscripts.join(","))
    };
    let text = |Field { name, extent, first, .. }: &Field| {
        let first = first.unwrap_or(1);
        let (last, end) = match extent {
            Extent::Row(Count::Of(count)) => (last_subscript(count, first), ""),
            Extent::Row(_) => (format!("{name}count"), " until EOL"),
            _ => return item(name, ""),
        };
        format!("{} ... {}{end}", item(name, &first.to_string()), item(name, &last))
    };
    fields.iter().map(text).collect::<Vec<_>>().join(" ")
}

impl<'a> Cursor<'a, '_> {
    fn count(&self, text: &str) -> Option<usize> {
        let value_of =
            |name: &str| self.numbers.iter().find(|(own, _)| *own == name).map(|&(_, value)| value);
        evaluate(text, &value_of)?.try_into().ok()
    }

    fn repeat(
        &mut self,
        count: &Count,
        round: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let mut advance = |cursor: &mut Self| {
            let before = cursor.rest.len();
            round(cursor).filter(|()| cursor.rest.len() < before)
        };
        match count {
            Count::Of(text) => (0..self.count(text)?).try_for_each(|_| advance(self))?,
            Count::ToEnd => {
                advance(self)?;
                while !self.rest.is_empty() {
                    advance(self)?;
                }
            }
            Count::Until(words) => {
                while !self.rest.first()?.iter().copied().eq(words.split(' ')) {
                    advance(self)?;
                }
                self.rest = &self.rest[1..];
            }
        }
        Some(())
    }

    fn runs(&mut self, runs: &'a [Run]) -> Option<()> {
        for run in runs {
            let mut round = |cursor: &mut Self| {
                if run.query_words.is_empty() {
                    return run.lines.iter().try_for_each(|line| cursor.line(line, 0));
                }
                let word = cursor.rest.first()?[0];
                cursor.line(&run.lines[run.query_words.iter().position(|own| own == word)?], 1)
            };
            match &run.times {
                Some(count) => self.repeat(count, &mut round)?,
                None => round(self)?,
            }
        }
        Some(())
    }

    fn line(&mut self, fields: &'a [Field], skipped: usize) -> Option<()> {
        let line = self.rest.first().map_or(&[][..], Vec::as_slice);
        let mut words = &line[skipped..];
        for field in fields {
            let taken = match &field.extent {
                Extent::Word => 1,
                Extent::Letters(length) => {
                    (words.first()?.chars().count() == self.count(length)?).then_some(1)?
                }
                Extent::Row(Count::Of(count)) => self.count(count)?,
                Extent::Row(_) | Extent::RestOfLine => words.len().max(1),
            };
            let own;
            (own, words) = words.split_at_checked(taken)?;
            (self.visit)(field, own, &self.numbers);
            if field.extent == Extent::Word {
                self.numbers.retain(|(name, _)| *name != field.name);
                self.numbers
                    .extend(own[0].parse().ok().map(|number| (field.name.as_str(), number)));
            }
        }
        // A row with no elements has no line.
        if words.len() < line.len() {
            words.is_empty().then(|| self.rest = &self.rest[1..])?;
        }
        Some(())
    }
}
