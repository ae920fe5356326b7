//! The columns of an input, and how they nest.

use super::{Cell, Expr, Range, Variable};

pub type Id = usize;

/// A real number is held as a count of these.
pub const REAL_UNIT: i128 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Real,
    Char,
    Bool,
    /// The length of each of some sequences. The columns of their elements have it as parent.
    Length,
    /// How deep each node of a tree lies, which is all there is to know of its shape.
    Depth {
        binary: bool,
    },
    /// Which method a call is to, or which kind a query is of.
    Variant,
    /// A sequence with one element where `tag` is `variant`, and otherwise none.
    Present {
        tag: Id,
        variant: i64,
    },
    /// A size that the statement names but the input does not spell out, as in `n == nums.length`.
    Implied,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// With a `#` in place of each subscript: `edges[#][0]`.
    pub name: String,
    pub kind: Kind,
    /// The sequences around it, outermost first.
    pub ancestors: Vec<Id>,
    /// What its type can hold.
    pub limits: Range,
    /// For a sequence, the subscript of its first element. Statements give none to test cases and
    /// to calls.
    pub base: Option<i64>,
    /// For a real number, the fewest digits that are written after the point.
    pub decimals: usize,
}

/// A part of the input, as it is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Scalar(Id),
    Text {
        length: Id,
        letter: Id,
        whole_line: bool,
    },
    List {
        length: Id,
        item: Box<Node>,
        form: Form,
    },
    Record(Vec<Node>),
    /// A call or a query of one of several kinds. The column `tag` says which.
    Choice {
        tag: Id,
        variants: Vec<Variant>,
    },
    /// Fixed text on stdin.
    Literal(String),
    LineEnd,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// The method's name, or the word that the query starts with.
    pub word: String,
    /// Its column of the kind `Present`.
    pub present: Id,
    pub body: Node,
}

/// Where a list with no count ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Until {
    /// Before a line with these words, such as `0 0`.
    Line(String),
    /// Before this word.
    Word(String),
    EndOfLine,
    EndOfFile,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Array,
    Linked,
    /// A binary tree's nodes are listed in order, and any other's in preorder.
    Tree {
        depth: Id,
        binary: bool,
    },
    /// On stdin, where earlier numbers say how long it is. Glued items have no space between.
    Counted {
        count: Expr,
        glued: bool,
    },
    /// On stdin, with no count.
    Open(Until),
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// A sequence comes before the columns of its elements.
    pub columns: Vec<Column>,
}

impl std::ops::Index<Id> for Layout {
    type Output = Column;

    fn index(&self, id: Id) -> &Column {
        &self.columns[id]
    }
}

impl Column {
    pub fn parent(&self) -> Option<Id> {
        self.ancestors.last().copied()
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self.kind, Kind::Length | Kind::Present { .. })
    }

    /// Whether it holds values that a person sees in the input.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Real | Kind::Char | Kind::Bool)
    }
}

impl Layout {
    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.columns.len()
    }

    pub fn add(&mut self, name: String, kind: Kind, parent: Option<Id>) -> Id {
        let limits = match kind {
            Kind::Integer | Kind::Real | Kind::Implied => Range::LONG,
            Kind::Char => Range::new(1, char::MAX as i128),
            Kind::Bool | Kind::Present { .. } => Range::EITHER,
            Kind::Length | Kind::Depth { .. } | Kind::Variant => Range::new(0, i32::MAX.into()),
        };
        let ancestors = parent.map_or(Vec::new(), |id| [&self[id].ancestors[..], &[id]].concat());
        let base = (kind == Kind::Length).then_some(0);
        self.columns.push(Column { name, kind, ancestors, limits, base, decimals: 1 });
        self.columns.len() - 1
    }

    /// The variable that runs over a sequence where the statement names none: `i`, `j`, `k`.
    pub fn variable(&self, sequence: Id) -> Variable {
        let ancestors = &self[sequence].ancestors;
        match self[sequence].base {
            Some(_) => {
                Variable::nth(ancestors.iter().filter(|&&id| self[id].base.is_some()).count())
            }
            None => Variable::unnamed(ancestors.len()),
        }
    }

    /// The position of any element of a sequence.
    pub fn any_position(&self, sequence: Id) -> Expr {
        Expr::Index(self.variable(sequence)).plus(-i128::from(self[sequence].base.unwrap_or(0)))
    }

    /// Adds the column that says which variant each element of `parent` is.
    pub fn add_tag(&mut self, name: &str, variants: usize, parent: Option<Id>) -> Id {
        let tag = self.add(name.to_owned(), Kind::Variant, parent);
        self.columns[tag].limits.high = variants.max(1) as i128 - 1;
        tag
    }

    /// Any cell of a column.
    pub fn every(&self, column: Id) -> Cell {
        Cell {
            column,
            at: self[column].ancestors.iter().map(|&id| self.any_position(id)).collect(),
        }
    }

    /// Whether it has no subscript: one value for the input, or for each test case or call.
    pub fn is_lone(&self, column: Id) -> bool {
        self.unnamed_levels(column) == self[column].ancestors.len()
    }

    /// How many of a column's ancestors have no subscript. A rule holds in each of those alone.
    pub fn unnamed_levels(&self, column: Id) -> usize {
        self[column].ancestors.iter().take_while(|&&id| self[id].base.is_none()).count()
    }
}

impl Node {
    /// The column that has one cell for each of these nodes.
    pub fn column(&self) -> Option<Id> {
        match self {
            Self::Scalar(id) | Self::Choice { tag: id, .. } => Some(*id),
            Self::Text { length, .. } | Self::List { length, .. } => Some(*length),
            Self::Record(members) => members.iter().find_map(Self::column),
            Self::Literal(_) | Self::LineEnd => None,
        }
    }
}
