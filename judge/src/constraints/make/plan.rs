//! Plans the order in which columns are generated, and the rules that apply to each.

use super::values::Pattern;
use crate::constraints::model::{
    Cell, Condition, Expr, Graph, Id, Kind, Node, Op, Property, Range, Rule, REAL_UNIT,
};
use crate::constraints::rules::Rules;

/// The most consequences that are derived from the stated comparisons.
const MOST_DERIVED: usize = 100;

pub struct Plan {
    pub ranges: Vec<Range>,
    pub order: Vec<Id>,
    pub steps: Vec<Step>,
    /// Lists that look like edges, though no rule calls them a graph.
    pub plain_graphs: Vec<Graph>,
}

#[derive(Default)]
pub struct Step {
    pub role: Role,
    pub choices: Option<Vec<i64>>,
    /// Values are multiples of this.
    pub unit: i64,
    /// Conditions that give one range for a whole sequence, each with this column's cell in it.
    pub per_run: Vec<(Expr, Cell)>,
    pub per_cell: Vec<(Expr, Cell)>,
    /// Conditions on the column's sum.
    pub totals: Vec<Rule>,
    pub sorted: Option<Order>,
    /// The sequence within which no value repeats.
    pub distinct: Option<Id>,
    /// Whether it is a part of items that must differ, and so needs variety.
    pub varied: bool,
    /// The columns whose values it must not repeat.
    pub avoids: Vec<Id>,
    /// The smallest step between two values that the rules allow.
    pub finest_unit: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    descends: bool,
    /// The least difference between neighbours.
    pub gap: i64,
}

impl Order {
    pub fn pattern(self) -> Pattern {
        if self.descends {
            Pattern::Descending
        } else {
            Pattern::Ascending
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A length, or a number that one depends on.
    Size,
    /// A number that others stay below, such as a count of vertices.
    Bound,
    #[default]
    Value,
}

impl Plan {
    pub fn new(rules: &Rules, ranges: Vec<Range>) -> Self {
        let roles: Vec<_> = rules.layout.ids().map(|id| role(rules, id)).collect();
        let order = order(rules, &roles);
        let conditions = with_consequences(rules, &order);
        let steps = rules
            .layout
            .ids()
            .map(|id| Step { role: roles[id], ..step(rules, &conditions, &order, id) });
        Self { steps: steps.collect(), plain_graphs: plain_graphs(rules, &ranges), ranges, order }
    }
}

/// Finds the rows that start with two numbers up to a count of vertices.
fn plain_graphs(rules: &Rules, ranges: &[Range]) -> Vec<Graph> {
    let layout = &rules.layout;
    let graph = |list: Id| {
        let mut members = layout.ids().filter(|&id| layout[id].parent() == Some(list));
        let ends = [members.next()?, members.next()?];
        let is_taken =
            rules.all().any(|rule| matches!(rule, Rule::Graph(graph) if graph.ends == ends));
        let is_interval = rules.inequalities().any(|(low, high, gap)| {
            gap == 0 && low.is_cell_of(ends[0]) && high.is_cell_of(ends[1])
        });
        let is_vertex = |&end: &Id| {
            layout[end].kind == Kind::Integer
                && ranges[end].high + 1 >= ranges[ends[0]].high.max(ranges[ends[1]].high)
        };
        let first =
            i64::try_from(ranges[ends[0]].low).ok().filter(|first| (0..=1).contains(first))?;
        let last = rules.last_vertex(ends)?;
        (!is_taken && !is_interval && ends.iter().all(is_vertex)).then_some(Graph {
            ends,
            first,
            last,
            property: Property::Any,
        })
    };
    layout.ids().filter(|&id| layout[id].kind == Kind::Length).filter_map(graph).collect()
}

fn role(rules: &Rules, id: Id) -> Role {
    let (layout, exprs) = (&rules.layout, || rules.conditions().map(|each| &each.expr));
    let has = |expr: &Expr| expr.cells().iter().any(|cell| cell.column == id);
    let is_number = matches!(layout[id].kind, Kind::Integer | Kind::Implied);
    let is_lone = layout.is_lone(id);
    let counts_vertices =
        rules.all().any(|rule| matches!(rule, Rule::Graph(graph) if has(&graph.last)));
    let bounds_others = exprs().flat_map(Expr::inequalities).any(|(below, above, _)| {
        has(above)
            && below.cells().iter().any(|cell| {
                layout[cell.column].kind == Kind::Length
                    || cell.at.len() > layout[id].ancestors.len()
            })
    });
    // In `grid[row][0].length == 1`, `row` says nothing of a size.
    let gives_length = |expr: &Expr| {
        rules.is_tie(expr) && has(expr) && !expr.cells().iter().flat_map(|cell| &cell.at).any(has)
    };
    if layout[id].kind == Kind::Length
        || is_number && (counts_vertices || exprs().any(gives_length))
    {
        Role::Size
    } else if is_number && is_lone && bounds_others {
        Role::Bound
    } else {
        Role::Value
    }
}

/// Sizes come before values, and what is computed comes after what it is computed from.
fn order(rules: &Rules, roles: &[Role]) -> Vec<Id> {
    let layout = &rules.layout;
    let mut needs: Vec<Vec<Id>> = vec![Vec::new(); roles.len()];
    for rule in rules.all() {
        match rule {
            Rule::Holds(Condition { expr, .. }) => {
                for cell in expr.cells() {
                    needs[cell.column].extend(cell.at.iter().flat_map(Expr::columns));
                    needs[cell.column].extend(expr.totals().iter().map(|total| total.column));
                }
                for (side, other, _) in
                    expr.inequalities().into_iter().filter(|_| rules.is_tie(expr))
                {
                    if let Some(cell) =
                        side.as_cell().filter(|cell| layout[cell.column].kind == Kind::Length)
                    {
                        needs[cell.column].extend(other.columns().into_iter().filter(|&id| {
                            layout[id].kind != Kind::Length || other.as_cell().is_none()
                        }));
                    }
                }
            }
            Rule::Member { column, of }
            | Rule::Rearranged { column, of }
            | Rule::Disjoint { column, from: of }
            | Rule::OnePair { sum: column, column: of } => needs[*column].push(*of),
            Rule::Graph(graph) => {
                let edges = graph.ends.into_iter().chain(layout[graph.ends[0]].parent());
                edges.for_each(|id| needs[id].extend(graph.last.columns()));
            }
            _ => {}
        }
    }
    let is_free = |id: Id| {
        !rules
            .conditions()
            .map(|each| each.expr.columns())
            .any(|ids| ids.len() > 1 && ids.contains(&id))
    };
    let mut waiting: Vec<_> = layout.ids().collect();
    // A free number comes last, so that it can copy an element.
    waiting.sort_by_cached_key(|&id| {
        let depth = layout[id].ancestors.len();
        (
            roles[id],
            roles[id] == Role::Value && depth == 0 && is_free(id),
            depth,
            layout[id].kind == Kind::Length,
        )
    });
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let can = |&id: &Id| {
            let tag =
                if let Kind::Present { tag, .. } = layout[id].kind { Some(tag) } else { None };
            layout[id].parent().iter().chain(&tag).all(|needed| order.contains(needed))
        };
        let is_ready = |id: &Id| {
            can(id) && needs[*id].iter().all(|needed| needed == id || order.contains(needed))
        };
        let next = waiting.iter().position(is_ready).or_else(|| waiting.iter().position(can));
        order.push(waiting.remove(next.unwrap_or(0)));
    }
    order
}

/// Adds `l < n` to `l <= r` and `r < n`, so that the `l` that is made first leaves room for `r`.
fn with_consequences(rules: &Rules, order: &[Id]) -> Vec<Expr> {
    let mut all: Vec<_> = rules.conditions().map(|each| each.expr.clone()).collect();
    let most = all.len() + MOST_DERIVED;
    for (made, &id) in order.iter().enumerate().rev() {
        let inequalities: Vec<_> = all.iter().flat_map(Expr::inequalities).collect();
        let is_own =
            |side: &Expr| side.as_cell().is_some_and(|cell| cell.column == id && cell.is_general());
        let is_earlier =
            |side: &Expr| side.columns().iter().all(|column| order[..made].contains(column));
        let mut derived = Vec::new();
        for &(low, middle, first) in
            inequalities.iter().filter(|(low, high, _)| is_own(high) && is_earlier(low))
        {
            for &(_, high, second) in
                inequalities.iter().filter(|(low, high, _)| *low == middle && is_earlier(high))
            {
                let expr = low.clone().plus(first + second).apply(Op::AtMost, high.clone());
                // If the middle may not exist where both ends do, nothing follows.
                let exists = |cell: &&Cell| cell.at.len() >= rules.layout[id].ancestors.len();
                if low != high
                    && low.as_number().or(high.as_number()).is_none()
                    && expr.cells().iter().any(exists)
                {
                    derived.push(expr);
                }
            }
        }
        all.extend(derived);
        all.truncate(most);
    }
    all
}

fn step(rules: &Rules, conditions: &[Expr], order: &[Id], id: Id) -> Step {
    let layout = &rules.layout;
    let earlier: Vec<_> = order.iter().take_while(|&&each| each != id).collect();
    let unit = if layout[id].kind == Kind::Real { REAL_UNIT as i64 / 100 } else { 1 };
    let mut step = Step { choices: rules.choices(id), unit, finest_unit: 1, ..Step::default() };
    for expr in conditions {
        let (cells, columns) = (expr.cells(), expr.columns());
        let mut own: Vec<&Cell> = Vec::new();
        for &cell in &cells {
            own.extend((cell.column == id && !own.contains(&cell)).then_some(cell));
        }
        if expr.totals().iter().any(|total| total.column == id)
            && columns.iter().all(|each| *each == id || earlier.contains(&each))
        {
            step.totals.extend(Condition::new(expr.clone()).map(Rule::Holds));
        }
        if let Some(sorted) = sortedness(expr, id) {
            step.sorted = step.sorted.max(Some(sorted));
            continue;
        }
        let is_plain = !expr.inequalities().is_empty()
            && matches!(own[..], [cell] if cell.is_general())
            && !expr
                .parts()
                .iter()
                .any(|part| matches!(part.as_applied(), Some((Op::Remainder, ..))));
        let innermost =
            own.first().and_then(|cell| cell.at.last()?.as_index()).map(|(variable, _)| variable);
        let uses = expr.variables().into_iter().filter(|&each| Some(each) == innermost).count();
        let varies = uses > cells.iter().filter(|cell| cell.column == id).count();
        let list = match is_plain && !varies {
            true if columns.len() == 1 => continue,
            true => &mut step.per_run,
            false => &mut step.per_cell,
        };
        list.extend(own.into_iter().map(|cell| (expr.clone(), cell.clone())));
    }
    for rule in rules.all() {
        match rule {
            Rule::Distinct { item: Node::Scalar(column), within, .. } if *column == id => {
                step.distinct = Some(*within)
            }
            Rule::Distinct { item: Node::Scalar(_), .. } => {}
            Rule::Distinct { item, .. } => step.varied |= holds(item, id),
            Rule::Disjoint { column, from } if *column == id => step.avoids.push(*from),
            Rule::Decimals { column, most, .. } if *column == id => {
                step.unit = REAL_UNIT as i64 / 10i64.pow(*most);
                step.finest_unit = step.unit;
            }
            _ => {}
        }
    }
    step
}

fn holds(node: &Node, id: Id) -> bool {
    match node {
        Node::Text { letter, .. } => *letter == id,
        Node::List { item, .. } => holds(item, id),
        Node::Record(members) => members.iter().any(|member| holds(member, id)),
        _ => node.column() == Some(id),
    }
}

/// Recognises `a[i] + gap <= a[i + 1]` and its mirror.
fn sortedness(expr: &Expr, id: Id) -> Option<Order> {
    let [(low, high, gap)] = expr.inequalities()[..] else { return None };
    let ((low, added), high) = (low.without_offset(), high.as_cell()?);
    let low = low.as_cell().filter(|low| low.column == id && high.column == id)?;
    let ((a, outer_a), (b, outer_b)) = (low.at.split_last()?, high.at.split_last()?);
    let ((variable, low_at), (other, high_at)) = (a.as_index()?, b.as_index()?);
    let gap = i64::try_from(gap + added).ok().filter(|&gap| gap >= 0)?;
    (outer_a == outer_b && variable == other && (low_at - high_at).abs() == 1)
        .then_some(Order { descends: low_at > high_at, gap })
}
