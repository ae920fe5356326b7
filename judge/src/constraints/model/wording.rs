//! Rules in plain words, so that a person can see how a line was read.

use super::{
    Arrangement, Cell, Expr, Id, Kind, Layout, Node, Op, Property, Range, Rule, Spelling, Total,
    REAL_UNIT,
};

impl Layout {
    /// Joins `1 <= n` and `n <= 9` into one chain.
    pub fn describe_all<'r>(&self, rules: impl IntoIterator<Item = &'r Rule>) -> String {
        let (mut text, mut last) = (String::new(), None);
        for rule in rules {
            let (words, mut sides) = (self.describe(rule), None);
            if let Rule::Holds(condition) = rule {
                sides = condition
                    .expr
                    .as_applied()
                    .filter(|_| !condition.expr.inequalities().is_empty());
            }
            let shared = sides
                .map(|(_, left, _)| left)
                .filter(|&left| last == Some(left) && left.as_number().is_none());
            match shared
                .and_then(|left| words.strip_prefix(&self.expression(left, 0, Kind::Integer)))
            {
                Some(rest) => text += rest,
                None => text.extend([if text.is_empty() { "" } else { ", " }, &words]),
            }
            last = sides.map(|(_, _, right)| right);
        }
        text
    }

    fn describe(&self, rule: &Rule) -> String {
        let name = |column: &Id| self.name(*column);
        let listed = |column: &Id, values: &[i64]| {
            let runs = values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
                [first, _, _, .., last] => {
                    vec![format!(
                        "{} to {}",
                        self.value(*column, *first),
                        self.value(*column, *last)
                    )]
                }
                _ => run.iter().map(|&value| self.value(*column, value)).collect(),
            });
            runs.collect::<Vec<_>>().join(", ")
        };
        match rule {
            Rule::Holds(condition) => self.expression(&condition.expr, 0, Kind::Integer),
            Rule::Among { column, values } => {
                format!("{} is one of {}", name(column), listed(column, values))
            }
            Rule::Distinct { item, within, unordered } => {
                let reversed = if *unordered { ", even reversed" } else { "" };
                let scope = match item.column().and_then(|id| self[id].ancestors.first()) {
                    Some(outermost) if outermost != within => {
                        format!(" within {}", self.whole(*within))
                    }
                    _ => String::new(),
                };
                format!("no {} repeats{scope}{reversed}", self.item(item))
            }
            Rule::Disjoint { column, from } => {
                format!("no {} equals any {}", name(column), name(from))
            }
            Rule::Arranged { column, arrangement } => {
                let whole = self[*column].parent().map(|id| self.whole(id)).unwrap_or_default();
                match arrangement {
Arrangement::Rotated => format!("{whole} is sorted and then rotated"),
Arrangement::Majority => format!("one value fills more than half of {whole}"),
Arrangement::Repeats { usual, exceptions: 0, .. } => format!("each value of {whole} has a count of {}", range(*usual)),
Arrangement::Repeats { usual, exceptions, unusual } => format!("each value of {whole} has a count of {}, except for {exceptions} with a count of {}", range(*usual), range(*unusual)),
}
            }
            Rule::OnePair { column, sum } => {
                format!("exactly one pair of the {} adds up to {}", name(column), name(sum))
            }
            Rule::NonEmpty { tag, adds, needs, .. } => {
                let words = |wanted: &[i64]| {
                    let is_wanted = |id: &Id| matches!(self[*id].kind, Kind::Present { tag: own, variant } if own == *tag && wanted.contains(&variant));
                    self.ids()
                        .filter(is_wanted)
                        .map(|id| self.name(id))
                        .collect::<Vec<_>>()
                        .join(", ")
                };
                format!("an element from {} is left at each call of {}", words(adds), words(needs))
            }
            Rule::Member { column, of } => format!("{} is one of the {}", name(column), name(of)),
            Rule::Rearranged { column, of } => {
                format!("the {} are the {} in any order", name(column), name(of))
            }
            Rule::Count { column, values, times, .. } => {
                format!(
                    "the number of {} equal to {} is {}",
                    name(column),
                    listed(column, values),
                    range(*times)
                )
            }
            Rule::Spelled { length, spelling, .. } => {
                let promise = match spelling {
                    Spelling::OneOf(words) => &format!("is one of {words:?}"),
                    Spelling::NoLeadingZero => "has no leading zero",
                    Spelling::Trimmed => "has no space at either end",
                    Spelling::SingleSpaces => "has one space between words",
                    Spelling::Balanced => "is balanced brackets",
                    Spelling::Palindrome => "is a palindrome",
                    Spelling::Except(word) => &format!("is not {word:?}"),
                    Spelling::Between(first, last) => &format!("is from {first:?} to {last:?}"),
                    Spelling::Fields(fields) => &format!(
                        "has the format \"{}\"",
                        fields.iter().map(ToString::to_string).collect::<String>()
                    ),
                };
                format!("{} {promise}", self.whole(*length))
            }
            Rule::Graph(graph) => {
                let what = match graph.property {
                    Property::Tree => "a tree",
                    Property::RootedTree => "a tree, from parent to child,",
                    Property::Connected => "a connected graph",
                    Property::Acyclic => "a directed graph with no cycle",
                    Property::Any => "a graph",
                };
                let ([from, to], last) =
                    (&graph.ends, self.expression(&graph.last, 0, Kind::Integer));
                format!(
                    "({}, {}) are the edges of {what} on {} to {last}",
                    name(from),
                    name(to),
                    graph.first
                )
            }
            Rule::Parents { column, .. } => {
                format!("{} is the parent of i in a tree", name(column))
            }
            Rule::Complete { .. } => "the tree is complete".to_owned(),
            Rule::Decimals { column, most, is_exact } => format!(
                "{} has {} {most} decimals",
                name(column),
                if *is_exact { "exactly" } else { "at most" }
            ),
            Rule::Answer(answers) => format!("the reference's answer is {}", range(*answers)),
        }
    }

    pub fn name(&self, column: Id) -> String {
        self.cell(&self.every(column))
    }

    /// The name of a sequence itself, not of its length.
    pub fn whole(&self, sequence: Id) -> String {
        self.name(sequence).trim_end_matches(".length").to_owned()
    }

    pub fn cell(&self, cell: &Cell) -> String {
        let column = &self[cell.column];
        let every = self.every(cell.column).at;
        let positions = column.ancestors.iter().zip(cell.at.iter().chain(&every[cell.at.len()..]));
        let mut subscripts = positions.filter_map(|(&id, position)| {
            Some(self.expression(&position.clone().plus(self[id].base?.into()), 0, Kind::Integer))
        });
        column
            .name
            .split('#')
            .flat_map(|part| [part.to_owned(), subscripts.next().unwrap_or_default()])
            .collect()
    }

    /// A value as its column's type writes it.
    pub fn value(&self, column: Id, value: i64) -> String {
        number(value.into(), self[column].kind)
    }

    fn item(&self, node: &Node) -> String {
        match node {
            Node::Record(members) => {
                format!(
                    "({})",
                    members.iter().map(|each| self.item(each)).collect::<Vec<_>>().join(", ")
                )
            }
            _ => node.column().map(|id| self.whole(id)).unwrap_or_default(),
        }
    }

    /// Numbers are shown as values of `kind`, and brackets are added below the precedence `least`.
    fn expression(&self, expr: &Expr, least: u8, kind: Kind) -> String {
        let (op, left, right) = match expr {
            Expr::Number(value) => return number(*value, kind),
            Expr::Index(variable) => return variable.letter().unwrap_or('_').to_string(),
            Expr::Cell(cell) => return self.cell(cell),
            Expr::IsPrime(inner) => return format!("{} is prime", self.expression(inner, 4, kind)),
            Expr::OverTests(_, term) => return format!("sum({})", self.expression(term, 0, kind)),
            Expr::Total(total, cell) => {
                return match (total, self[cell.column].parent()) {
                    (Total::Digest, Some(column)) => {
                        self.cell(&Cell { column, at: cell.at.clone() }).replace(".length", "")
                    }
                    _ => format!("{}({})", format!("{total:?}").to_lowercase(), self.cell(cell)),
                }
            }
            Expr::Apply(op, sides) => (*op, &sides[0], &sides[1]),
        };
        let kind = [left, right]
            .iter()
            .find_map(|side| side.as_cell())
            .map_or(Kind::Integer, |c| self[c.column].kind);
        let side = |side: &Expr, least| self.expression(side, least, kind);
        let (sign, rank) = match op {
            Op::Min => return format!("min({}, {})", side(left, 0), side(right, 0)),
            Op::Max => return format!("max({}, {})", side(left, 0), side(right, 0)),
            Op::Or => ("or", 1),
            Op::And => ("and", 2),
            Op::Less => ("<", 3),
            Op::AtMost => ("<=", 3),
            Op::Equal => ("==", 3),
            Op::Differs => ("!=", 3),
            Op::Add => ("+", 4),
            Op::Subtract => ("-", 4),
            Op::Multiply => ("*", 5),
            Op::Divide => ("/", 5),
            Op::Remainder => ("%", 5),
            Op::Power => ("^", 6),
        };
        let text = match (op, right) {
            (Op::Add, Expr::Number(amount)) if *amount < 0 => {
                format!("{} - {}", side(left, rank), -amount)
            }
            _ => format!("{} {sign} {}", side(left, rank), side(right, rank + 1)),
        };
        if rank < least {
            format!("({text})")
        } else {
            text
        }
    }
}

fn range(range: Range) -> String {
    let show = |value| number(value, Kind::Integer);
    match (range.low, range.high) {
        (low, high) if low == high => show(low),
        (low, Range::FAR) => format!("at least {}", show(low)),
        (low, high) if low == -Range::FAR => format!("at most {}", show(high)),
        (low, high) => format!("{} to {}", show(low), show(high)),
    }
}

fn number(value: i128, kind: Kind) -> String {
    let zeros = value.to_string().bytes().rev().take_while(|&digit| digit == b'0').count() as u32;
    match (kind, u32::try_from(value).ok().and_then(char::from_u32)) {
        (Kind::Char, Some(letter)) => format!("{letter:?}"),
        (Kind::Real, _) => (value as f64 / REAL_UNIT as f64).to_string(),
        _ if zeros < 4 => value.to_string(),
        _ => match value / 10i128.pow(zeros) {
            1 => format!("10^{zeros}"),
            -1 => format!("-10^{zeros}"),
            factor => format!("{factor} * 10^{zeros}"),
        },
    }
}
