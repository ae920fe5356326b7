//! One input's values, a column at a time, each in the fewest bytes that hold it.

use std::ops::{ControlFlow, Range};

use super::{Id, Layout, Node, Variant};

#[derive(Clone, Debug)]
enum Numbers {
    Small(Vec<i8>),
    Medium(Vec<i32>),
    Large(Vec<i64>),
}

impl Numbers {
    fn len(&self) -> usize {
        match self {
            Self::Small(all) => all.len(),
            Self::Medium(all) => all.len(),
            Self::Large(all) => all.len(),
        }
    }

    fn get(&self, index: usize) -> i64 {
        match self {
            Self::Small(all) => all[index].into(),
            Self::Medium(all) => all[index].into(),
            Self::Large(all) => all[index],
        }
    }

    /// Appends when `index` is the length.
    fn set(&mut self, index: usize, value: i64) {
        fn put<T: TryFrom<i64>>(all: &mut Vec<T>, index: usize, value: i64) -> bool {
            let Ok(value) = T::try_from(value) else { return false };
            match all.get_mut(index) {
                Some(cell) => *cell = value,
                None => all.push(value),
            }
            true
        }
        *self = match self {
            Self::Small(all) => match put(all, index, value) {
                true => return,
                false => Self::Medium(all.iter().map(|&each| each.into()).collect()),
            },
            Self::Medium(all) => match put(all, index, value) {
                true => return,
                false => Self::Large(all.iter().map(|&each| each.into()).collect()),
            },
            Self::Large(all) => {
                put(all, index, value);
                return;
            }
        };
        self.set(index, value);
    }
}

/// For each sequence, which of its elements are to go. An empty list marks none.
pub type Marks = Vec<Vec<bool>>;

#[derive(Clone, Debug)]
pub struct Data {
    /// A sequence's column holds where each one ends, so that its elements are found at once.
    columns: Vec<Numbers>,
    is_sequence: Vec<bool>,
}

impl Data {
    pub fn new(layout: &Layout) -> Self {
        Self {
            columns: vec![Numbers::Small(Vec::new()); layout.columns.len()],
            is_sequence: layout.columns.iter().map(|column| column.is_sequence()).collect(),
        }
    }

    pub fn len(&self, column: Id) -> usize {
        self.columns[column].len()
    }

    pub fn get(&self, column: Id, index: usize) -> i64 {
        match self.is_sequence[column] {
            true => self.span(column, index).len() as i64,
            false => self.columns[column].get(index),
        }
    }

    pub fn values(&self, column: Id, span: Range<usize>) -> impl Iterator<Item = i64> + '_ {
        span.map(move |index| self.get(column, index))
    }

    pub fn all(&self, column: Id) -> impl Iterator<Item = i64> + '_ {
        self.values(column, 0..self.len(column))
    }

    pub fn text(&self, letter: Id, span: Range<usize>) -> String {
        self.values(letter, span).filter_map(|code| char::from_u32(code as u32)).collect()
    }

    pub fn push(&mut self, column: Id, value: i64) {
        let earlier = if self.is_sequence[column] { self.count(Some(column)) } else { 0 };
        let end = self.len(column);
        self.columns[column].set(end, earlier as i64 + value);
    }

    /// Makes the last of these sequences longer.
    pub fn extend_last(&mut self, sequence: Id, more: usize) {
        let (last, end) = (self.len(sequence) - 1, self.count(Some(sequence)));
        self.columns[sequence].set(last, (end + more) as i64);
    }

    /// Appends a call or a query of the variant `chosen`.
    pub fn push_choice(&mut self, tag: Id, variants: &[Variant], chosen: usize) {
        self.push(tag, chosen as i64);
        for (index, variant) in variants.iter().enumerate() {
            self.push(variant.present, (index == chosen).into());
        }
    }

    pub fn push_text(&mut self, length: Id, letter: Id, text: &str) {
        self.push(length, text.chars().count() as i64);
        text.chars().for_each(|each| self.push(letter, each as i64));
    }

    /// Not for a length, which changes only by `without`.
    pub fn set(&mut self, column: Id, index: usize, value: i64) {
        self.columns[column].set(index, value);
    }

    pub fn clear(&mut self, column: Id) {
        self.columns[column] = Numbers::Small(Vec::new());
    }

    fn start(&self, sequence: Id, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.columns[sequence].get(before) as usize)
    }

    /// Where the elements of one sequence lie in their columns.
    pub fn span(&self, sequence: Id, index: usize) -> Range<usize> {
        self.start(sequence, index)..self.start(sequence, index + 1)
    }

    /// The cells of a column, split by the sequences that hold them.
    pub fn runs(&self, layout: &Layout, column: Id) -> impl Iterator<Item = Range<usize>> + '_ {
        let parent = layout[column].parent();
        parent
            .into_iter()
            .flat_map(move |id| (0..self.len(id)).map(move |index| self.span(id, index)))
    }

    /// Follows a span down through nested sequences.
    pub fn descend(&self, levels: &[Id], span: Range<usize>) -> Range<usize> {
        levels.iter().fold(span, |span, &id| self.start(id, span.start)..self.start(id, span.end))
    }

    /// The cells of `column` that lie in one of the sequences `within`.
    pub fn inside(&self, layout: &Layout, column: Id, within: Id, index: usize) -> Range<usize> {
        self.descend(&layout[column].ancestors[layout[within].ancestors.len()..], index..index + 1)
    }

    /// How many cells a column with this parent has.
    pub fn count(&self, parent: Option<Id>) -> usize {
        parent.map_or(1, |sequence| self.start(sequence, self.len(sequence)))
    }

    /// Visits each element of the innermost of `levels`, with its positions and its index.
    pub fn walk<B>(
        &self,
        levels: &[Id],
        visit: &mut dyn FnMut(&[usize], usize) -> ControlFlow<B>,
    ) -> Option<B> {
        let mut path = vec![0; levels.len()];
        let mut holders = path.clone();
        for index in 0..self.count(levels.last().copied()) {
            self.advance(levels, index, &mut holders, &mut path);
            if let ControlFlow::Break(found) = visit(&path, index) {
                return Some(found);
            }
        }
        None
    }

    /// Sets `path` to the positions of element `index`. `holders` remembers the sequences that held
    /// the last one, so elements must come in order.
    pub fn advance(
        &self,
        levels: &[Id],
        mut index: usize,
        holders: &mut [usize],
        path: &mut [usize],
    ) {
        for (level, &sequence) in levels.iter().enumerate().rev() {
            while self.start(sequence, holders[level] + 1) <= index {
                holders[level] += 1;
            }
            path[level] = index - self.start(sequence, holders[level]);
            index = holders[level];
        }
    }

    /// Equal for equal items, and for others only by a chance of one in 2^64.
    pub fn digest(&self, node: &Node, index: usize) -> u64 {
        match node {
            Node::Scalar(column) | Node::Choice { tag: column, .. } => {
                self.get(*column, index) as u64
            }
            Node::Text { length, letter, .. } => {
                hash(self.values(*letter, self.span(*length, index)).map(|value| value as u64))
            }
            Node::List { length, item, .. } => {
                hash(self.span(*length, index).map(|inner| self.digest(item, inner)))
            }
            Node::Record(members) => hash(members.iter().map(|member| self.digest(member, index))),
            Node::Literal(_) | Node::LineEnd => 0,
        }
    }

    /// A copy without the marked elements and all that they hold.
    pub fn without(&self, layout: &Layout, mut marks: Marks) -> Self {
        let mut rest = Self::new(layout);
        for id in layout.ids() {
            let mut own = std::mem::take(&mut marks[id]);
            let gone = layout[id].parent().map_or(&[][..], |parent| &marks[parent]);
            if gone.is_empty() && own.is_empty() {
                rest.columns[id] = self.columns[id].clone();
                continue;
            }
            if self.is_sequence[id] {
                own.resize(self.count(Some(id)), false);
            }
            for index in 0..self.len(id) {
                match (gone.get(index) == Some(&true), self.is_sequence[id]) {
                    (true, true) => own[self.span(id, index)].fill(true),
                    (true, false) => {}
                    (false, true) => {
                        let kept = own[self.span(id, index)].iter().filter(|&&marked| !marked);
                        rest.push(id, kept.count() as i64);
                    }
                    (false, false) => rest.push(id, self.get(id, index)),
                }
            }
            marks[id] = own;
        }
        rest
    }
}

pub fn hash(values: impl Iterator<Item = u64>) -> u64 {
    values.fold(1, |seed, value| xxhash_rust::xxh3::xxh3_64_with_seed(&value.to_le_bytes(), seed))
}
