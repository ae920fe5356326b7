//! Reads promises about a graph that is given as edges, or a tree that is given as parents.

use super::parser::Parser;
use super::scope::{Term, Value};
use crate::constraints::model::{Expr, Graph, Id, Kind, Node, Op, Property, Rule};

const EDGE_WORDS: [&str; 8] =
    ["edge", "road", "connection", "highway", "flight", "path", "relation", "prerequisite"];
const EDGES: &str = "edge|road|connection|highway|flight|path|corridor|pipe|cable";
const PLACES: &str = "node|vertices|cities|intersection";
const PROPERTIES: [(Property, &[&str]); 3] = [
    (Property::Tree, &["rooted? tree"]),
    (
        Property::Connected,
        &[
            "connected undirected? graph?",
            "at least one path between any? two|pair node|vertices|cities",
            "node|vertex|vertices|city|cities can? reachable|reached from any? other node|vertex|city?",
        ],
    ),
    (Property::Acyclic, &["dag", "directed? acyclic graph?"]),
];

/// The two ends of any edge of one list.
type Ends = [Term; 2];

impl Parser<'_> {
    /// A sentence whose subject is "the graph", or that has none: "There are no repeated edges".
    pub fn graph_sentence(&mut self) -> Option<()> {
        self.say("undirected|directed? graph");
        if self.say("represented by") {
            self.past_fillers(Self::reference)?;
        }
        let (edges, mut count) = (self.edge_lists()?, 0);
        while self
            .attempt(|parser| parser.say(",? and|with?").then(|| parser.graph_property(&edges))?)
            .is_some()
        {
            count += 1;
        }
        (count > 0).then_some(())
    }

    pub fn graph(&mut self, subjects: &[Term]) -> Option<()> {
        let ends: Option<Vec<_>> = subjects.iter().map(|term| self.ends(term)).collect();
        if let Some(edges) = ends {
            return self.graph_property(&edges);
        }
        self.need("represent|form|describe? valid? rooted? tree")?;
        self.say("rooted at? node? 0");
        for leaf in self.all_leaves(subjects) {
            let cell = leaf.expr()?.as_cell()?.clone();
            (cell.at.len() == 1 && cell.is_general() && !self.scope.is_stdin).then_some(())?;
            self.require_that(&[Term::number(-1)], "<=", std::slice::from_ref(&leaf))?;
            self.require_that(std::slice::from_ref(&leaf), "<", &[leaf.length(self.layout)?])?;
            self.add(Rule::Parents { column: cell.column });
        }
        Some(())
    }

    fn ends(&self, list: &Term) -> Option<Ends> {
        let [row] = &list.down_to(self.layout, |node| matches!(node, Node::Record(_)))[..] else {
            return None;
        };
        let mut members =
            row.element(self.layout, None)?.into_iter().map(|member| Term::from(member.value));
        let ends = [members.next()?, members.next()?];
        ends.iter()
            .all(|end| {
                end.kind(self.layout) == Some(Kind::Integer)
                    && end.place().is_some_and(|place| !place.at.is_empty())
            })
            .then_some(ends)
    }

    fn edge_lists(&self) -> Option<Vec<Ends>> {
        let parent = |term: &Term| {
            self.layout[term.place()?.node.column()?]
                .parent()
                .filter(|&id| self.layout[id].base.is_some())
        };
        let all: Vec<Ends> = match self.scope.is_stdin {
            true => {
                let rows = self
                    .scope
                    .inputs
                    .chunk_by(|a, b| parent(a) == parent(b))
                    .filter(|row| parent(&row[0]).is_some());
                rows.filter_map(|row| row.first_chunk().cloned()).collect()
            }
            false => self.scope.inputs.iter().filter_map(|input| self.ends(input)).collect(),
        };
        let is_named = |ends: &&Ends| {
            let name = ends[0]
                .place()
                .and_then(|place| place.node.column())
                .map(|id| self.layout[id].name.to_lowercase());
            name.is_some_and(|name| {
                name.starts_with("u_") || EDGE_WORDS.iter().any(|word| name.contains(word))
            })
        };
        let named: Vec<_> = all.iter().filter(is_named).cloned().collect();
        match (named.is_empty(), all.len()) {
            (false, _) => Some(named),
            (true, 1) => Some(all),
            (true, _) => all
                .into_iter()
                .find(|ends| self.scope.is_stdin && self.last_vertex(ends).is_some())
                .map(|ends| vec![ends]),
        }
    }

    fn graph_property(&mut self, lists: &[Ends]) -> Option<()> {
        self.say("represent|form|describe? valid? undirected?");
        let is_simple = self.say("simple");
        let (mut no_loops, mut no_repeats) = (is_simple, is_simple);
        let one_edge = [
            format!("pair node|vertices|cities at most one {EDGES} connecting? them?"),
            format!("at most one {EDGES} between|connecting any? two|pair {PLACES}"),
        ];
        if !is_simple && self.say("does|do? no|not|without|neither") {
            while let Some(is_loop) = self.attempt(Self::loop_or_repeat) {
                (no_loops, no_repeats) = (no_loops || is_loop, no_repeats || !is_loop);
            }
            self.say_any(&["between any? two node|vertices|cities", "among queries"]);
            if !no_loops && !no_repeats {
                self.need("cycle").filter(|()| !self.mentions("undirected"))?;
                return lists.iter().try_for_each(|ends| self.shaped(ends, Property::Acyclic));
            }
        } else if one_edge.iter().any(|phrase| self.say(phrase)) {
            no_repeats = true;
        }
        if no_loops || no_repeats {
            self.say("undirected? graph");
            for [from, to] in lists {
                if no_loops {
                    self.require_that(std::slice::from_ref(from), "!=", std::slice::from_ref(to))?;
                }
                if no_repeats {
                    self.distinct(
                        &Value::Tuple(vec![from.value.clone(), to.value.clone()]).into(),
                        !self.options.second_reading,
                    )?;
                }
            }
            return Some(());
        }
        let property = PROPERTIES.into_iter().find(|each| self.say_any(each.1))?.0;
        self.say("rooted at? node|vertex? 0|1");
        lists.iter().try_for_each(|ends| self.shaped(ends, property))
    }

    /// One thing that a graph is said not to have: true for loops, and false for repeated edges.
    fn loop_or_repeat(&mut self) -> Option<bool> {
        self.say(",? or|and|nor? no? any?");
        if self.say_any(&["self loop|edge", "loop"]) {
            return Some(true);
        }
        self.need("repeated|duplicate|duplicated|multiple|multi|parallel")?;
        self.need(EDGES).map(|()| false)
    }

    fn columns(ends: &Ends) -> Option<[Id; 2]> {
        Some([ends[0].place()?.node.column()?, ends[1].place()?.node.column()?])
    }

    /// From a bound such as `v_i < n`.
    fn last_vertex(&self, ends: &Ends) -> Option<Expr> {
        let columns = Self::columns(ends)?;
        let mut bounds = self.known.conditions().flat_map(|each| each.expr.inequalities());
        bounds.find_map(|(low, high, gap)| {
            let is_size = high.as_number().is_none()
                && high.variables().iter().all(|each| each.letter().is_none());
            (is_size && columns.iter().any(|&end| low.is_cell_of(end)))
                .then(|| high.clone().plus(-gap))
        })
    }

    fn shaped(&mut self, ends: &Ends, mut property: Property) -> Option<()> {
        let columns = Self::columns(ends).filter(|_| self.options.has_bounds)?;
        let bounds = self.known.conditions().flat_map(|each| each.expr.inequalities());
        let stated = bounds
            .filter(|each| columns.iter().any(|&end| each.1.is_cell_of(end)))
            .filter_map(|each| Some(each.0.as_number()? + each.2));
        let first =
            stated.min().unwrap_or((self.scope.is_stdin != self.options.second_reading).into());
        let count = ends[0].length(self.layout)?;
        let last =
            self.last_vertex(ends).or_else(|| match self.scope.find(self.layout, "n", &[]) {
                Some(vertices) => Some(vertices[0].expr()?.plus(first - 1)),
                None => Some(count.expr().filter(|_| property == Property::Tree)?.plus(first)),
            })?;
        let number = |expr: Expr| [Term::from(Value::Number(expr))];
        self.require_that(&[Term::number(first)], "<=", ends)?;
        self.require_that(ends, "<=", &number(last.clone()))?;
        let least = number(last.clone().apply(Op::Subtract, Expr::Number(first)));
        match property {
            Property::Connected => self.require_that(&least, "<=", &[count])?,
            Property::Acyclic => {}
            _ if count.expr() == least[0].expr() => {}
            _ => self.require_that(&[count], "==", &least)?,
        }
        let is_from_parent = self.scope.names.iter().any(|name| {
            name.term.place().is_some_and(|place| place.node == Node::Scalar(columns[0]))
                && ["par", "source", "from"].iter().any(|word| name.word.starts_with(word))
        });
        if property == Property::Tree && is_from_parent && !self.options.second_reading {
            property = Property::RootedTree;
        }
        self.add(Rule::Graph(Graph {
            ends: columns,
            first: first.try_into().ok()?,
            last,
            property,
        }));
        Some(())
    }
}
