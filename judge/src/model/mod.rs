//! Plain data: what a problem is, whatever it was loaded from, and what can be said of a solution.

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
