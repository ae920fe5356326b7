//! The words of a language's commands, and their placeholders.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::model::limits::Size;
use crate::process::stack_ceiling;

/// The most stack that a JVM accepts.
const LARGEST_STACK_MIB: u64 = 1024;

/// What `{binary}` stands for in a build's folder.
pub fn binary(folder: &Path) -> PathBuf {
    folder.join("program").with_extension(std::env::consts::EXE_EXTENSION)
}

pub fn names_memory(template: &str) -> bool {
    ["{memory_mib}", "{stack_mib}", "{main_stack_kib}"].iter().any(|name| template.contains(name))
}

/// A word of a command, with all but the limits filled in. What is filled in is never read
/// again, so braces in a path stay text.
#[derive(Clone, Debug)]
pub struct Word(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Text(OsString),
    /// The memory limit in MiB, up to this much.
    Memory(u64),
    /// A little less than the main thread's stack, in KiB. The system may limit that stack.
    MainStack,
}

impl Word {
    pub(super) fn new(template: &str, source: &Path, folder: &Path, class: &str) -> Self {
        let text = |text: &OsStr| Piece::Text(text.to_owned());
        let placeholders = [
            ("{source}", text(source.as_os_str())),
            ("{binary}", text(binary(folder).as_os_str())),
            ("{dir}", text(folder.as_os_str())),
            ("{class}", text(class.as_ref())),
            ("{memory_mib}", Piece::Memory(u64::MAX)),
            ("{stack_mib}", Piece::Memory(LARGEST_STACK_MIB)),
            ("{main_stack_kib}", Piece::MainStack),
        ];
        let mut pieces = Vec::new();
        for part in template.split_inclusive('}') {
            match placeholders
                .iter()
                .find_map(|(name, piece)| Some((part.strip_suffix(name)?, piece)))
            {
                Some((before, piece)) => pieces.extend([text(before.as_ref()), piece.clone()]),
                None => pieces.push(text(part.as_ref())),
            }
        }
        Self(pieces)
    }

    pub fn fill(&self, memory: Size) -> OsString {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Memory(most) => (memory.mib() as u64).clamp(1, *most).to_string().into(),
            Piece::MainStack => {
                let stack = memory.min(Size::from_mib(LARGEST_STACK_MIB)).min(stack_ceiling());
                (stack.0 / 1024 * 1000 / 1024).to_string().into()
            }
        };
        self.0.iter().map(piece).collect()
    }
}
