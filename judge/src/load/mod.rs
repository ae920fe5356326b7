//! Reads what people have on disk into a [`Problem`](crate::model::Problem).
//!
//! Each format has one module, and nothing after this layer needs to know the format. There are
//! three ways in:
//!
//! - [`Workspace`] reads the judge's own layout: `problems/`, `testdata/` and `judge.toml`.
//! - [`package::open`] reads what `-d` names: an ICPC, Polygon or CMS package, a whole contest, or
//!   loose cases, each as a folder or a zip.
//! - [`search::problem_of`] starts from a source file and collects the cases around it: a
//!   statement, the files of cph or leetgo, or a `tests/` folder.
//!
//! All three pair inputs with expected outputs through [`folder::discover`]. Cases that lie inside
//! another file get a pair of files in the cache, so that every case is a pair of files.
//!
//! [`interface::Calling`] says how one solution runs on a loaded problem.
//!
//! A loader runs no program and never writes to what it reads. If it skips something that looks
//! like a case, or a setting that could change a verdict, it adds a warning to the problem.

pub mod beside;
pub mod companion;
pub mod config;
mod cph;
mod extracted;
pub mod folder;
pub mod interface;
pub mod join;
mod leetgo;
pub mod package;
pub mod search;
mod settings;
pub mod statement;
mod workspace;

pub use workspace::Workspace;
