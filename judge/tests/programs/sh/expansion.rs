//! Turns the words of a command into its arguments.

use std::env;

use crate::shell::{Exit, Shell};
use crate::syntax::{Part, Value, Word};
use crate::{arithmetic, refuse};

/// The characters that separate fields: the default `IFS`.
pub const BLANKS: [char; 3] = [' ', '\t', '\n'];

impl Shell {
    pub fn parameter(&self, name: &str) -> String {
        match (name, name.parse::<usize>()) {
            (_, Ok(0)) => self.name.clone(),
            (_, Ok(number)) => self.arguments.get(number - 1).cloned().unwrap_or_default(),
            ("#", _) => self.arguments.len().to_string(),
            ("*" | "@", _) => self.arguments.join(" "),
            ("?", _) => self.status.to_string(),
            ("$", _) => std::process::id().to_string(),
            _ => self.variables.get(name).cloned().or(env::var(name).ok()).unwrap_or_default(),
        }
    }

    fn value(&mut self, value: &Value) -> Result<String, Exit> {
        Ok(match value {
            Value::Text(text) => text.clone(),
            Value::Parameter(name) => self.parameter(name),
            Value::Length(name) => self.parameter(name).len().to_string(),
            Value::Output(command) => self.output_of(command).trim_end_matches('\n').into(),
            Value::Arithmetic(word) => {
                let expression = self.text(word)?;
                let failure = || Exit(self.fail(2, format!("cannot evaluate {expression}")));
                arithmetic::evaluate(&expression, self).ok_or_else(failure)?.to_string()
            }
        })
    }

    /// Expands a word that is not split, such as the value in an assignment.
    pub fn text(&mut self, word: &Word) -> Result<String, Exit> {
        word.iter().map(|part| self.value(&part.value)).collect()
    }

    /// Expands words, and splits them at the blanks that are not quoted.
    pub fn fields(&mut self, words: &[Word]) -> Result<Vec<String>, Exit> {
        let mut fields = Vec::new();
        for word in words {
            let mut field = None::<String>;
            for Part { value, is_quoted } in word {
                if *is_quoted && matches!(value, Value::Parameter(name) if name == "@") {
                    if word.len() > 1 {
                        refuse("\"$@\" inside a longer word");
                    }
                    fields.extend(self.arguments.clone());
                    continue;
                }
                let text = self.value(value)?;
                if *is_quoted {
                    field.get_or_insert_default().push_str(&text);
                    continue;
                }
                if text.contains(['*', '?']) || (text.contains('[') && text.contains(']')) {
                    refuse(format!("the file name pattern {text}"));
                }
                for letter in text.chars() {
                    if BLANKS.contains(&letter) {
                        fields.extend(field.take());
                    } else {
                        field.get_or_insert_default().push(letter);
                    }
                }
            }
            fields.extend(field);
        }
        Ok(fields)
    }
}
