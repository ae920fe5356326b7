//! How a problem tells a right output from a wrong one.

use std::path::PathBuf;

use serde::Deserialize;

use super::Comparison;

#[derive(Clone)]
pub enum Judging {
    Compare(Comparison),
    Checker(Helper),
    /// The solution talks to the interactor, whose own output may then go to a checker.
    Interactive {
        interactor: Helper,
        checker: Option<Helper>,
    },
}

impl Default for Judging {
    fn default() -> Self {
        Self::Compare(Comparison::default())
    }
}

impl Judging {
    /// An interactor wins over a checker alone, and a checker over the comparison.
    pub fn new(
        comparison: Comparison,
        checker: Option<Helper>,
        interactor: Option<Helper>,
    ) -> Self {
        match (interactor, checker) {
            (Some(interactor), checker) => Self::Interactive { interactor, checker },
            (None, Some(checker)) => Self::Checker(checker),
            (None, None) => Self::Compare(comparison),
        }
    }

    pub fn comparison(&self) -> Option<Comparison> {
        match self {
            Self::Compare(comparison) => Some(*comparison),
            _ => None,
        }
    }

    pub fn checker(&self) -> Option<&Helper> {
        match self {
            Self::Compare(_) => None,
            Self::Checker(checker) => Some(checker),
            Self::Interactive { checker, .. } => checker.as_ref(),
        }
    }

    pub fn interactor(&self) -> Option<&Helper> {
        match self {
            Self::Interactive { interactor, .. } => Some(interactor),
            _ => None,
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor().is_some()
    }

    pub fn helpers(&self) -> impl Iterator<Item = &Helper> {
        self.checker().into_iter().chain(self.interactor())
    }
}

/// A checker, an interactor or a validator.
#[derive(Clone)]
pub struct Helper {
    pub source: PathBuf,
    pub protocol: Protocol,
    /// Follow the protocol's own arguments.
    pub arguments: Vec<String>,
    /// Another tool's file names it, and that file may have come with a download.
    pub is_foreign: bool,
}

impl Helper {
    pub fn new(source: PathBuf, protocol: Protocol) -> Self {
        Self { source, protocol, arguments: Vec::new(), is_foreign: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
    Sio2,
    Cph,
}

impl Protocol {
    pub const NAMED: [(&str, Self); 5] = [
        ("testlib", Self::Testlib),
        ("kattis", Self::Kattis),
        ("cms", Self::Cms),
        ("sio2", Self::Sio2),
        ("cph", Self::Cph),
    ];

    /// The exit status with which a validator or an interactor accepts.
    pub fn accepts(self) -> i32 {
        match self {
            Self::Testlib | Self::Cms | Self::Sio2 | Self::Cph => 0,
            Self::Kattis => 42,
        }
    }
}

impl std::fmt::Display for Protocol {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let named = Self::NAMED.iter().find(|(_, protocol)| protocol == self);
        formatter.write_str(named.map_or("", |(name, _)| name))
    }
}
