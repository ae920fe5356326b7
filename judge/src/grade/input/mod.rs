//! Where new inputs come from: making, checking and shrinking one.

mod generator;
mod recipe;
mod schedule;
pub mod shrink;
mod source;
mod validator;

pub use generator::{generate_input, Generator};
pub use recipe::Recipes;
pub use schedule::Draw;
pub use source::{InputSource, Maker};
pub use validator::{Coverage, Validator};
