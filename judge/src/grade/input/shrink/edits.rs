//! The steps that make a tree of values smaller: dropping rows, columns and elements, and
//! simplifying values. Most steps give an invalid input, which the validator turns away.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tree::{
    at, clamp, elements, integers, integers_outside, length, splice, visit, weight, Path,
};
use crate::interface::Value;

/// How many integers outside a cut are considered as counts or indices that must follow it.
const MOST_FOLLOWERS: usize = 4;

pub enum Edit {
    /// Drops these elements of the list or text, and these elements of each of its elements.
    Cut { path: Path, rows: Range<usize>, columns: Range<usize> },
    /// Renumbers the integers in the list from 1, keeping their order: a graph loses its unused
    /// vertices.
    Rank { path: Path },
    /// Sets these elements of the list or text to something simpler.
    Fill { path: Path, range: Range<usize>, with: Value },
}

/// Every edit worth trying: the cuts, largest first, then the ranks, then the fills.
pub fn edits(root: &Value) -> Vec<Edit> {
    let mut survey = Survey {
        root,
        letters: BTreeSet::new(),
        has_minus_one: false,
        cuts: Vec::new(),
        fills: Vec::new(),
    };
    visit(root, &mut Vec::new(), &mut |_, value| match value {
        Value::Text(text) => survey.letters.extend(text.chars()),
        value => survey.has_minus_one |= *value == Value::Integer(-1),
    });
    survey.add_cuts(root, &mut Vec::new());
    visit(root, &mut Vec::new(), &mut |path, value| survey.add_fills(path, value));
    survey.cuts.sort_by_key(|(cells, _)| std::cmp::Reverse(*cells));
    let ranks = (0..length(root)).map(|index| Edit::Rank { path: vec![index] });
    survey.cuts.into_iter().map(|(_, cut)| cut).chain(ranks).chain(survey.fills).collect()
}

struct Survey<'a> {
    root: &'a Value,
    letters: BTreeSet<char>,
    has_minus_one: bool,
    /// Each with the number of cells that it drops.
    cuts: Vec<(usize, Edit)>,
    fills: Vec<Edit>,
}

impl Survey<'_> {
    fn add_cuts(&mut self, value: &Value, path: &mut Path) {
        let (height, rows) = (length(value), elements(value));
        let width = rows
            .first()
            .map(length)
            .filter(|&width| rows.iter().all(|row| length(row) == width))
            .unwrap_or(0);
        let cells = weight(value).0;
        // A square with at most one number beside it may have to stay square.
        let is_square =
            height == width && height > 1 && integers_outside(self.root, path).len() <= 1;
        let mut cut = |rows: Range<usize>, columns: Range<usize>| {
            let dropped = cells * rows.len() / height.max(1) + cells * columns.len() / width.max(1);
            self.cuts.push((dropped, Edit::Cut { path: path.clone(), rows, columns }));
        };
        // The root's elements are arguments or blocks, which are emptied and never dropped.
        if !path.is_empty() {
            ranges(height).for_each(|rows| cut(rows, 0..0));
        }
        if rows.len() > 1 {
            ranges(width).for_each(|columns| cut(0..0, columns));
        }
        for rows in ranges(height).filter(|_| is_square) {
            cut(rows.clone(), rows.clone());
            cut(rows.clone(), width - rows.end..width - rows.start);
        }
        let is_grid = rows.len() > 1 && width > 0 && !path.is_empty();
        for (index, row) in rows.iter().enumerate().filter(|_| !is_grid) {
            path.push(index);
            self.add_cuts(row, path);
            path.pop();
        }
    }

    fn add_fills(&mut self, path: &Path, value: &Value) {
        let cells: Vec<Value> = match value {
            Value::Text(text) => text.chars().map(|letter| Value::Text(letter.into())).collect(),
            list => elements(list)
                .iter()
                .map(|cell| if length(cell) > 0 { Value::List(Vec::new()) } else { cell.clone() })
                .collect(),
        };
        let mut fills = Vec::new();
        let mut fill = |range, with| fills.push(Edit::Fill { path: path.clone(), range, with });
        if let Some(simplest) = cells.iter().flat_map(|cell| self.simpler(cell)).min_by_key(weight)
        {
            let is_uniform = cells
                .iter()
                .all(|cell| std::mem::discriminant(cell) == std::mem::discriminant(&simplest));
            let changes = |range: &Range<usize>| {
                cells[range.clone()].iter().filter(|cell| **cell != simplest).count()
            };
            ranges(cells.len())
                .filter(|range| is_uniform && changes(range) > 1)
                .for_each(|range| fill(range, simplest.clone()));
        }
        for (index, cell) in cells.iter().enumerate() {
            self.simpler(cell).into_iter().for_each(|with| fill(index..index + 1, with));
        }
        self.fills.extend(fills);
    }

    fn simpler(&self, cell: &Value) -> Vec<Value> {
        let mut options: Vec<Value> = match cell {
            Value::Integer(number) => {
                let options = [0, 1, number / 2, number - number.signum()];
                self.has_minus_one
                    .then_some(-1)
                    .into_iter()
                    .chain(options)
                    .map(Value::Integer)
                    .collect()
            }
            Value::Text(letter) if !letter.is_empty() => {
                self.letters.iter().take(2).map(|letter| Value::Text(letter.to_string())).collect()
            }
            Value::Double(_) => ["0", "1"].map(|digits| Value::Double(digits.into())).into(),
            Value::Bool(_) => vec![Value::Bool(false)],
            _ => Vec::new(),
        };
        options.retain(|option| weight(option) < weight(cell));
        options.sort_by_key(weight);
        options.dedup();
        options
    }
}

impl Edit {
    /// Where to go on in the next list of edits, after this one succeeded at `position`. A cut
    /// changes the whole list, and a large one may have become possible.
    pub fn resume_at(&self, position: usize) -> usize {
        match self {
            Self::Cut { .. } => position / 2,
            Self::Rank { .. } | Self::Fill { .. } => position,
        }
    }

    /// The results to try. A cut has several, because it is unknown which numbers must follow it.
    pub fn apply(&self, root: &Value) -> Vec<Value> {
        let mut edited = root.clone();
        let (path, rows, columns) = match self {
            Self::Cut { path, rows, columns } => (path, rows, columns),
            Self::Rank { path } => return ranked(root, path),
            Self::Fill { path, range, with } => {
                splice(at(&mut edited, path), range, Some(with));
                return vec![edited];
            }
        };
        let target = at(&mut edited, path);
        splice(target, rows, None);
        if let Value::List(kept) = target {
            kept.iter_mut().for_each(|row| splice(row, columns, None));
        }
        let cells = weight(target).0 as i64;
        let mut bases = vec![edited.clone()];
        // Cells may hold the numbers of other cells, of which there are now fewer.
        if clamp(at(&mut edited, path), cells) {
            bases.push(edited);
        }

        let cut = if rows.is_empty() { columns } else { rows };
        let mut followers = if path.is_empty() { Vec::new() } else { integers_outside(root, path) };
        followers.retain(|(_, number)| *number > cut.start as i64);
        // The count of a list is most likely the nearest number before it.
        followers.sort_by_key(|(place, _)| (place > path, place[0].abs_diff(path[0])));
        followers.truncate(MOST_FOLLOWERS);
        let mut subsets: Vec<u32> = (0..1 << followers.len()).collect();
        subsets.sort_by_key(|subset| subset.count_ones().abs_diff(1));
        let mut results = Vec::new();
        for (base, subset) in
            bases.iter().flat_map(|base| subsets.iter().map(move |subset| (base, subset)))
        {
            let mut result = base.clone();
            for (_, (place, number)) in
                followers.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1)
            {
                *at(&mut result, place) =
                    Value::Integer((number - cut.len() as i64).max(cut.start as i64));
            }
            results.push(result);
        }
        results
    }
}

/// The list renumbered, alone or with one of the first numbers outside it set to the new count.
fn ranked(root: &Value, path: &Path) -> Vec<Value> {
    let mut edited = root.clone();
    let inside: Vec<(Path, i64)> = integers(root)
        .into_iter()
        .filter(|(place, number)| place.starts_with(path) && *number > 0)
        .collect();
    let distinct =
        Vec::from_iter(inside.iter().map(|(_, number)| *number).collect::<BTreeSet<_>>());
    for (place, number) in &inside {
        *at(&mut edited, place) =
            Value::Integer(distinct.partition_point(|other| other <= number) as i64);
    }
    let recount = |(place, _): (Path, i64)| {
        let mut result = edited.clone();
        *at(&mut result, &place) = Value::Integer(distinct.len() as i64);
        result
    };
    let results = integers_outside(root, path)
        .into_iter()
        .take(MOST_FOLLOWERS)
        .map(recount)
        .chain([edited.clone()]);
    results.filter(|result| !inside.is_empty() && weight(result) < weight(root)).collect()
}

/// The whole of `0..length`, its halves, its quarters and so on down to single elements.
fn ranges(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length), |&size| (size > 1).then(|| size.div_ceil(2)))
        .filter(|&size| size > 0);
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}
