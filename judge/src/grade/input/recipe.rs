//! Makes the input of a case that a manifest lists under `[generated]`.

use anyhow::{bail, Context, Result};
use tempfile::TempPath;

use super::generate_input;
use crate::build::Program;
use crate::constraints::{Constraints, Shape};
use crate::process::Runner;

/// What a generated case's arguments are given to.
#[allow(clippy::large_enum_variant, reason = "there is one for each problem")]
pub enum Recipes {
    Generator(Program),
    Constraints(Box<Constraints>),
}

impl Recipes {
    /// Returns a temporary file that holds the input.
    pub fn make(&self, runner: &mut Runner, arguments: &[String]) -> Result<TempPath> {
        let scratch = runner.scratch()?;
        let constraints = match self {
            Self::Generator(program) => {
                return scratch.file_of(generate_input(runner, program, arguments)?)
            }
            Self::Constraints(constraints) => constraints,
        };
        let name = |shape: &Shape| shape.to_string().replace(' ', "-");
        let usage = || {
            format!(
                "cannot make an input from `{}`: with constraints and no generator, write a seed, a size or `max`, and perhaps a shape ({})",
                arguments.join(" "),
                Shape::ALL.each_ref().map(name).join(", ")
            )
        };
        let (seed, size, shape) = match arguments {
            [seed, size] => (seed, size, Some(Shape::Random)),
            [seed, size, shape] => {
                (seed, size, Shape::ALL.into_iter().find(|each| name(each) == *shape))
            }
            _ => bail!(usage()),
        };
        let size = if size == "max" {
            constraints.largest()
        } else {
            size.parse().ok().with_context(usage)?
        };
        let seed = seed.parse().ok().with_context(usage)?;
        scratch.file(constraints.make(seed, size, shape.with_context(usage)?)?.as_slice())
    }
}
