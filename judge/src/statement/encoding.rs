//! Decodes a statement that was saved in the code page of its language.

pub use crate::files::text::Normalized;
