//! The answers of a function's examples, against whose type each phrase is checked.

use serde_json::Value;

use crate::statement::{literal, Example};

pub struct Answers<'a> {
    pub texts: Vec<&'a str>,
    /// Those of the answers that are JSON.
    pub values: Vec<Value>,
    /// Each answer lists the results of a class's calls.
    pub are_of_class: bool,
}

impl<'a> Answers<'a> {
    pub fn of(examples: &'a [Example]) -> Self {
        let texts: Vec<&str> = examples.iter().map(|example| example.output.trim()).collect();
        let is_of_class =
            |each: &Example| each.input.starts_with("[\"") && each.output.starts_with("[null");
        Self {
            values: texts.iter().filter_map(|text| value(text)).collect(),
            texts,
            are_of_class: examples.iter().all(is_of_class),
        }
    }

    pub fn has(&self, is_of_type: fn(&Value) -> bool) -> bool {
        self.values.iter().any(is_of_type)
    }

    pub fn are_lists(&self) -> bool {
        self.texts.iter().any(|text| text.starts_with('[')) || self.has(Value::is_array)
    }

    /// The lists inside the answers.
    pub fn groups(&self) -> impl Iterator<Item = &Vec<Value>> {
        self.values.iter().filter_map(Value::as_array).flatten().filter_map(Value::as_array)
    }
}

/// In `2, nums = [1,2,_]`, the list is what has an order.
fn value(text: &str) -> Option<Value> {
    let prefix = text.split_once("= [").filter(|_| !literal::starts_call(text));
    let text =
        prefix.map_or(text.to_owned(), |(_, list)| format!("[{}", list.replace('_', "null")));
    serde_json::from_str(&text.replace('\'', "\"")).or_else(|_| serde_json::from_str(&text)).ok()
}
