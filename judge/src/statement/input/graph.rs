//! Reads promises about a graph that is given as edges, or a tree that is given as parents.

use super::ambiguity::Ambiguity;
use super::parser::Parser;
use super::phrases;
use super::scope::{Term, Value};
use crate::constraints::model::{Expr, Graph, Id, Kind, Node, Op, Property, Rule};

const PROPERTIES: [(&str, Property); 3] = [
    ("rooted? tree", Property::Tree),
    ("<connected>", Property::Connected),
    ("<acyclic>", Property::Acyclic),
];

/// The two ends of any edge of one list.
type Ends = [Term; 2];

impl Parser<'_> {
    /// A sentence whose subject is "the graph", or that has none: "There are no repeated edges".
    pub fn graph_sentence(&mut self) -> Option<()> {
        self.say("<the_graph>");
        if self.say("represented by") {
            self.past_fillers(Self::reference)?;
        }
        let (edges, mut count) = (self.edge_lists()?, 0);
        while self
            .attempt(|parser| {
                parser.say("<property_joint>").then(|| parser.graph_property(&edges))?
            })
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
        self.need("<is_parent_array>")?;
        self.say("<rooted_at>");
        self.parents(&self.all_leaves(subjects))
    }

    /// Each value is the parent of one vertex of a tree.
    pub fn parents(&mut self, leaves: &[Term]) -> Option<()> {
        for leaf in leaves {
            let cell = leaf.expr()?.as_cell()?.clone();
            let list = self.layout[cell.column]
                .parent()
                .filter(|&list| cell.is_general() && self.layout.is_lone(list))?;
            // A list that starts at `p_2` leaves out the root.
            let (first, root) = match self.layout[list].base? {
                0 => (0, Some(-1)),
                1 => (1, Some(-i64::from(self.takes_other(Ambiguity::FirstNumber)))),
                base => (base - 1, None),
            };
            let end = leaf
                .length(self.layout)?
                .expr()?
                .plus(i128::from(first) + i128::from(root.is_none()));
            self.require_that(
                &[Term::number(root.unwrap_or(first).into())],
                "<=",
                std::slice::from_ref(leaf),
            )?;
            self.require_that(std::slice::from_ref(leaf), "<", &[Value::Number(end).into()])?;
            self.add(Rule::Parents { column: cell.column, first, root });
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

    pub fn edge_lists(&self) -> Option<Vec<Ends>> {
        if !self.scope.edges.is_empty() {
            let end = |name: &str| self.scope.find(self.layout, name, &[])?.pop();
            return self
                .scope
                .edges
                .iter()
                .map(|[from, to]| Some([end(from)?, end(to)?]))
                .collect();
        }
        let parent = |term: &Term| {
            self.layout[term.place()?.node.column()?]
                .parent()
                .filter(|&id| self.layout[id].base.is_some())
        };
        // On stdin the ends are variables of one line, and in a call they are members of a row.
        let lines = self.scope.inputs.chunk_by(|a, b| parent(a) == parent(b));
        let lines: Vec<Ends> = lines
            .filter(|line| parent(&line[0]).is_some())
            .filter_map(|line| line.first_chunk().cloned())
            .collect();
        let rows = self.scope.inputs.iter().filter_map(|input| self.ends(input));
        let all: Vec<Ends> = lines.iter().cloned().chain(rows).collect();
        let is_named = |ends: &&Ends| {
            let name = ends[0]
                .place()
                .and_then(|place| place.node.column())
                .map(|id| self.layout[id].name.to_lowercase());
            name.is_some_and(|name| {
                name.starts_with("u_") || phrases::occurs("<edge_list_name>", &name)
            })
        };
        let named: Vec<_> = all.iter().filter(is_named).cloned().collect();
        match (named.is_empty(), all.len()) {
            (false, _) => Some(named),
            (true, 1) => Some(all),
            (true, _) => lines
                .into_iter()
                .find(|ends| self.last_vertex(ends).is_some())
                .map(|ends| vec![ends]),
        }
    }

    fn graph_property(&mut self, lists: &[Ends]) -> Option<()> {
        self.say("<graph_verb>");
        let is_simple = self.say("simple");
        let (mut no_loops, mut no_repeats) = (is_simple, is_simple);

        if !is_simple && self.say("<graph_lacks>") {
            while let Some(is_loop) = self.attempt(Self::loop_or_repeat) {
                (no_loops, no_repeats) = (no_loops || is_loop, no_repeats || !is_loop);
            }
            self.say("<between_vertices>");
            if !no_loops && !no_repeats {
                self.need("cycle").filter(|()| !self.mentions("undirected"))?;
                return lists.iter().try_for_each(|ends| self.shaped(ends, Property::Acyclic));
            }
        } else if self.say("<at_most_one_edge>") {
            no_repeats = true;
        }
        if no_loops || no_repeats {
            self.say("undirected? graph");
            return self.forbid_edges(lists, no_loops, no_repeats);
        }
        let property = self.choose(&PROPERTIES)?;
        self.say("<rooted_at>");
        lists.iter().try_for_each(|ends| self.shaped(ends, property))
    }

    pub fn forbid_edges(&mut self, lists: &[Ends], loops: bool, repeats: bool) -> Option<()> {
        for [from, to] in lists {
            if loops {
                self.require_that(std::slice::from_ref(from), "!=", std::slice::from_ref(to))?;
            }
            if repeats {
                let edge = Value::Tuple(vec![from.value.clone(), to.value.clone()]);
                self.distinct(&edge.into(), !self.takes_other(Ambiguity::ReversedEdge))?;
            }
        }
        Some(())
    }

    /// One thing that a graph is said not to have: true for loops, and false for repeated edges.
    fn loop_or_repeat(&mut self) -> Option<bool> {
        self.say("<negation_joint>");
        if self.say("<loop>") {
            return Some(true);
        }
        self.need("<repeated>")?;
        self.need("<edge>").map(|()| false)
    }

    fn columns(ends: &Ends) -> Option<[Id; 2]> {
        Some([ends[0].place()?.node.column()?, ends[1].place()?.node.column()?])
    }

    fn last_vertex(&self, ends: &Ends) -> Option<Expr> {
        self.known.last_vertex(Self::columns(ends)?)
    }

    pub fn shaped(&mut self, ends: &Ends, mut property: Property) -> Option<()> {
        let columns = Self::columns(ends).filter(|_| self.options.has_bounds)?;
        let bounds = self
            .known
            .inequalities()
            .filter(|(_, high, _)| columns.iter().any(|&end| high.is_cell_of(end)));
        let stated = bounds.filter_map(|(low, _, gap)| Some(low.as_number()? + gap)).min();
        let first = stated.unwrap_or_else(|| {
            self.scope.conventions.first_vertex
                ^ i128::from(self.takes_other(Ambiguity::FirstNumber))
        });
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
                && phrases::words("<parent_name>").any(|word| name.word.starts_with(word))
        });
        if property == Property::Tree && is_from_parent && !self.takes_other(Ambiguity::TreeRoot) {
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
