//! The names that a statement may use, and what each stands for.

use crate::constraints::model::{Cell, Expr, Form, Id, Kind, Layout, Node, Variable};

/// A part of the input, with its position in each sequence around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub node: Node,
    pub at: Vec<Expr>,
    /// The sequence of which the wording took all the elements, as `a[i]` in "the values of a[i]".
    pub within: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Place(Place),
    Number(Expr),
    /// In `REAL_UNIT`s.
    Real(i128),
    Text(String),
    Tuple(Vec<Value>),
}

/// One of the things that a phrase stands for. `key` may be a parameter of several methods, and
/// `points[i][j]` is both coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub value: Value,
    /// Which method or coordinate it is. Terms that differ in one are never compared.
    pub picks: Picks,
}

pub type Picks = Vec<(Variable, usize)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub word: String,
    /// Each is a variable of the term, or a number that is part of the name, as in `x_1`.
    pub subscripts: Vec<Expr>,
    pub term: Term,
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub names: Vec<Name>,
    /// The parameters, or the variables of the picture.
    pub inputs: Vec<Term>,
    /// A class's list of calls.
    pub calls: Option<Node>,
    pub conventions: Conventions,
    /// The task is to find two elements with a given sum, so "one answer" means one such pair.
    pub seeks_pair: bool,
    /// The names of the two ends in each list of edges, if the prose showed which lists those are.
    pub edges: Vec<[String; 2]>,
}

/// The habits of notation in which statements about functions and about stdin differ.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    /// A constraint may bring in a name of its own, as `n == nums.length` does.
    pub introduces_names: bool,
    /// `NM` is the product of `N` and `M`.
    pub omits_times_sign: bool,
    /// Characters are listed without quotes, as in "consists of # and .".
    pub omits_quotes: bool,
    /// "`s` is a letter" says that the string has one character.
    pub has_one_letter_strings: bool,
    pub first_vertex: i128,
}

impl Conventions {
    pub const FUNCTION: Self = Self {
        introduces_names: true,
        omits_times_sign: false,
        omits_quotes: false,
        has_one_letter_strings: true,
        first_vertex: 0,
    };
    pub const STDIN: Self = Self {
        introduces_names: false,
        omits_times_sign: true,
        omits_quotes: true,
        has_one_letter_strings: false,
        first_vertex: 1,
    };
}

pub fn combined(a: &Picks, b: &Picks) -> Option<Picks> {
    let clashes = a
        .iter()
        .any(|(variable, pick)| b.iter().any(|(same, other)| variable == same && pick != other));
    (!clashes).then(|| a.iter().chain(b.iter().filter(|each| !a.contains(each))).copied().collect())
}

impl Value {
    fn substitute(&self, values: &[(Variable, Expr)]) -> Self {
        match self {
            Self::Place(place) => Self::Place(Place {
                at: place.at.iter().map(|each| each.substitute(values)).collect(),
                ..place.clone()
            }),
            _ => self.clone(),
        }
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self { value, picks: Vec::new() }
    }
}

impl Term {
    pub fn of(node: Node, at: Vec<Expr>) -> Self {
        Value::Place(Place { node, at, within: None }).into()
    }

    pub fn number(value: i128) -> Self {
        Value::Number(Expr::Number(value)).into()
    }

    pub fn place(&self) -> Option<&Place> {
        let Value::Place(place) = &self.value else { return None };
        Some(place)
    }

    pub fn with(&self, value: Value) -> Self {
        Self { value, picks: self.picks.clone() }
    }

    pub fn expr(&self) -> Option<Expr> {
        match &self.value {
            Value::Number(expr) => Some(expr.clone()),
            Value::Place(Place { node: Node::Scalar(column), at, .. }) => {
                Some(Expr::Cell(Cell { column: *column, at: at.clone() }))
            }
            _ => None,
        }
    }

    /// The element at a subscript, or with `None` any element.
    pub fn element(&self, layout: &Layout, subscript: Option<&Expr>) -> Option<Vec<Self>> {
        let place = self.place()?;
        let (length, node) = match &place.node {
            Node::Text { length, letter, .. } => (*length, Node::Scalar(*letter)),
            Node::List { length, item, .. } => (*length, (**item).clone()),
            Node::Record(members) => {
                let member = |position: usize| {
                    Some(self.with(Value::Place(Place {
                        node: members.get(position)?.clone(),
                        ..place.clone()
                    })))
                };
                if let Some(position) = subscript.and_then(Expr::as_number) {
                    return Some(vec![member(position.try_into().ok()?)?]);
                }
                let (variable, 0) =
                    subscript.map_or(Some((Variable::nth(place.at.len()), 0)), Expr::as_index)?
                else {
                    return None;
                };
                let picked = |position| {
                    Some(Self {
                        picks: combined(&self.picks, &vec![(variable, position)])?,
                        ..member(position)?
                    })
                };
                return Some((0..members.len()).filter_map(picked).collect());
            }
            _ => return None,
        };
        let base = i128::from(layout[length].base.unwrap_or(0));
        let position =
            subscript.map_or_else(|| layout.any_position(length), |each| each.clone().plus(-base));
        let within = place.within.or(subscript.is_none().then_some(length));
        Some(vec![self.with(Value::Place(Place {
            node,
            at: [&place.at[..], &[position]].concat(),
            within,
        }))])
    }

    /// Goes down through lists and records until `stops`, or until a single value.
    pub fn down_to(&self, layout: &Layout, stops: fn(&Node) -> bool) -> Vec<Self> {
        match (
            &self.value,
            self.place()
                .filter(|place| !stops(&place.node))
                .and_then(|_| self.element(layout, None)),
        ) {
            (Value::Tuple(members), _) => members
                .iter()
                .flat_map(|each| self.with(each.clone()).down_to(layout, stops))
                .collect(),
            (_, Some(elements)) => {
                elements.iter().flat_map(|each| each.down_to(layout, stops)).collect()
            }
            (_, None) => vec![self.clone()],
        }
    }

    pub fn leaves(&self, layout: &Layout) -> Vec<Self> {
        self.down_to(layout, |_| false)
    }

    /// In a picture `A` names the elements `A_i`, so their length is that of their sequence.
    pub fn length(&self, layout: &Layout) -> Option<Self> {
        let place = self.place()?;
        let (column, at) = match &place.node {
            Node::Text { length, .. } | Node::List { length, .. } => (*length, &place.at[..]),
            Node::Record(members) => {
                return Some(self.with(Value::Number(Expr::Number(members.len() as i128))))
            }
            Node::Scalar(column) => (
                layout[*column].parent().filter(|&id| layout[id].base.is_some())?,
                &place.at[..place.at.len().checked_sub(1)?],
            ),
            _ => return None,
        };
        Some(self.with(Value::Number(Expr::Cell(Cell { column, at: at.to_vec() }))))
    }

    pub fn first_letter(&self, layout: &Layout) -> Option<Self> {
        let Node::Text { length, .. } = self.place()?.node else { return None };
        self.element(layout, Some(&Expr::Number(layout[length].base.unwrap_or(0).into())))?.pop()
    }

    pub fn is_binary_tree(&self) -> bool {
        matches!(
            self.place(),
            Some(Place { node: Node::List { form: Form::Tree { binary: true, .. }, .. }, .. })
        )
    }

    pub fn kind(&self, layout: &Layout) -> Option<Kind> {
        Some(layout[self.expr()?.as_cell()?.column].kind)
    }
}

impl Scope {
    pub fn new(conventions: Conventions) -> Self {
        Self { conventions, ..Self::default() }
    }

    pub fn add(&mut self, word: &str, subscripts: Vec<Expr>, term: Term) {
        let name = Name { word: word.to_owned(), subscripts, term };
        if !self.names.contains(&name) {
            self.names.push(name);
        }
    }

    /// A file may spell `numRows` as `num_rows`, and a statement `n` as `N`.
    fn named(&self, word: &str) -> Vec<&Name> {
        let loosely = |word: &str| word.replace('_', "").to_lowercase();
        let exact: Vec<_> = self.names.iter().filter(|name| name.word == word).collect();
        match exact.is_empty() && !word.ends_with('_') {
            true => self.names.iter().filter(|name| loosely(&name.word) == loosely(word)).collect(),
            false => exact,
        }
    }

    pub fn has(&self, word: &str) -> bool {
        !self.named(word).is_empty()
    }

    pub fn most_subscripts(&self, word: &str) -> usize {
        self.named(word).iter().map(|name| name.subscripts.len()).max().unwrap_or(0)
    }

    pub fn find(&self, layout: &Layout, word: &str, subscripts: &[Expr]) -> Option<Vec<Term>> {
        let mut names = self.named(word);
        let fits = |name: &&Name| name.subscripts.is_empty() == subscripts.is_empty();
        if names.iter().any(fits) {
            names.retain(fits);
        }
        let mut terms = Vec::new();
        'names: for name in names {
            let (mut values, mut picks) = (Vec::new(), name.term.picks.clone());
            for (own, given) in name.subscripts.iter().zip(subscripts) {
                match (own, given) {
                    (Expr::Index(variable), _) => values.push((*variable, given.clone())),
                    (Expr::Number(fixed), Expr::Index(variable)) => {
                        picks.push((*variable, *fixed as usize))
                    }
                    _ if own == given => {}
                    _ => continue 'names,
                }
            }
            let mut found = vec![Term { value: name.term.value.substitute(&values), picks }];
            for subscript in subscripts.iter().skip(name.subscripts.len()) {
                found = found
                    .iter()
                    .filter_map(|term| term.element(layout, Some(subscript)))
                    .flatten()
                    .collect();
            }
            terms.extend(found);
        }
        (!terms.is_empty()).then_some(terms)
    }
}
