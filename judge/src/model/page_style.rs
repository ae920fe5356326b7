//! How a site lays out a problem's page. Each [`Site`](super::Site) has one of these.

/// The ways in which pages print their examples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExampleForm {
    /// A function's arguments after `Input:`, and its answer after `Output:`.
    Calls,
    /// A table of a function's arguments and answers.
    Table,
    /// Blocks of stdin and stdout under labels such as `Sample Input 1`.
    Samples,
    /// The same under plain `Input` and `Output`, after a heading such as `Examples`.
    UnderExamples,
}

impl ExampleForm {
    pub fn is_of_function(self) -> bool {
        matches!(self, Self::Calls | Self::Table)
    }
}

#[derive(Debug)]
pub struct PageStyle {
    pub examples: Option<ExampleForm>,
    /// The labels of its examples, for the message that none was found.
    pub labels: &'static str,
    /// A page with such examples is the site's if it has one of these texts, which are in lower
    /// case. With none listed, every such page is.
    pub signs: &'static [&'static str],
    /// How the first line of its footer starts.
    pub footers: &'static [&'static str],
    /// An explanation of a sample always has a heading.
    pub heads_explanations: bool,
    /// A blank line in a sample's output starts the explanation.
    pub has_no_blank_output_lines: bool,
    /// It labels each problem that a checker judges.
    pub labels_checkers: bool,
}

impl PageStyle {
    pub const UNKNOWN: Self = Self {
        examples: None,
        labels: "",
        signs: &[],
        footers: &[],
        heads_explanations: false,
        has_no_blank_output_lines: false,
        labels_checkers: false,
    };

    pub fn starts_footer(&self, line: &str) -> bool {
        self.footers.iter().any(|footer| line.starts_with(footer))
    }
}
