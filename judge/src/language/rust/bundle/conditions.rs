//! Removes what bare `rustc` would not compile: tests, and whatever sits behind a feature.

use std::ops::Range;

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta, Token};

use super::splice;

pub fn without_disabled(text: &str, syntax: &syn::File) -> String {
    let mut found = Conditions::default();
    found.visit_file(syntax);
    let removal = |(attribute, is_enabled): (Range<usize>, bool)| {
        let around = found
            .nodes
            .iter()
            .filter(|node| node.start <= attribute.start && attribute.end <= node.end);
        let owner = around.min_by_key(|node| node.len()).filter(|_| !is_enabled);
        splice::removal(text, owner.cloned().unwrap_or(attribute))
    };
    splice::apply(text, found.conditions.iter().cloned().map(removal).collect()) + "\n"
}

/// The `cfg` attributes whose outcome is known, and everything that one can belong to.
#[derive(Default)]
struct Conditions {
    conditions: Vec<(Range<usize>, bool)>,
    nodes: Vec<Range<usize>>,
}

macro_rules! note_nodes {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &'a syn::$node) {
            self.nodes.push(node.span().byte_range());
            visit::$method(self, node);
        }
    )*};
}

impl<'a> Visit<'a> for Conditions {
    note_nodes!(visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_stmt: Stmt, visit_field: Field, visit_field_value: FieldValue, visit_variant: Variant, visit_arm: Arm);

    fn visit_expr_array(&mut self, array: &'a syn::ExprArray) {
        self.nodes.extend(array.elems.iter().map(|element| element.span().byte_range()));
        visit::visit_expr_array(self, array);
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        let condition =
            attribute.path().is_ident("cfg").then(|| attribute.parse_args().ok()).flatten();
        self.conditions.extend(
            condition.as_ref().and_then(holds).map(|holds| (attribute.span().byte_range(), holds)),
        );
    }
}

/// With no tests and no features. `None` for a condition on anything else.
fn holds(condition: &Meta) -> Option<bool> {
    let name = condition.path().get_ident()?.to_string();
    let Meta::List(list) = condition else {
        return (name == "test" || name == "feature").then_some(false);
    };
    let operands = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let values: Vec<Option<bool>> = operands.iter().map(holds).collect();
    let decided_by = |value: bool| match values.contains(&Some(value)) {
        true => Some(value),
        false => (!values.contains(&None)).then_some(!value),
    };
    match name.as_str() {
        "not" => decided_by(false).map(|all| !all),
        "all" => decided_by(false),
        "any" => decided_by(true),
        _ => None,
    }
}
