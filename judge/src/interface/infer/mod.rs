//! Works out an interface from what a file declares and from a problem's examples.
//!
//! [`infer`] gathers both as `Evidence`. Then it tries a class (`class`), a pair of inverse
//! functions, and one function: `entry` chooses it, and `function` matches it to the examples.

mod class;
mod entry;
mod function;
mod types;

use std::collections::HashSet;

use super::arguments::{self, Named};
use super::manifest::is_name;
use super::reader::{Reader, OUTPUT_LABELS};
use super::{Codec, Declarations, Declared, Interface, Parameter, Shape, Value, Written};

/// The methods of a codec.
const INVERSES: [[&str; 2]; 2] = [["serialize", "deserialize"], ["encode", "decode"]];

/// A case's two texts. The output is empty where it is not known.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub input: &'a str,
    pub output: &'a str,
}

impl<'a> Example<'a> {
    /// A reader at its answer, if it has one.
    fn answer(&self) -> Option<Reader<&'a [u8]>> {
        let mut reader = Reader::new(self.output.as_bytes()).ok()?;
        reader.label(&OUTPUT_LABELS).ok().filter(|()| !reader.at_end()).map(|()| reader)
    }

    /// Whether it names its arguments or opens with a list, as no stdin problem's input does.
    pub fn is_plainly_a_call(&self) -> bool {
        let values = arguments::read(self.input.as_bytes()).unwrap_or_default();
        values.first().is_some_and(|(name, value)| name.is_some() || value.as_list().is_some())
    }
}

/// What is known of a problem beyond its examples.
#[derive(Clone, Copy, Default)]
pub struct Stated<'a> {
    /// Its title, and on further lines any other name that it goes by.
    pub title: &'a str,
    /// The address of its page. It may be empty.
    pub url: &'a str,
    /// It asks for a change in place, and for nothing to be returned.
    pub in_place: bool,
    /// It asks for a linked list or a tree to be returned.
    pub returns_nodes: bool,
}

/// What a user should know of an inferred interface.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// Other functions that could as well be the solution.
    pub rivals: Vec<super::Function>,
    /// The file has the examples' names in another order.
    pub is_reordered: bool,
}

/// All that there is to go by.
struct Evidence<'a> {
    file: &'a Declarations,
    /// The classes whose constructor takes arguments.
    made_with_arguments: HashSet<&'a str>,
    /// Each `name.field` of the file's text.
    fields: HashSet<(&'a str, &'a str)>,
    /// In lower case.
    title: String,
    url: &'a str,
    in_place: bool,
    returns_nodes: bool,
    /// The nodes that the file seems to use, for when it gives no types.
    nodes: Option<Shape>,
    examples: &'a [Example<'a>],
    /// The values of each example that can be read without types.
    inputs: Vec<Vec<Named>>,
    outputs: Vec<Value>,
}

/// The interface, or why these examples cannot be run on this file.
pub fn infer(
    file: &Declarations,
    source: &str,
    examples: &[Example],
    stated: Stated,
) -> Result<(Interface, Remarks), String> {
    let inputs = examples.iter().filter_map(|each| arguments::read(each.input.as_bytes()).ok());
    let inputs: Vec<Vec<Named>> = inputs.collect();
    let outputs = (examples.iter().filter_map(Example::answer))
        .filter_map(|mut reader| reader.declaration().and_then(|_| reader.value()).ok());
    let shown = inputs.iter().find_map(|input| types::shape_shown(file, input.first()?));
    let evidence = Evidence {
        file: &types::with_shape(file, shown.filter(|_| !Shape::is_defined(source))),
        made_with_arguments: (file.functions.iter())
            .filter(|each| each.is_constructor && !each.parameters.is_empty())
            .filter_map(|each| each.owner.as_deref())
            .collect(),
        fields: types::fields_used(source),
        title: stated.title.to_lowercase(),
        url: stated.url,
        in_place: stated.in_place,
        returns_nodes: stated.returns_nodes,
        nodes: Shape::in_use(source).or(shown),
        examples,
        inputs,
        outputs: outputs.collect(),
    };
    let (interface, remarks) = match class::infer(&evidence).or_else(|| codec(&evidence)) {
        Some(interface) => (interface?, Remarks::default()),
        None => {
            entry::find(&evidence).map(|(found, remarks)| (Interface::Function(found), remarks))?
        }
    };
    // One misprinted example is that case's fault. If none fits, the guess is wrong.
    let errors = examples.iter().map(|each| interface.encode(each.input.as_bytes(), None).err());
    match errors.collect::<Option<Vec<_>>>().as_deref() {
        Some([error, ..]) => Err(format!("the examples do not fit {interface}: {error}")),
        _ => Ok((interface, remarks)),
    }
}

fn codec(evidence: &Evidence) -> Option<Result<Interface, String>> {
    let find = |name: &str| {
        let is_it = |each: &&Declared| {
            each.name.eq_ignore_ascii_case(name)
                && (1..=1 + each.optional).contains(&each.parameters.len())
        };
        evidence.file.functions.iter().find(is_it)
    };
    let (encode, decode) = INVERSES.iter().find_map(|[one, other]| find(one).zip(find(other)))?;
    let is_helper = |each: &Declared| each.is_called || !each.is_public;
    let [(declaration, _)] = &evidence.inputs.first()?[..] else { return None };
    if is_helper(encode) && is_helper(decode) {
        return None;
    }
    let (own, written) = &encode.parameters[0];
    let values: Vec<_> = evidence.inputs.iter().flatten().map(|(_, value)| value).collect();
    let name = declaration.as_deref().and_then(|each| arguments::names(each).next()).unwrap_or(own);
    let kind = evidence.parameter_type([own, name], written, &values, None);
    Some(kind.map(|kind| {
        let (encode, decode) = (encode.name.clone(), decode.name.clone());
        Interface::Codec(Codec { encode, decode, parameter: parameter(name, kind) })
    }))
}

/// The name that an example gives a value.
fn name_of((declaration, _): &Named) -> Option<&str> {
    arguments::names(declaration.as_deref()?).next()
}

fn parameter(name: &str, kind: super::Type) -> Parameter {
    Parameter::new(if is_name(name) { name } else { "_" }, kind)
}

/// Fails for a function that takes or returns a type for which cases have no notation.
fn require_known_types(declared: &Declared) -> Result<(), String> {
    let mut types =
        declared.parameters.iter().map(|(_, written)| written).chain([&declared.returns]);
    let foreign = types.find_map(|written| match written {
        Written::Foreign(name) => Some(name.as_str()),
        Written::Known(kind) if kind.shape() == Some(Shape::Unknown) => Some("Node"),
        _ => None,
    });
    match foreign {
        Some(name) => Err(format!(
            "`{}` uses the type `{name}`, and the judge cannot convert the examples' values to or from it",
            declared.name
        )),
        None => Ok(()),
    }
}
