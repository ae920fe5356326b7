//! What the judge can be asked to do. Each workflow returns data, and prints nothing.

pub mod audit;
pub mod bench;
pub mod bundle;
pub mod generate;
pub mod import;
pub mod last_input;
pub mod new;
pub mod run;
mod stated;
pub mod stress;
pub mod watch;
