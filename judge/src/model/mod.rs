//! Plain data that every layer above shares. Nothing here runs a program.
//!
//! - A [`Problem`] is the same whatever it was loaded from. It has [`Cases`] and three groups of
//!   settings: how a solution runs ([`Running`]), how its output is judged ([`Checking`]), and the
//!   author's programs ([`Kit`]). It holds no facts about a solution that is judged on it.
//! - [`Judging`] is a [`Comparison`], a checker or an interactor. A [`Doubt`] says why a mismatch
//!   may not be a wrong answer.
//! - [`limits`] holds what a program may use, and what it used.
//! - A [`Verdict`] is the result of one case. A [`Group`] turns the results of cases into a [`Score`].
//! - A [`Site`] holds all that is specific to one online judge.
//! - A [`Fault`] is an error of the workspace or of the judge, and never of a solution.

mod case;
mod comparison;
mod doubt;
mod fault;
mod id;
mod judging;
mod label;
pub mod limits;
mod named_files;
mod origin;
mod package;
mod page_style;
mod problem;
mod progress;
mod scoring;
mod site;
mod submission;
mod verdict;

pub use case::{check_case_name, Case, Cases};
pub use comparison::{tolerance, Comparison, Spacing, Tokens};
pub use doubt::Doubt;
pub use fault::Fault;
pub use id::{check_id, COMMAND_WORDS};
pub use judging::{Helper, Judging, Protocol};
pub use label::{url_path, Label};
pub use named_files::NamedFiles;
pub use origin::{Origin, OriginKind};
pub use package::{CaseSettings, Included, MissingHelper, Package, PointsRule, TimeRule};
pub use page_style::ExampleForm;
pub use problem::{Checking, Kit, Problem, Running};
pub use progress::Progress;
pub use scoring::{Aggregation, Credit, Forfeit, Group, Mark, Member, Passing, Score};
pub use site::{Allowance, Site, SITES};
pub use submission::{Demand, Expectation, Scope, Submission};
pub use verdict::Verdict;
