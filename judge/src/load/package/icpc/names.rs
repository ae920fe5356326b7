//! What the format says about names: of files, and of languages.

use std::path::Path;

/// Why a file that [`is_allowed`] refuses is ignored.
pub const RULE: &str =
    "the ICPC format allows only letters, digits, _, . and - in a name, and no - at its start";

/// The language codes that are not also an extension of their language's files.
const EXTENSIONS: [(&str, &str); 19] = [
    ("bash", "sh"),
    ("cgmp", "c"),
    ("cppgmp", "cpp"),
    ("csharp", "cs"),
    ("fsharp", "fs"),
    ("haskell", "hs"),
    ("javaalgs4", "java"),
    ("javascript", "js"),
    ("julia", "jl"),
    ("kotlin", "kt"),
    ("ocaml", "ml"),
    ("pascal", "pas"),
    ("python", "py"),
    ("python2", "py2"),
    ("python3", "py"),
    ("python3numpy", "py"),
    ("ruby", "rb"),
    ("rust", "rs"),
    ("typescript", "ts"),
];

/// Whether every part of this relative path has a name that the format allows. A package must be
/// judged as if the other files were not there.
pub fn is_allowed(relative: &Path) -> bool {
    relative.iter().all(|name| {
        let name = name.as_encoded_bytes();
        // The format's own table of languages lists this extension.
        let name = name.strip_suffix(b".c++").unwrap_or(name);
        !name.starts_with(b"-")
            && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(byte))
    })
}

/// An extension of the language with this code.
pub fn extension_of(code: &str) -> &str {
    let known = EXTENSIONS.iter().find(|(known, _)| *known == code);
    known.map_or(code, |(_, extension)| extension)
}
