//! The types that describe an input: its layout, its rules and its values.
//!
//! An input is a set of columns: every number, character and length that it holds belongs to one.
//! `edges = [[0,1],[1,2]]` is a length `2`, a column `0, 1` and a column `1, 2`. Rules speak of
//! columns, so arrays, grids, trees, calls and test cases need no rules of their own.

mod data;
mod evaluate;
mod expr;
mod layout;
mod range;
mod rule;
mod spelling;
pub mod tree;
mod wording;

pub use self::data::{Data, Marks};
pub use self::evaluate::Evaluator;
pub use self::expr::{Cell, Expr, Op, Total, Variable};
pub use self::layout::{Column, Form, Id, Kind, Layout, Node, Until, Variant, REAL_UNIT};
pub use self::range::Range;
pub use self::rule::{Arrangement, Condition, Graph, Property, Rule};
pub use self::spelling::{Field, Spelling};

/// The most elements that one sequence of a made input has, whatever the statement allows.
pub const MOST_ELEMENTS: usize = 4_000_000;
