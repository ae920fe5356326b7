//! Java ties file names to classes and folders to packages, so every file is built from a copy
//! that is named for its public class.

use super::declarations::{classes, Class};
use super::neighbours::{self, file_name, Neighbour};
use super::{driver, library, nodes};
use crate::language::staging::blank;
use crate::language::Code;
use crate::language::{Function, Source, Staging};

const PAIR: &str = include_str!("templates/Pair.java");

pub fn program(source: &Source) -> Staging {
    let code = &source.code;
    let classes = classes(code);
    let mains = classes.iter().filter(|class| class.has_main(code));
    let main =
        mains.min_by_key(|class| (class.outer.is_some(), class.name != "Main" && !class.is_public));
    let main = main.map_or("Main".to_owned(), Class::binary_name);
    let neighbours = neighbours::find(source.path, code);
    let copy = Copy::new(code, &neighbours);
    let mut staging = copy.staging(&copy.text(""), &main);
    staging.run = staging.built.clone();
    Staging { class: Some(copy.qualified(&main)), prebuilt: vec![driver::ARCHIVE], ..staging }
}

/// Alone first, as on the site, unless it imports the user's other files; then with them.
pub fn function(function: &Function) -> Vec<Staging> {
    let code = &function.source.code;
    let neighbours = neighbours::find(function.source.path, code);
    let own = neighbours::package(code).len();
    let is_imported = |each: &Neighbour| each.name.matches('/').count() != own;
    let mut stagings = vec![with_driver(function, &Copy::new(code, &neighbours))];
    if !neighbours.is_empty() && !neighbours.iter().any(is_imported) {
        stagings.insert(0, with_driver(function, &Copy::new(code, &[])));
    }
    stagings
}

fn with_driver(function: &Function, copy: &Copy) -> Staging {
    let (code, plan) = (copy.code, &function.plan);
    let classes = classes(code);
    let owner = classes.iter().find(|class| Some(class.name) == plan.owner.as_deref());
    let owner = owner.map_or("Solution".to_owned(), Class::binary_name);
    let mut staging = copy.staging(&copy.text(&library::imports()), &owner);

    let nodes = function.shapes().into_iter();
    let mut supplied = Vec::from_iter(nodes.map(|shape| (shape.class(), nodes::definition(shape))));
    supplied.extend(code.has(&["Pair"]).then(|| ("Pair", PAIR.to_owned())));
    let header = match copy.package.join(".") {
        package if package.is_empty() => package,
        package => format!("package {package}; "),
    };
    for (name, definition) in supplied {
        let is_beside = |each: &Neighbour| each.path.file_stem().is_some_and(|stem| stem == name);
        if !classes.iter().any(|class| class.binary_name() == name)
            && !copy.neighbours.iter().any(is_beside)
        {
            let file = file_name(&copy.package, name);
            staging.files.push((file.clone(), format!("{header}{definition}")));
            staging.also_built.push(file);
        }
    }
    Staging {
        class: Some(driver::CLASS.to_owned()),
        arguments: driver::arguments(plan, &copy.qualified(&owner)),
        prebuilt: vec![driver::CLASSES],
        ..staging
    }
}

struct Copy<'a> {
    code: &'a Code<'a>,
    neighbours: &'a [Neighbour],
    /// A file on its own is taken out of its package, whose name may be one that the JVM refuses.
    package: Vec<&'a str>,
}

impl<'a> Copy<'a> {
    fn new(code: &'a Code<'a>, neighbours: &'a [Neighbour]) -> Self {
        let package = if neighbours.is_empty() { Vec::new() } else { neighbours::package(code) };
        Self { code, neighbours, package }
    }

    fn qualified(&self, class: &str) -> String {
        [&self.package[..], &[class]].concat().join(".")
    }

    /// With `imports` added, which stand in for JavaFX's too. Every line keeps its number.
    fn text(&self, imports: &str) -> String {
        let code = self.code;
        let statements = |words: &'static [&str]| {
            let starts = code.level(code.all()).filter(move |&start| code.is_at(start, words));
            starts.filter_map(|start| {
                Some(code.bytes(start..code.find(start..code.all().end, &[";"])? + 1))
            })
        };
        let package = statements(&["package"]).next();
        let javafx = statements(&["import", "javafx", ".", "util"]).filter(|_| !imports.is_empty());
        let (kept, dropped) =
            if self.package.is_empty() { (None, package) } else { (package, None) };
        let mut text = blank(code.source, javafx.chain(dropped));
        text.insert_str(kept.map_or(0, |package| package.end), imports);
        text
    }

    fn staging(&self, text: &str, entry: &str) -> Staging {
        let classes = classes(self.code);
        let public = classes.iter().find(|class| class.is_public && class.outer.is_none());
        let class = public.map(|class| class.name).or(entry.split('$').next()).unwrap_or(entry);
        let name = file_name(&self.package, class);
        let others = self.neighbours.iter().map(|each| (each.name.clone(), each.text.clone()));
        Staging {
            files: others.chain([(name.clone(), text.to_owned())]).collect(),
            built: Some(name),
            inputs: self.neighbours.iter().map(|each| each.path.clone()).collect(),
            ..Staging::default()
        }
    }
}
