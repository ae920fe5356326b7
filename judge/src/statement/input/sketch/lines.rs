//! Guesses the layout of a stdin input: a depth-first search for the numbers that count its lines
//! and words. A layout is accepted if it parses the whole input and writes it back unchanged.

use crate::constraints::format::Format;
use crate::constraints::model::{Condition, Expr, Form, Id, Kind, Node, Op, Rule};
use crate::constraints::rules::Rules;

/// The most drafts that one search visits, and the most layouts that it returns.
const MOST_DRAFTS: usize = 400;
const MOST_LAYOUTS: usize = 4;
const MOST_BLOCKS_IN_A_TEST: usize = 8;
/// After this many blocks, the rest of the input is one list of lines.
const MOST_BLOCKS: usize = 16;
/// A line with more words is a list.
const WIDEST_RECORD: usize = 6;

/// The layouts with test cases come first.
pub fn layouts(text: &str) -> Vec<(Rules, Format)> {
    let lines: Vec<_> = text.lines().collect();
    let mut search =
        Search { text, lines: &lines, found: Vec::new(), drafts: 0, blocks_in_a_test: 0 };
    if lines.first().and_then(|line| integer(line.trim())).is_some_and(|tests| tests > 1) {
        let mut draft = Draft::default();
        let count = draft.rules.layout.add("count".to_owned(), Kind::Integer, None);
        let tests = draft.add_list(&Expr::Cell(draft.rules.layout.every(count)), None);
        draft.rules.layout.columns[tests].base = None;
        let draft = Draft { tests: Some(tests), at: 1, ..draft };
        // The fewest blocks that explain every test case are the likeliest.
        while search.found.is_empty() && search.blocks_in_a_test < MOST_BLOCKS_IN_A_TEST {
            search.blocks_in_a_test += 1;
            search.extend(&draft);
        }
    }
    let with_tests = std::mem::take(&mut search.found);
    search.drafts = 0;
    search.extend(&Draft::default());
    with_tests.into_iter().chain(search.found).collect()
}

fn integer(word: &str) -> Option<i64> {
    word.parse().ok().filter(|number: &i64| number.to_string() == word)
}

fn width(line: &str) -> usize {
    line.split_whitespace().count()
}

/// The layout of the lines before `at`, or of those lines of the first test case.
#[derive(Clone, Default)]
struct Draft {
    rules: Rules,
    blocks: Vec<Node>,
    /// The integers that are in no list, with their values. Those that count something come last.
    numbers: Vec<(Id, i64)>,
    tests: Option<Id>,
    at: usize,
}

/// How the words of a line are grouped.
enum Row {
    Record,
    /// One word that is not a number, though it may be all digits.
    Word,
    List(Expr),
    /// A count, and then that many words.
    OwnCount,
    WholeLine,
}

struct Search<'a> {
    text: &'a str,
    lines: &'a [&'a str],
    found: Vec<(Rules, Format)>,
    drafts: usize,
    blocks_in_a_test: usize,
}

impl Search<'_> {
    fn extend(&mut self, draft: &Draft) {
        self.drafts += 1;
        let rest = &self.lines[draft.at..];
        let is_full_test = draft.tests.is_some() && draft.blocks.len() == self.blocks_in_a_test;
        if is_full_test || rest.is_empty() {
            return self.offer(draft);
        }
        for (count, height) in draft.heights(rest) {
            for row in draft.rows(&rest[..height], count.is_some()) {
                if self.drafts < MOST_DRAFTS && self.found.len() < MOST_LAYOUTS {
                    self.extend(&draft.with_block(&rest[..height], count.as_ref(), row));
                }
            }
        }
    }

    /// Keeps the draft if it describes the whole input.
    fn offer(&mut self, draft: &Draft) {
        let (layout, mut root) = (&draft.rules.layout, Node::Record(draft.blocks.clone()));
        if let Some(length) = draft.tests {
            let form = Form::Counted { count: Expr::Cell(layout.every(0)), glued: false };
            root = Node::Record(vec![
                Node::Scalar(0),
                Node::LineEnd,
                Node::List { length, item: root.into(), form },
            ]);
        }
        let format = Format::Stdin(root);
        let Ok(inputs) = format.parse(layout, self.text.as_bytes()) else { return };
        let written = String::from_utf8(format.write(layout, &inputs[0])).unwrap_or_default();
        let is_same = written.lines().count() == self.lines.len()
            && written
                .lines()
                .zip(self.lines)
                .all(|(own, line)| own.split_whitespace().eq(line.split_whitespace()));
        self.found.extend(is_same.then(|| (draft.rules.clone(), format)));
    }
}

impl Draft {
    /// The counts that the numbers so far may give, each with its value.
    fn counts(&self) -> impl Iterator<Item = (Expr, usize)> + '_ {
        // In the first of several test cases, a count of 1 is no coincidence.
        let least = if self.tests.is_some() { 1 } else { 2 };
        [0, -1].into_iter().flat_map(move |offset| {
            self.numbers.iter().filter_map(move |&(id, value)| {
                let count = usize::try_from(value.saturating_add(offset))
                    .ok()
                    .filter(|&count| count >= least)?;
                Some((Expr::Cell(self.rules.layout.every(id)).plus(offset.into()), count))
            })
        })
    }

    /// How many of the lines may form the next block, and their count unless it is a single line.
    fn heights(&self, rest: &[&str]) -> Vec<(Option<Expr>, usize)> {
        let fixed = |height: usize| (Some(Expr::Number(height as i128)), height);
        if self.blocks.len() == MOST_BLOCKS {
            return vec![fixed(rest.len())];
        }
        let first = width(rest[0]);
        let alike = rest.iter().take_while(|line| width(line) == first).count();
        let counted = self
            .counts()
            .filter(|&(_, height)| height <= rest.len() && first > 0)
            .map(|(count, height)| (Some(count), height));
        let (likely, others): (Vec<_>, Vec<_>) =
            counted.partition(|&(_, height)| height == alike || height == rest.len());
        let uncounted =
            (alike > 2 && self.at > 0 && self.tests.is_none() && first > 0).then(|| fixed(alike));
        // A row that a number counts is not the first of several lines.
        let is_counted_row =
            first > 2 && alike == 1 && self.counts().any(|(_, count)| count == first);
        let (before, after) =
            if is_counted_row { (Some((None, 1)), None) } else { (None, Some((None, 1))) };
        before.into_iter().chain(likely).chain(uncounted).chain(after).chain(others).collect()
    }

    fn rows(&self, lines: &[&str], is_repeated: bool) -> Vec<Row> {
        let (first, text) = (width(lines[0]), lines[0].trim());
        let counts_itself = |line: &&str| {
            line.split_whitespace().next().and_then(integer) == Some(width(line) as i64 - 1)
        };
        let own_count = (lines.iter().all(counts_itself) && (is_repeated || first > 2))
            .then_some(Row::OwnCount);
        if lines.iter().any(|line| width(line) != first) {
            return vec![own_count.unwrap_or(Row::WholeLine)];
        }
        let is_string = first == 1
            && text.len() > 1
            && (self.at == 0 || self.counts().any(|(_, count)| count == text.len()));
        // Pairs and triples on many lines are edges or queries, whatever number is near their width.
        let may_be_list = !is_repeated || first > 3 || lines.len() <= first;
        let counted = self
            .counts()
            .filter(|&(_, count)| count == first && may_be_list)
            .map(|(count, _)| Row::List(count));
        let record = (first <= WIDEST_RECORD).then_some(Row::Record);
        let (word_first, word_last) =
            if self.at > 0 { (is_string, false) } else { (false, is_string) };
        let list = (first > 2).then_some(Row::List(Expr::Number(first as i128)));
        let rows = word_first
            .then_some(Row::Word)
            .into_iter()
            .chain(counted)
            .chain(record)
            .chain(own_count)
            .chain(list);
        rows.chain(word_last.then_some(Row::Word)).collect()
    }

    fn with_block(&self, lines: &[&str], count: Option<&Expr>, row: Row) -> Self {
        let mut draft = Self { at: self.at + lines.len(), ..self.clone() };
        let length = count.map(|count| draft.add_list(count, self.tests));
        let parent = length.or(self.tests);
        let words = || lines.iter().flat_map(|line| line.split_whitespace());
        let are_integers = words().all(|word| integer(word).is_some());
        let mut members = match row {
            Row::Word => vec![draft.add_text(parent, false)],
            Row::WholeLine => vec![draft.add_text(parent, true)],
            Row::List(count) => vec![draft.add_row(count, parent, are_integers)],
            Row::OwnCount => {
                let own = draft.rules.layout.add("count".to_owned(), Kind::Integer, parent);
                vec![
                    Node::Scalar(own),
                    draft.add_row(Expr::Cell(draft.rules.layout.every(own)), parent, are_integers),
                ]
            }
            Row::Record => {
                let member = |(position, word)| {
                    let is_integer = words()
                        .skip(position)
                        .step_by(width(lines[0]))
                        .all(|word| integer(word).is_some());
                    let node = draft.add_word(parent, is_integer);
                    draft
                        .numbers
                        .extend(node.column().zip(integer(word)).filter(|_| length.is_none()));
                    node
                };
                lines[0].split_whitespace().enumerate().map(member).collect()
            }
        };
        members.push(Node::LineEnd);
        let line = Node::Record(members);
        draft.blocks.push(match length.zip(count.cloned()) {
            Some((length, count)) => Node::List {
                length,
                item: line.into(),
                form: Form::Counted { count, glued: false },
            },
            None => line,
        });
        draft
    }

    /// Adds the length of a list, tied to its count unless that is a constant.
    fn add_list(&mut self, count: &Expr, parent: Option<Id>) -> Id {
        let length = self.rules.layout.add("list.length".to_owned(), Kind::Length, parent);
        if let Some(cell) = count.as_offset_cell() {
            let tie = Expr::Cell(self.rules.layout.every(length)).apply(Op::Equal, count.clone());
            self.rules.add(Condition::new(tie).map(Rule::Holds), "a guess");
            self.numbers.sort_by_cached_key(|&(id, _)| id == cell.column);
        }
        length
    }

    fn add_row(&mut self, count: Expr, parent: Option<Id>, are_integers: bool) -> Node {
        let length = self.add_list(&count, parent);
        Node::List {
            length,
            item: self.add_word(Some(length), are_integers).into(),
            form: Form::Counted { count, glued: false },
        }
    }

    fn add_word(&mut self, parent: Option<Id>, is_integer: bool) -> Node {
        match is_integer {
            true => Node::Scalar(self.rules.layout.add("number".to_owned(), Kind::Integer, parent)),
            false => self.add_text(parent, false),
        }
    }

    fn add_text(&mut self, parent: Option<Id>, whole_line: bool) -> Node {
        let layout = &mut self.rules.layout;
        let length = layout.add("text.length".to_owned(), Kind::Length, parent);
        layout.columns[length].limits.low = 1;
        Node::Text {
            length,
            letter: layout.add("letter".to_owned(), Kind::Char, Some(length)),
            whole_line,
        }
    }
}
