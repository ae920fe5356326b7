//! Wordings that have two readings. The usual one is tried first, and the other one if an example
//! breaks it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ambiguity {
    /// `grid[0].length` is the width of every row, or else of the first row only.
    FirstRow,
    /// `220` and `2n` mean what they say, or else they have lost a superscript.
    LostPower,
    /// `s is "ab" or "c"` lists whole strings, or else their letters.
    WordsOrLetters,
    /// `for i < n` covers every element, or else it leaves some out.
    IndexBound,
    /// An edge repeats its own reverse, or else edges are directed.
    ReversedEdge,
    /// Vertices and permutations are numbered from the usual first number, or else from the other.
    FirstNumber,
    /// Edges named `parent` and `child` lead away from the first vertex, or else from any vertex.
    TreeRoot,
    /// "Increasing" and "search tree" exclude ties, or else allow them.
    Ties,
    /// "All x_i, y_i are distinct" covers both columns together, or else each column alone.
    DistinctTogether,
}

/// The ambiguities for which a parser takes the other reading.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Alternatives {
    #[default]
    None,
    One(Ambiguity),
    All,
}
