//! What is known of an input, apart from the words that said it.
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
pub mod tree;
mod wording;

pub use self::data::{Data, Marks};
pub use self::evaluate::Evaluator;
pub use self::expr::{Cell, Expr, Op, Total, Variable};
pub use self::layout::{Column, Form, Id, Kind, Layout, Node, REAL_UNIT};
pub use self::range::Range;
pub use self::rule::{Condition, Graph, Property, Rule, Spelling};

/// The most elements that one sequence of a made input has, whatever the statement allows.
pub const MOST_ELEMENTS: usize = 4_000_000;
