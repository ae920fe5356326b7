//! Finds the sizes that change together, and the values that point into them.

use std::ops::Range as Span;

use crate::constraints::model::{Data, Expr, Id, Kind, Layout};
use crate::constraints::rules::Rules;

/// Sizes that change together, such as `n`, `nums.length` and `costs.length`.
#[derive(Clone)]
pub struct Group {
    pub members: Vec<Id>,
    /// The sequences around all the members. Each of their elements is edited alone.
    pub levels: Vec<Id>,
    /// Columns whose values are positions among the members' elements.
    pub pointers: Vec<Id>,
}

pub fn groups(rules: &Rules) -> Vec<Group> {
    let layout = &rules.layout;
    let inequalities: Vec<_> = rules
        .conditions()
        .flat_map(|each| each.expr.parts())
        .flat_map(Expr::inequalities)
        .collect();
    let mut groups: Vec<Group> = Vec::new();
    for id in layout.ids() {
        let is_lone =
            layout.is_lone(id) && matches!(layout[id].kind, Kind::Integer | Kind::Implied);
        if !(layout[id].kind == Kind::Length || is_lone)
            || groups.iter().any(|group| group.members.contains(&id))
        {
            continue;
        }
        let members = rules.tied_to(id);
        let mut reached = members.clone();
        let below = |reached: &[Id]| {
            inequalities.iter().find_map(|(low, high, _)| {
                let (low, high) = (low.as_cell()?.column, high.as_offset_cell()?.column);
                (reached.contains(&high)
                    && !reached.contains(&low)
                    && layout[low].kind == Kind::Integer)
                    .then_some(low)
            })
        };
        while let Some(pointer) = below(&reached) {
            reached.push(pointer);
        }
        let mut levels = layout[id].ancestors.clone();
        while !members.iter().all(|&member| layout[member].ancestors.starts_with(&levels)) {
            levels.pop();
        }
        let mut pointers = reached.split_off(members.len());
        pointers.retain(|&pointer| layout[pointer].ancestors.starts_with(&levels));
        if members.iter().any(|&member| layout[member].kind == Kind::Length)
            || pointers.iter().any(|&each| layout[each].ancestors.len() > levels.len())
        {
            groups.push(Group { members, levels, pointers });
        }
    }
    groups.sort_by_cached_key(|group| group.levels.len());
    groups
}

/// Joins the groups that happen to be equally long. A failure may need them so, as when two trees
/// or two strings are compared.
pub fn twins(layout: &Layout, groups: &[Group], data: &Data) -> Vec<Group> {
    let mut joined: Vec<Group> = Vec::new();
    let is_list = |group: &&Group| group.members.iter().any(|&id| layout[id].kind == Kind::Length);
    for group in groups.iter().filter(is_list) {
        let is_twin = |other: &&mut Group| {
            other.levels == group.levels
                && data.all(other.members[0]).eq(data.all(group.members[0]))
        };
        match joined.iter_mut().find(is_twin) {
            Some(twin) => {
                twin.members.extend(&group.members);
                twin.pointers.clear();
            }
            None => joined.push(group.clone()),
        }
    }
    joined.retain(|twin| groups.iter().all(|group| group.members != twin.members));
    joined
}

impl Group {
    /// The cells of a column that belong to one instance of the group.
    pub fn cells(&self, layout: &Layout, data: &Data, column: Id, instance: usize) -> Span<usize> {
        data.descend(&layout[column].ancestors[self.levels.len()..], instance..instance + 1)
    }
}
