//! Makes inputs, a column at a time. Making aims at the rules and checking decides, so a rule that
//! is met only by luck costs attempts, and never validity.

mod column;
mod plan;
mod sampling;
mod sizes;
mod spelling;
mod structures;
mod values;

use std::fmt;

use anyhow::{bail, Result};
use fastrand::Rng;

pub use self::plan::Plan;
use self::plan::Role;
pub use self::sizes::Capacity;
use self::values::Tendency;
use super::model::{Data, Id, Kind, Rule};
use super::rules::Rules;

const ATTEMPTS: u64 = 400;
/// Above this size a failed attempt is costly, so the next one is smaller.
const COSTLY_SIZE: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each seed picks its own patterns, and lengths up to the size.
    Mixed,
    /// As `Mixed`, without huge numbers.
    Small,
    Random,
    Ascending,
    Descending,
    Equal,
    Extremes,
    FewValues,
    Path,
    Star,
    /// Few rows or test cases, each long.
    Wide,
    /// Many rows or test cases, each short.
    Tall,
}

impl Shape {
    pub const ALL: [Self; 12] = [
        Self::Mixed,
        Self::Small,
        Self::Random,
        Self::Ascending,
        Self::Descending,
        Self::Equal,
        Self::Extremes,
        Self::FewValues,
        Self::Path,
        Self::Star,
        Self::Wide,
        Self::Tall,
    ];

    fn is_exact(self) -> bool {
        !matches!(self, Self::Mixed | Self::Small)
    }

    /// Those that make a difference to the largest inputs of these rules.
    pub fn worst(rules: &Rules, capacity: &Capacity) -> Vec<Self> {
        let columns = &rules.layout.columns;
        let has_elements = columns.iter().any(|each| each.is_value() && each.parent().is_some());
        let has_graph =
            rules.all().any(|rule| matches!(rule, Rule::Graph(_) | Rule::Parents { .. }))
                || columns.iter().any(|each| matches!(each.kind, Kind::Depth { .. }));
        let groups: [(bool, &[Self]); 4] = [
            (true, &[Self::Random, Self::Extremes]),
            (has_elements, &[Self::Ascending, Self::Descending, Self::Equal, Self::FewValues]),
            (has_graph, &[Self::Path, Self::Star]),
            (capacity.is_nested, &[Self::Wide, Self::Tall]),
        ];
        groups.iter().filter(|each| each.0).flat_map(|each| each.1).copied().collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FewValues => formatter.write_str("few values"),
            _ => formatter.write_str(&format!("{self:?}").to_lowercase()),
        }
    }
}

/// One try at an input.
struct Attempt<'a> {
    rules: &'a Rules,
    plan: &'a Plan,
    capacity: &'a Capacity,
    rng: Rng,
    tendency: Tendency,
    /// What each length, and each number that counts something, should come close to.
    targets: Vec<u64>,
    data: Data,
    made: Vec<bool>,
}

pub fn make(
    rules: &Rules,
    plan: &Plan,
    capacity: &Capacity,
    seed: u64,
    size: u64,
    mut shape: Shape,
) -> Result<Data> {
    // An exact shape draws the same numbers at every size, so a `k <= n` keeps its share of `n`, and
    // the times at several sizes lie on one curve.
    let salt = if shape.is_exact() { 0 } else { size };
    let mut rng = Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&salt.to_le_bytes(), seed));
    let mut size = size.clamp(1, capacity.largest.max(1));
    let mut obstacles = Vec::new();
    for tries in 1..=ATTEMPTS {
        let tendency = Tendency::new(&mut rng, size, shape);
        let targets = capacity.targets(rules, plan, &mut rng, size, shape);
        let (data, made) = (Data::new(&rules.layout), vec![false; plan.order.len()]);
        let mut attempt =
            Attempt { rules, plan, capacity, rng: rng.clone(), tendency, targets, data, made };
        let is_stuck = |&&id: &&Id| {
            attempt.rng = rng.fork();
            attempt.column(id).is_none()
        };
        match plan.order.iter().find(is_stuck) {
            Some(&id) => obstacles.push(Err(id)),
            None => {
                let data = attempt.without_repeats();
                match rules.broken(&data) {
                    Some((line, _)) => obstacles.push(Ok(line)),
                    None => return Ok(data),
                }
            }
        }
        if tries == 2 && shape.is_exact() {
            shape = Shape::Random;
        } else if tries == 24 && shape.is_exact() {
            shape = Shape::Mixed;
        } else if size > COSTLY_SIZE && tries > 2 {
            size = if tries < 8 { size / 4 * 3 } else { size / 3 };
        } else if tries % 16 == 0 {
            size = size.min(32) + 1;
        }
    }
    let commonest =
        obstacles.iter().max_by_key(|&one| obstacles.iter().filter(|&each| each == one).count());
    let lines = match commonest {
        Some(&Err(id)) => lines_about(rules, id),
        _ => commonest.into_iter().flatten().map(|line| format!("`{line}`")).collect(),
    };
    bail!(
        "found no input that meets {}; correct the constraints, or name a generator with \
         --generator FILE",
        lines.join(" and ")
    )
}

fn lines_about(rules: &Rules, id: Id) -> Vec<String> {
    let family: Vec<_> = [id].into_iter().chain(rules.layout[id].parent()).collect();
    let is_about = |rule: &Rule| match rule {
        Rule::Holds(condition) => condition.expr.columns().iter().any(|each| family.contains(each)),
        Rule::Distinct { item, .. } => item.column() == Some(id),
        Rule::Graph(graph) => graph.ends.contains(&id),
        Rule::Among { column, .. } | Rule::Member { column, .. } | Rule::Count { column, .. } => {
            *column == id
        }
        _ => false,
    };
    let mut lines: Vec<_> = rules
        .stated
        .iter()
        .filter(|each| is_about(&each.0))
        .map(|each| format!("`{}`", each.1))
        .collect();
    lines.dedup();
    lines
}

impl Attempt<'_> {
    /// Repeated strings and pairs are simpler to drop than to avoid.
    fn without_repeats(self) -> Data {
        if !self.plan.steps.iter().any(|step| step.varied) {
            return self.data;
        }
        let mut marks = vec![Vec::new(); self.made.len()];
        self.rules.mark_repeats(&self.data, &mut marks);
        if marks.iter().all(Vec::is_empty) {
            return self.data;
        }
        let mut data = self.data.without(&self.rules.layout, marks);
        self.rules.settle(&mut data, |kind| matches!(kind, Kind::Integer | Kind::Implied));
        data
    }
}
