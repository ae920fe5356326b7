//! Kotlin names a class after each file, so every file is built from a copy with a plain name.

use super::declarations::{self, members};
use crate::interface::Shape;
use crate::language::java::{driver, library};
use crate::language::staging::blank;
use crate::language::Code;
use crate::language::{Function, Prebuilt, Source, Staging};

const NODE: &str = include_str!("templates/Node.kt.in");
const COPY: &str = "Main.kt";

/// These enclose the imports that the site supplies.
const IMPORTS: (&str, &str) = ("/* supplied */ ", "import kotlin.math.*; ");

const LIBRARY: Prebuilt = Prebuilt {
    files: &[("KotlinLibrary.kt", include_str!("templates/KotlinLibrary.kt"))],
    flags: &["-include-runtime", "-no-reflect"],
    taken: Some("KotlinLibrary.jar"),
    archive: None,
};

/// Of the two `ArrayDeque`s, only the JDK's has these.
const JDK_DEQUE_WORDS: [&str; 12] = [
    "Deque",
    "Queue",
    "push",
    "pop",
    "peek",
    "poll",
    "offer",
    "peekFirst",
    "peekLast",
    "pollFirst",
    "pollLast",
    "offerLast",
];

pub fn program(source: &Source) -> Staging {
    let code = &source.code;
    let is_main = |at: usize| code.is_at(at, &["fun", "main", "("]);
    let members = members(code, code.all());
    let holder = members.iter().find(|member| (member.start + 1..member.end).any(is_main));
    let class = match holder.filter(|_| !members.iter().any(|member| is_main(member.start))) {
        Some(holder) => code.text(holder.start + 1),
        None => file_class(code),
    };
    let mut name =
        code.find(code.all(), &["package"]).map_or(Vec::new(), |at| library::dotted(code, at + 1));
    name.push(class);
    Staging {
        files: vec![(COPY.to_owned(), source.text.to_owned())],
        built: Some(COPY.to_owned()),
        class: Some(name.join(".")),
        prebuilt: vec![LIBRARY],
        ..Staging::default()
    }
}

/// The class that holds the file's top-level functions.
fn file_class<'a>(code: &Code<'a>) -> &'a str {
    let named = code.all().find(|&at| code.is_at(at, &["file", ":", "JvmName", "("]));
    named.map_or("MainKt", |at| code.text(at + 4).trim_matches('"'))
}

pub fn function(function: &Function) -> Vec<Staging> {
    let code = &function.source.code;
    let names = declarations::unimported(code).into_iter();
    let imports =
        names.filter_map(|name| Some(format!("import {}.{name}; ", library::package_of(&name)?)));
    let imports = String::from_iter(imports);
    let mut stagings = vec![with_driver(function, code, &imports)];
    let may_mean_jdks = JDK_DEQUE_WORDS.iter().any(|word| code.has(&[word]));
    if code.has(&["ArrayDeque"]) && !code.has(&[".", "ArrayDeque"]) && may_mean_jdks {
        stagings.insert(
            0,
            with_driver(function, code, &format!("import java.util.ArrayDeque; {imports}")),
        );
    }
    stagings
}

fn with_driver(function: &Function, code: &Code, imports: &str) -> Staging {
    let plan = &function.plan;
    // Imports come after the file's annotations.
    let mut start = 0;
    while code.is_at(start, &["@", "file", ":"]) {
        start += 3 + 2 * library::dotted(code, start + 3).len() - 1;
        start = if code.text(start) == "(" { code.after(start) } else { start };
    }
    let package = (code.text(start) == "package")
        .then(|| code.bytes(start..start + 2 * library::dotted(code, start + 1).len()));
    let imports = format!("{}{imports}{}", IMPORTS.0, IMPORTS.1);
    let mut text = blank(code.source, package.into_iter());
    match start {
        0 => text.insert_str(0, &imports),
        _ => text.insert_str(code.bytes(0..start).end, &format!(" {imports}")),
    }
    let members = members(code, code.all());
    for shape in function.shapes() {
        if !members.iter().any(|member| code.text(member.start + 1) == shape.class()) {
            text += &format!("\n{}", node(shape));
        }
    }
    Staging {
        files: vec![(COPY.to_owned(), text)],
        built: Some(COPY.to_owned()),
        class: Some(driver::CLASS.to_owned()),
        arguments: driver::arguments(plan, plan.owner.as_deref().unwrap_or(file_class(code))),
        prebuilt: vec![LIBRARY, driver::CLASSES],
        ..Staging::default()
    }
}

/// `kotlinc` quotes the line that has the supplied imports, and indents its carets to match.
pub fn without_imports(messages: &str) -> String {
    let supplied = messages.find(IMPORTS.0).and_then(|start| {
        Some(&messages[start..start + messages[start..].find(IMPORTS.1)? + IMPORTS.1.len()])
    });
    supplied.map_or(messages.to_owned(), |imports| {
        messages.replace(imports, "").replace(&format!("\n{}", " ".repeat(imports.len())), "\n")
    })
}

fn node(shape: Shape) -> String {
    let links = shape.links().iter().map(|link| format!(", var {link}: $class? = null"));
    let list = shape.list().map(|list| match shape {
        Shape::Graph => format!(", var {list}: ArrayList<$class?> = ArrayList()"),
        _ => format!(", var {list}: List<$class?> = listOf()"),
    });
    NODE.replace("$fields", &String::from_iter(links.chain(list))).replace("$class", shape.class())
}
